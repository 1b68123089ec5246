import { cachedOn } from '../numerics/cache.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { CHUNK, copierOf, loadChunk, quadraturesOf, type Writer } from './chunks.ts';
import { type DataSet, MAX_QUADRATURE, refuseReading, UNKNOWN_PHASE } from './data-set.ts';

/** Bin b is centred on the phase bπ / PHASE_BINS. */
export const PHASE_BINS = 4096;

export interface Overview {
  /** The largest |y|. */
  reach: number;
  phaseCounts: Int32Array;
}

/** One pass over the readings, which also refuses any that no method can use. */
export const overviewOf = cachedOn((data: DataSet): Overview => {
  const { phase } = data;
  const { widest, phaseCounts } = surveyPhases(phase);
  const reach = largestOf(quadraturesOf(data), phase.length);
  if (!(reach <= MAX_QUADRATURE && widest < UNKNOWN_PHASE)) {
    const { quadrature } = data;
    const bad = quadrature.findIndex(
      (y, i) => !(Math.abs(y) <= MAX_QUADRATURE && Math.abs(phase[i]) < UNKNOWN_PHASE),
    );
    refuseReading(bad, phase[bad], quadrature[bad]);
  }
  return { reach, phaseCounts };
});

/** Simulated readings keep their phases when η changes. */
const surveyPhases = cachedOn((phase: Float64Array) => {
  const counts = new Int32Array(scratch(CHUNK + PHASE_BINS / 2).buffer, 8 * CHUNK, PHASE_BINS).fill(0);
  const widest = largestOf(copierOf(phase), phase.length, (count) =>
    kernels.countPhases(0, count, counts.byteOffset),
  );
  return { widest, phaseCounts: counts.slice() };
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
