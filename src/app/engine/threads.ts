import { expose } from 'comlink';
import type { StartThread } from '../../engine/pool.ts';

/**
 * Looks after a worker: starts the threads of its pool when it asks, and ends them with it, if it crashes or when the
 * returned function is called. Under a debugger, Firefox sometimes never runs a worker that a worker started.
 */
export function supervise(worker: Worker, onCrash: (reason: Error) => void): () => void {
  const family = new Set([worker]);
  const end = () => {
    for (const member of family) member.terminate();
    family.clear();
  };
  worker.onerror = (event) => {
    event.preventDefault();
    onCrash(new Error(event.message || 'Its script could not be loaded.'));
    end();
  };
  const start: StartThread = (port) =>
    new Promise((_, reject) => {
      if (!family.has(worker)) return;
      const thread = new Worker(new URL('../../../workers/pool.worker.ts', import.meta.url), {
        type: 'module',
      });
      family.add(thread);
      thread.onerror = (event) => {
        event.preventDefault();
        thread.terminate();
        family.delete(thread);
        reject(new Error('A worker stopped.'));
      };
      thread.postMessage(port, [port]);
    });
  expose(start, worker);
  return end;
}
