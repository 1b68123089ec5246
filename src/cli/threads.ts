import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import type { Thread } from '../engine/pool.ts';

export function spawnThread(script: URL): Thread {
  const worker = new Worker(script);
  const crashed = new Promise<never>((_, reject) => worker.on('error', reject));
  return { endpoint: nodeEndpoint(worker), crashed, terminate: () => void worker.terminate() };
}
