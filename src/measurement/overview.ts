import { cachedOn } from '../numerics/cache.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { CHUNK, copierOf, loadChunk, quadraturesOf, type Writer } from './chunks.ts';
import { type DataSet, MAX_QUADRATURE, refuseReadings, UNKNOWN_PHASE } from './data-set.ts';

/** Bin b is centred on the phase bπ / PHASE_BINS. */
export const PHASE_BINS = 4096;

/** The same object for as long as the phases are, as they are when a simulation's η changes. */
export function phaseCountsOf(data: DataSet): Int32Array {
  const { widest, counts } = surveyPhases(data.phase);
  return widest < UNKNOWN_PHASE ? counts : refuseReadings(data);
}

/** The largest |y|. Like the phase counts, it refuses values that no method can use. */
export const reachOf = cachedOn((data: DataSet): number => {
  const reach = largestOf(quadraturesOf(data), data.phase.length);
  return reach <= MAX_QUADRATURE ? reach : refuseReadings(data);
});

const surveyPhases = cachedOn((phase: Float64Array) => {
  const counts = new Int32Array(scratch(CHUNK + PHASE_BINS / 2).buffer, 8 * CHUNK, PHASE_BINS).fill(0);
  const widest = largestOf(copierOf(phase), phase.length, (count) =>
    kernels.countPhases(0, count, counts.byteOffset),
  );
  counts[0] -= -phase.length & 3;
  return { widest, counts: counts.slice() };
});

/** The largest magnitude, or NaN. `visit` sees each chunk at the start of the kernels' memory. */
function largestOf(write: Writer, n: number, visit?: (count: number) => void): number {
  const heap = scratch(CHUNK);
  let largest = 0;
  for (let from = 0; from < n; from += CHUNK) {
    const count = loadChunk(heap, write, from, n, 0);
    largest = Math.max(largest, kernels.largest(0, count));
    visit?.(count);
  }
  return largest;
}
