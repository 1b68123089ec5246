/** Passes over the readings go a chunk at a time, through the kernels' memory. */
import type { DataSet } from './data-set.ts';

export const CHUNK = 2048;

/** Writes the values from `from` on, as many as `out` holds. */
export type Writer = (out: Float64Array, from: number) => void;

export const copierOf =
  (values: Float64Array): Writer =>
  (out, from) =>
    out.set(values.subarray(from, from + out.length));

const writers = new WeakMap<DataSet, Writer>();

/** A data set whose quadratures become an array only if one is asked for. A drag would fill one for each move. */
export function writtenBy(write: Writer, phase: Float64Array, eta: number): DataSet {
  let values: Float64Array | undefined;
  const data = {
    phase,
    eta,
    get quadrature() {
      if (!values) write((values = new Float64Array(phase.length)), 0);
      return values;
    },
  };
  writers.set(data, write);
  return data;
}

export const quadraturesOf = (data: DataSet) => writers.get(data) ?? copierOf(data.quadrature);

/** Puts the next of n values at `to` in the heap, with zeros after the last, and says how many there are. */
export function loadChunk(heap: Float64Array, write: Writer, from: number, n: number, to: number): number {
  const count = Math.min(n - from, CHUNK);
  write(heap.subarray(to, to + count), from);
  if (count < CHUNK) heap.fill(0, to + count, to + CHUNK);
  return count;
}
