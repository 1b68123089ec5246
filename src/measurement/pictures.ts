import { cachedOn } from '../numerics/cache.ts';
import type { DataSet } from './data-set.ts';
import { reachOf } from './reach.ts';
import { distinctPhases, foldedPhase, mirrorSign } from './phases.ts';
import { countInSectors } from './sectors.ts';
import { unrounded } from './unrounded.ts';

/** Counts of readings over phase (columns, 0 to π) and quadrature (rows, −reach to reach), row by row. */
export interface ReadingsPicture {
  reach: number;
  rows: number;
  columns: number;
  counts: Float32Array;
}

/** The density of the readings within `halfWidth` of a phase. */
export interface Histogram {
  centres: Float64Array;
  density: Float64Array;
  count: number;
  halfWidth: number;
}

const ROWS = 120;
const COLUMNS = 180;
/** Keeps a whole number of degrees in its own column, despite rounding. */
const NUDGE = 1e-9;

export const readingsPicture = cachedOn((given: DataSet): ReadingsPicture => {
  const data = unrounded(given);
  const reach = Math.floor(Math.max(reachOf(data), 2.5)) + 1;
  const byColumn = countInSectors(data, COLUMNS, ROWS / 2, (2 * reach) / ROWS).counts;
  const counts = new Float32Array(ROWS * COLUMNS);
  for (let column = 0; column < COLUMNS; column++)
    for (let row = 0; row < ROWS; row++) counts[row * COLUMNS + column] = byColumn[column * ROWS + row];
  return { reach, rows: ROWS, columns: COLUMNS, counts };
});

const columnOf = (phase: number) => (foldedPhase(phase) * (COLUMNS / Math.PI) + NUDGE) | 0;

const fewPhases = cachedOn(
  (phase: Float64Array) => distinctPhases(phase, Math.min(90, phase.length / 4))?.phases,
);

/** The readings at a phase or, when the phases are few, at the nearest of them, which is returned. */
export function histogramNear(data: DataSet, wanted: number): { phase: number; histogram: Histogram } {
  const { reach, counts } = readingsPicture(data);
  const measured = fewPhases(data.phase);
  const offsetTo = (phase: number) => foldedPhase(phase - wanted + Math.PI / 2) - Math.PI / 2;
  const phase = wanted + (measured?.map(offsetTo).reduce((a, b) => (Math.abs(b) < Math.abs(a) ? b : a)) ?? 0);
  const beside = measured ? 0 : Math.min(Math.ceil(30_000 / data.phase.length), 10);

  const fine = new Float64Array(ROWS);
  for (let column = columnOf(phase) - beside; column <= columnOf(phase) + beside; column++) {
    const wrapped = (column + COLUMNS) % COLUMNS;
    const mirrored = (wrapped !== column) !== mirrorSign(phase) < 0;
    for (let row = 0; row < ROWS; row++)
      fine[mirrored ? ROWS - 1 - row : row] += counts[row * COLUMNS + wrapped];
  }
  const count = fine.reduce((sum, held) => sum + held);
  const merged = count > 5000 ? 1 : count > 1000 ? 2 : count > 200 ? 3 : 5;
  const width = (2 * reach * merged) / ROWS;
  const density = new Float64Array(ROWS / merged);
  fine.forEach((held, row) => (density[Math.floor(row / merged)] += held && held / (count * width)));
  const centres = density.map((_, i) => (i + 0.5) * width - reach);
  const halfWidth = measured ? 0 : ((beside + 0.5) * Math.PI) / COLUMNS;
  return { phase, histogram: { centres, density, count, halfWidth } };
}
