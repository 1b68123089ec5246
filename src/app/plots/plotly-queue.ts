import { awaitDrawing } from '../engine/timing.ts';
import { useExplorer } from '../state/store.ts';

export type Plotly = (typeof import('./plotly.ts'))['Plotly'];
export type Job = (plotly: Plotly) => Promise<unknown>;

interface Entry {
  job: Job;
  fail: () => void;
  finish: () => void;
}

const waiting = new Map<object, Entry>();
let working = false;

const nextFrame = () => new Promise(requestAnimationFrame);

/** Plotly works a piece at a time, and during a drag it leaves two thirds of the time to the finger. */
async function work() {
  working = true;
  const loaded = await import('./plotly.ts').catch(() => undefined);
  for (const [key, { job, fail, finish }] of waiting) {
    waiting.delete(key);
    const start = performance.now();
    await (loaded ? job(loaded.Plotly).catch(fail) : fail());
    // Much of a scene's cost falls in the frame that renders it.
    await nextFrame();
    await nextFrame();
    finish();
    const rest = useExplorer.getState().dragging ? 2 * (performance.now() - start) : 0;
    await new Promise((resolve) => setTimeout(resolve, rest));
  }
  working = false;
}

/** Runs a job once Plotly has loaded and is free. It replaces any that waits under the same key. */
export function enqueue(key: object, job: Job, fail: () => void): void {
  const replaced = waiting.get(key);
  if (replaced) replaced.job = job;
  else awaitDrawing(new Promise<void>((finish) => waiting.set(key, { job, fail, finish })));
  if (!working) void work();
}

export function dequeue(key: object): void {
  waiting.get(key)?.finish();
  waiting.delete(key);
}
