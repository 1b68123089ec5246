import { type Endpoint, transfer, wrap } from 'comlink';
import { createPool, type StartThread, type Thread } from '../src/engine/pool.ts';
import type { StudyTasks } from '../src/studies/tasks.ts';

const startThread = wrap<StartThread>(self as Endpoint);

function spawn(): Thread {
  const { port1, port2 } = new MessageChannel();
  return { endpoint: port1, crashed: startThread(transfer(port2, [port2])), terminate: () => port1.close() };
}

/** The page starts its threads, and ends them with the worker that imports it. */
export const pool = createPool<StudyTasks>(
  spawn,
  Math.min(Math.max(navigator.hardwareConcurrency - 1, 2), 4),
);
