import { cachedOn } from '../numerics/cache.ts';
import { kernels } from '../numerics/simd/runtime.ts';
import { forEachChunk, PHASES, QUADRATURES } from './chunks.ts';
import { type DataSet, MAX_QUADRATURE, refuseReadings, UNKNOWN_PHASE } from './data-set.ts';

/** The largest |y| in the chunk that is loaded. Refuses readings that no method can use. */
export function reachOfChunk(data: DataSet, count: number): number {
  const reach = kernels.largest(QUADRATURES, count);
  return reach <= MAX_QUADRATURE && kernels.largest(PHASES, count) < UNKNOWN_PHASE
    ? reach
    : refuseReadings(data);
}

/** The same for all the readings. */
export const reachOf = cachedOn((data: DataSet): number => {
  let reach = 0;
  forEachChunk(data, (count) => (reach = Math.max(reach, reachOfChunk(data, count))));
  return reach;
});
