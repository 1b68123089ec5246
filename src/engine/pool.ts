import { type Endpoint, type Remote, wrap } from 'comlink';
import type { estimatorTasks, Pool, Tasks } from '../estimators/tasks.ts';

/** A thread that exposes an inline pool. */
export interface Thread {
  endpoint: Endpoint;
  /** Rejects if the thread dies. */
  crashed: Promise<never>;
  terminate(): void;
}

/** Has the page start a thread that answers on the port. Rejects if the thread dies. */
export type StartThread = (port: MessagePort) => Promise<never>;

export interface ThreadPool<Table extends Tasks> extends Pool<Table> {
  close: () => void;
}

interface Member {
  remote: Remote<{ run(name: string, input: unknown): unknown }>;
  terminate(): void;
  /** Fails the task in hand. */
  fail?: (reason: unknown) => void;
}

/** Runs tasks in order on up to `size` threads, each started when first needed and replaced if it dies. */
export function createPool<Table extends Tasks = typeof estimatorTasks>(
  spawn: () => Thread,
  size: number,
): ThreadPool<Table> {
  const members = new Set<Member>();
  const idle = new Set<Member>();
  const waiting: ((member: Member) => void)[] = [];

  function recruit(): Member {
    const thread = spawn();
    const member: Member = { remote: wrap(thread.endpoint), terminate: () => thread.terminate() };
    members.add(member);
    thread.crashed.catch((reason: unknown) => {
      member.terminate();
      members.delete(member);
      idle.delete(member);
      member.fail?.(reason);
      dispatch();
    });
    return member;
  }

  function dispatch() {
    while (waiting.length && (idle.size || members.size < size)) {
      const [member = recruit()] = idle;
      idle.delete(member);
      waiting.shift()?.(member);
    }
  }

  return {
    size,
    run: (name, input) =>
      new Promise((resolve, reject) => {
        waiting.push((member) => {
          member.fail = reject;
          void (member.remote.run(name, input) as Promise<never>).then(resolve, reject).finally(() => {
            member.fail = undefined;
            idle.add(member);
            dispatch();
          });
        });
        dispatch();
      }),
    close: () => members.forEach((member) => member.terminate()),
  };
}
