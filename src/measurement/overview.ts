import { cachedOn } from '../numerics/cache.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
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
  const phaseCounts = new Int32Array(PHASE_BINS);
  // In doubles: a chunk of phases, one of quadratures, and the counts.
  const heap = scratch(2 * CHUNK + PHASE_BINS / 2);
  const counts = new Int32Array(heap.buffer, 16 * CHUNK, PHASE_BINS).fill(0);
  let reach = 0;
  for (let from = 0; from < data.phase.length; from += CHUNK) {
    const count = loadChunk(heap, data, from);
    reach = Math.max(reach, kernels.scan(0, 8 * CHUNK, count, counts.byteOffset, UNKNOWN_PHASE));
  }
  if (!(reach <= MAX_QUADRATURE)) {
    const { phase, quadrature } = data;
    const bad = quadrature.findIndex(
      (y, i) => !(Math.abs(y) <= MAX_QUADRATURE && Math.abs(phase[i]) < UNKNOWN_PHASE),
    );
    refuseReading(bad, phase[bad], quadrature[bad]);
  }
  phaseCounts.set(counts);
  return { reach, phaseCounts };
});

export const CHUNK = 1024;

/** Copies the next readings to the start of the kernels' memory, phases first, and says how many there are. */
export function loadChunk(heap: Float64Array, { phase, quadrature }: DataSet, from: number): number {
  heap.set(phase.subarray(from, from + CHUNK));
  heap.set(quadrature.subarray(from, from + CHUNK), CHUNK);
  return Math.min(CHUNK, phase.length - from);
}
