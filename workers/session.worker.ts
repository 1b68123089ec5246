import { expose } from 'comlink';
import { createPool, type Thread } from '../src/engine/pool.ts';
import { Session } from '../src/engine/session.ts';

function spawn(): Thread {
  const worker = new Worker(new URL('./pool.worker.ts', import.meta.url), { type: 'module' });
  const crashed = new Promise<never>(
    (_, reject) => (worker.onerror = () => reject(new Error('A worker stopped.'))),
  );
  return { endpoint: worker, crashed, terminate: () => worker.terminate() };
}

expose(new Session(createPool(spawn, Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 4))));
