import { createPool, type Thread } from '../src/engine/pool.ts';
import type { StudyTasks } from '../src/studies/tasks.ts';

function spawn(): Thread {
  const worker = new Worker(new URL('./pool.worker.ts', import.meta.url), { type: 'module' });
  const crashed = new Promise<never>(
    (_, reject) => (worker.onerror = () => reject(new Error('A worker stopped.'))),
  );
  return { endpoint: worker, crashed, terminate: () => worker.terminate() };
}

/** Its threads belong to the worker that imports it, and end with that worker. */
export const pool = createPool<StudyTasks>(
  spawn,
  Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 4),
);
