import { expose } from 'comlink';
import type { StartThread } from '../../engine/pool.ts';

/**
 * Starts the threads of a worker's pool when it asks, and gives a function that ends the worker with them. It does not
 * start its own, because under a debugger Firefox sometimes never runs a worker that a worker started.
 */
export function lendThreads(worker: Worker): () => void {
  const family = new Set([worker]);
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
  return () => {
    for (const member of family) member.terminate();
    family.clear();
  };
}
