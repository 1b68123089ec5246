import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { forEachChunk, FREE, PHASES, QUADRATURES } from './chunks.ts';
import type { DataSet } from './data-set.ts';

export interface SectorCounts {
  /** A reading is counted at (2 × sector + 1) × bins + floor(y / width), once its phase is folded into [0, π). */
  counts: Uint32Array;
  /** For each sector, the sums of 1, φ and φ², with φ measured in sectors from its start. */
  moments: Float64Array;
}

/** Plain counts over equal sectors of phase. The readings must have been checked, and lie within the bins. */
export function countInSectors(data: DataSet, sectors: number, bins: number, width: number): SectorCounts {
  const countsAt = FREE + 24 * sectors;
  const end = countsAt / 8 + sectors * bins;
  const heap = scratch(end + 1).fill(0, FREE / 8, end);
  forEachChunk(data, (count) =>
    kernels.countSectors(PHASES, QUADRATURES, count, sectors, bins, 1 / width, countsAt, FREE),
  );
  return {
    counts: new Uint32Array(heap.buffer, countsAt, 2 * sectors * bins).slice(),
    moments: heap.slice(FREE / 8, countsAt / 8),
  };
}
