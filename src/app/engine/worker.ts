import { type Remote, wrap } from 'comlink';
import type { Refusal } from '../../engine/outcome.ts';
import type { Session } from '../../engine/session.ts';
import { supervise } from './threads.ts';

interface Connection {
  session: Remote<Session>;
  /** Rejects each call in flight, since a crashed worker answers none. */
  waiting: Set<(reason: Error) => void>;
}

let connection: Connection | undefined;

function connect(): Connection {
  const worker = new Worker(new URL('../../../workers/session.worker.ts', import.meta.url), {
    type: 'module',
  });
  const waiting = new Set<(reason: Error) => void>();
  supervise(worker, (reason) => {
    connection = undefined;
    for (const reject of waiting) reject(reason);
  });
  return { session: wrap<Session>(worker), waiting };
}

/** Calls the session in its worker. After a crash, the next call starts a new one. */
export function ask<Call extends Promise<unknown>>(
  call: (session: Remote<Session>) => Call,
): Promise<Awaited<Call>> {
  const { session, waiting } = (connection ??= connect());
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    (call(session) as Promise<Awaited<Call>>).then(resolve, reject).finally(() => waiting.delete(reject));
  });
}

/** A crash, in the shape of any other problem. */
export const failure = (error: unknown): Refusal => ({
  problem: { message: `The computation failed. ${error instanceof Error ? error.message : String(error)}` },
});
