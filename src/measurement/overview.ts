import { cachedOn } from '../numerics/cache.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { forEachChunk, FREE, PHASES, phasesOf, QUADRATURES, quadraturesOf } from './chunks.ts';
import { type DataSet, MAX_QUADRATURE, refuseReadings, UNKNOWN_PHASE } from './data-set.ts';

/** Bin b is centred on the phase bπ / PHASE_BINS. */
export const PHASE_BINS = 4096;

/** The same object for as long as the phases are, as they are when a simulation's η changes. */
export function phaseCountsOf(data: DataSet): Int32Array {
  const { widest, counts } = surveyPhases(data.phase);
  return widest < UNKNOWN_PHASE ? counts : refuseReadings(data);
}

/** The largest |y|. Refuses readings that no method can use. */
export const reachOf = cachedOn((data: DataSet): number => {
  phaseCountsOf(data);
  let reach = 0;
  forEachChunk([quadraturesOf(data)], [0, data.phase.length], (count) => {
    reach = Math.max(reach, kernels.largest(QUADRATURES, count));
  });
  return reach <= MAX_QUADRATURE ? reach : refuseReadings(data);
});

const surveyPhases = cachedOn((phase: Float64Array) => {
  const counts = new Int32Array(scratch(FREE / 8 + PHASE_BINS / 2).buffer, FREE, PHASE_BINS).fill(0);
  let widest = 0;
  forEachChunk([phasesOf({ phase })], [0, phase.length], (count) => {
    widest = Math.max(widest, kernels.largest(PHASES, count));
    kernels.countPhases(PHASES, count, FREE);
  });
  counts[0] -= -phase.length & 3; // The padding.
  return { widest, counts: counts.slice() };
});
