import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError } from '../parameters/input-error.ts';
import { causeOf } from './terminal.ts';

const LOOPBACK = '127.0.0.1';

/** The same from run to run, so that bookmarked links keep working. */
const USUAL_PORT = 4732;
const ANY_PORT = 0;

/** Serves a built site to this machine alone, and returns its address. */
export async function serve(folder: string, port: number | 'auto'): Promise<string> {
  if (!existsSync(join(folder, 'index.html')))
    throw new InputError('The explorer is not built. Run npm run build.');
  const files = sirv(folder, { dev: true, etag: true }); // `dev` looks at the disk each time, so a rebuild shows.
  const server = createServer((request, response) => {
    delete request.headers.range; // Nothing here needs ranges, and sirv throws on a backward one.
    response.setHeader('Server-Timing', 'wignerscope-serve'); // The page then starts no service worker.
    files(request, response);
  });
  const listen = (on: number) => once(server.listen(on, LOOPBACK), 'listening');
  try {
    await (port === 'auto' ? listen(USUAL_PORT).catch(() => listen(ANY_PORT)) : listen(port));
  } catch (error) {
    throw new InputError(
      `Port ${port} cannot be used: ${causeOf(error)}. Choose another with --port.`,
      'port',
    );
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}
