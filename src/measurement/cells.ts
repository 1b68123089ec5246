import { cachedOn } from '../numerics/cache.ts';
import type { DataSet } from './data-set.ts';
import { reachOf } from './reach.ts';
import { distinctPhases, mirrorSign } from './phases.ts';
import { countInSectors, type SectorCounts } from './sectors.ts';
import { unrounded } from './unrounded.ts';

/** Counts of readings over phase and quadrature. Plain data, never changed once made. */
export interface Cells {
  eta: number;
  /** The number of readings. */
  total: number;
  /** The middle of each row's phases, in [0, π). */
  phases: Float64Array;
  /** The angle over which each row's phases are evenly spread: 0 for an exact phase. */
  spreads: Float64Array;
  /** The bins' width in y. */
  width: number;
  /** How many bins lie on each side of y = 0. */
  bins: number;
  /** A reading is counted at (2 * row + 1) * bins + floor(y / width). */
  counts: Float64Array;
}

const FINE_WIDTH = 1 / 64;
const FINE_SECTORS = 384;
const SECTOR_COUNTS = [48, 64, 96, 128, 192, FINE_SECTORS];

/** The one pass over the readings. All coarser cells are sums of these. */
type Histogram = { bins: number; counts: Uint32Array } & (
  { phases: Float64Array; moments?: never } | { phases?: never; moments: SectorCounts['moments'] }
);

const histogramOf = cachedOn((given: DataSet): Histogram => {
  const data = unrounded(given);
  const bins = Math.floor(reachOf(data) / FINE_WIDTH) + 1;
  const exact = distinctPhases(data.phase, FINE_SECTORS);
  if (!exact) return { bins, ...countInSectors(data, FINE_SECTORS, bins, FINE_WIDTH) };
  const counts = new Uint32Array(2 * bins * exact.phases.length);
  countAtPhases(data.phase, data.quadrature, exact.index, bins, counts);
  return { phases: exact.phases, bins, counts };
});

function countAtPhases(
  phase: Float64Array,
  y: Float64Array,
  row: Uint16Array,
  bins: number,
  counts: Uint32Array,
) {
  for (let i = 0; i < y.length; i++) {
    counts[2 * bins * row[i] + (((mirrorSign(phase[i]) * y[i]) / FINE_WIDTH + bins) | 0)]++;
  }
}

/** A sector's own middle and spread, unless its phases are measurably uneven: then those of the phases. */
function sectorShape(moments: Float64Array, first: number, merged: number): [middle: number, spread: number] {
  let [count, sum, squares] = [0, 0, 0];
  for (let i = 0; i < merged; i++) {
    const [zeroth, linear, square] = moments.subarray(3 * (first + i));
    const shift = i - merged / 2;
    count += zeroth;
    sum += linear + shift * zeroth;
    squares += square + 2 * shift * linear + shift * shift * zeroth;
  }
  const offCentre = (12 * sum * sum) / (count * merged ** 2);
  const narrowed = (180 * (squares - (count * merged ** 2) / 12) ** 2) / (count * merged ** 4);
  const uneven = offCentre + narrowed > 20;
  const mean = uneven ? sum / count : 0;
  const spread = uneven ? Math.sqrt(12 * Math.max(squares / count - mean * mean, 0)) : merged;
  return [((first + merged / 2 + mean) * Math.PI) / FINE_SECTORS, (spread * Math.PI) / FINE_SECTORS];
}

function addInto(sums: Float64Array, places: Int32Array, counts: Uint32Array) {
  for (let i = 0; i < places.length; i++) if (counts[i] !== 0) sums[places[i]] += counts[i];
}

const mergedCells = cachedOn((data: DataSet, binsMerged: number, sectors: number): Cells => {
  const fine = histogramOf(data);
  const rowsMerged = fine.phases ? 1 : FINE_SECTORS / sectors;
  const rows = fine.phases?.length ?? sectors;
  const bins = Math.ceil(fine.bins / binsMerged);
  const column = new Int32Array(2 * fine.bins).map((_, i) => bins + Math.floor((i - fine.bins) / binsMerged));
  const counts = new Float64Array(2 * bins * rows);
  for (let row = 0; row < rows * rowsMerged; row++) {
    const start = 2 * bins * Math.floor(row / rowsMerged);
    addInto(counts.subarray(start), column, fine.counts.subarray(row * column.length));
  }
  const phases = fine.phases ?? new Float64Array(rows);
  const spreads = new Float64Array(rows);
  for (let row = 0; row < rows && fine.moments; row++) {
    [phases[row], spreads[row]] = sectorShape(fine.moments, row * rowsMerged, rowsMerged);
  }
  return {
    eta: data.eta,
    total: data.phase.length,
    phases,
    spreads,
    width: binsMerged * FINE_WIDTH,
    bins,
    counts,
  };
}, 4);

/**
 * Cells fine enough for states on that many levels. Probabilities are integrated over each cell, so its size
 * brings no bias: a cell that spans θ radians of a fringe loses θ²/12 of the information on it, and θ is at most
 * about 0.75 × `coarseness` for the finest fringes that these levels hold and the loss lets through.
 */
export function cellsOf(data: DataSet, levels: number, coarseness = 1): Cells {
  const frequency = Math.min(2 * Math.sqrt(levels + 1), Math.sqrt(12 / (1 - data.eta)));
  const width = coarseness * Math.min(0.75 / frequency, 0.11);
  const sectors = SECTOR_COUNTS.find((count) => count * coarseness >= 4 * levels) ?? FINE_SECTORS;
  return mergedCells(data, Math.max(Math.round(width / FINE_WIDTH), 1), sectors);
}
