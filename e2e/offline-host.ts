import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';

const PATH = '/physics/term%202/wignerscope/';

/** A web host of the built site that can publish a new release, stall, or vanish. */
export class Host {
  url = '';
  /** The files asked for, in order. */
  readonly asked: string[] = [];
  /** Requests that it matches get no answer, or a 404. */
  stalls?: RegExp;
  lacks?: RegExp;
  private readonly folder: string;
  private readonly server = createServer((request, response) => {
    request.url = request.url!.slice(PATH.length - 1);
    this.asked.push(request.url);
    if (this.lacks?.test(request.url)) response.writeHead(404).end();
    else if (!this.stalls?.test(request.url)) sirv(this.folder, { dev: true })(request, response);
  });

  constructor(folder: string) {
    this.folder = folder;
    cpSync('dist/site', folder, { recursive: true, dereference: true });
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${PATH}`;
  }

  vanish() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** As a build does when a shared module changes: every script gets a new name, and the old ones are gone. */
  publish(title: string) {
    const assets = readdirSync(join(this.folder, 'assets')).filter((name) => name.endsWith('.js'));
    const names = new RegExp(assets.map((name) => name.replaceAll('.', '\\.')).join('|'), 'g');
    const renamed = (text: string) => text.replace(names, (name) => name.replace(/js$/, 'next.js'));
    for (const file of ['index.html', 'service-worker.js', ...assets.map((name) => `assets/${name}`)]) {
      const text = renamed(readFileSync(join(this.folder, file), 'utf8'))
        .replace(/<title>.*?<\/title>(?=\s*<link)/, `<title>${title}</title>`)
        .replace(/(?<="revision":")\w+(?=","url":"index.html")/, title);
      rmSync(join(this.folder, file));
      writeFileSync(join(this.folder, renamed(file)), text);
    }
  }
}
