import { eigenvalues } from '../numerics/eigen.ts';
import { chiSquareTail } from '../numerics/special.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { asSample } from './calibration/phase-averaged.ts';
import { type Cells, cellsOf } from './cells.ts';
import type { DataSet } from './data-set.ts';
import { expectedCounts } from './likelihood.ts';

/** Whether the readings could have come from a state. */
export interface Fit {
  /** Pearson's χ² over patches of phase and quadrature. Near `degrees` when the model is right. */
  chiSquare: number;
  /** Its degrees of freedom, less those that fitting the state has used up. */
  degrees: number;
  /** The chance of a fit this bad, in χ² or in the marginals' broad shapes, when the model is right. */
  pValue: number;
  /** `doubtful` below p = 0.01, and `poor` below 0.0001. */
  verdict: 'good' | 'doubtful' | 'poor';
  /** The verdict in a sentence or two. */
  summary: string;
  residuals: ResidualMap;
}

/** Counts less those expected, in standard deviations: a row for each y from −reach to reach, row by row. */
export interface ResidualMap {
  reach: number;
  rows: number;
  columns: number;
  /** The mean phase of each column, rising within [0, π). */
  phases: Float64Array;
  values: Float32Array;
}

/** Neighbouring rows of cells, added up. */
interface Column {
  phase: number;
  counts: Float64Array;
  expected: Float64Array;
}

const summaries = {
  good: 'The readings are consistent with this state.',
  doubtful: 'The readings fit this state less well than chance would explain. Look at the residuals.',
  poor: 'The readings do not fit this state. Suspect drift, a wrong efficiency, units or phases, or too few levels or too low a rank.',
};

/** The share of false alarms that goes to the test of broad shapes. */
const SHAPE_SHARE = 0.1;

/** For a state that was estimated from these readings. */
export function goodnessOfFit(data: DataSet, rho: DensityMatrix): Fit {
  const cells = cellsOf(asSample(data), rho.size);
  const expected = expectedCounts(cells, rho);
  const columns = (count: number) => columnsOf(cells, expected, count);
  const { chiSquare, free } = pearson(columns(Math.min(Math.ceil(Math.sqrt(cells.total) / 3), 48)));
  // Patches that are few see only a part of what the fit took up.
  const used = 1 / (1 / freeParameters(rho, cells) + 1 / free);
  const degrees = free - used;
  // The degrees used are known to about a third, which widens the law of χ² (Satterthwaite).
  const widening = 1 + (used / 3) ** 2 / (2 * degrees);
  const byPatches = free > 0 ? chiSquareTail(chiSquare / widening, degrees / widening) : 1;
  const byShapes = shapeTest(columns(Math.min(Math.ceil(cells.total / 50), 8)));
  const pValue = Math.min(byPatches / (1 - SHAPE_SHARE), byShapes / SHAPE_SHARE, 1);
  const verdict = pValue < 1e-4 ? 'poor' : pValue < 0.01 ? 'doubtful' : 'good';
  const residuals = residualMap(cells, columns(cells.total < 20_000 ? 12 : 24));
  return { chiSquare, degrees, pValue, verdict, summary: summaries[verdict], residuals };
}

function columnsOf({ phases, bins, counts }: Cells, expected: Float64Array, most: number): Column[] {
  const count = Math.min(most, phases.length);
  const length = 2 * bins;
  return Array.from({ length: count }, (_, i) => {
    const [first, end] = [i, i + 1].map((edge) => Math.floor((edge * phases.length) / count));
    const column = {
      phase: sumOf(phases, first, end) / (end - first),
      counts: sumOfRows(counts, length, first, end),
      expected: sumOfRows(expected, length, first, end),
    };
    // What the state expects beyond the farthest reading belongs to the outermost bins.
    const beyond = Math.max(sumOf(column.counts) - sumOf(column.expected), 0);
    column.expected[0] += beyond / 2;
    column.expected[length - 1] += beyond / 2;
    return column;
  });
}

function sumOf(values: Float64Array, from = 0, to = values.length): number {
  let sum = 0;
  for (let i = from; i < Math.min(to, values.length); i++) sum += values[i];
  return sum;
}

function sumOfRows(values: Float64Array, length: number, first: number, end: number): Float64Array {
  const sums = new Float64Array(length);
  for (let row = first; row < end; row++)
    for (let i = 0; i < length; i++) sums[i] += values[row * length + i];
  return sums;
}

const SMALLEST_PATCH = 6;

/** Each column is cut into patches that expect enough readings, and loses one degree to its fixed total. */
function pearson(columns: Column[]) {
  let [chiSquare, free] = [0, 0];
  for (const { counts, expected } of columns) {
    let left = sumOf(expected);
    if (left < 2 * SMALLEST_PATCH) continue;
    free--;
    for (let bin = 0, seen = 0, due = 0; bin < counts.length; bin++) {
      seen += counts[bin];
      due += expected[bin];
      left -= expected[bin];
      if (bin < counts.length - 1 && Math.min(due, left) < SMALLEST_PATCH) continue;
      chiSquare += (seen - due) ** 2 / due;
      free++;
      seen = due = 0;
    }
  }
  return { chiSquare, free };
}

/**
 * About how many parameters a fit to these readings was free to choose. Positivity pins most of ρ, so this follows
 * the number of eigenvalues that stand above the noise. The two coefficients are from simulated experiments.
 */
export function freeParameters(rho: DensityMatrix, { total, phases }: Cells): number {
  const noise = 0.25 / Math.sqrt(total);
  const rank = sumOf(eigenvalues(rho).map((weight) => Math.max(weight, 0) / (Math.abs(weight) + noise)));
  return Math.min(1.6 * rank ** 2 + 2.5 * rank, rho.size ** 2 - 1, rho.size * phases.length);
}

const SHAPES = 4;

/**
 * Neyman's smooth test: the first cosines of each column's expected distribution function. Its few degrees give it
 * power against broad errors. Fitting only lowers the statistic, so its p-value errs on the safe side.
 */
function shapeTest(columns: Column[]): number {
  let [statistic, degrees] = [0, 0];
  for (const { counts, expected } of columns) {
    const readings = sumOf(counts);
    for (let order = 1; order <= SHAPES && readings >= 20; order++) {
      let excess = 0;
      for (let bin = 0, below = 0; bin < counts.length; below += expected[bin++]) {
        excess +=
          (counts[bin] - expected[bin]) *
          Math.cos((order * Math.PI * (below + expected[bin] / 2)) / readings);
      }
      statistic += (2 * excess * excess) / readings;
      degrees++;
    }
  }
  return chiSquareTail(statistic, degrees);
}

function residualMap({ bins, width, total }: Cells, columns: Column[]): ResidualMap {
  const merged = Math.ceil(bins / (total < 20_000 ? 10 : 20));
  const half = Math.ceil(bins / merged);
  const values = new Float32Array(2 * half * columns.length);
  columns.forEach(({ counts, expected }, i) => {
    for (let row = 0; row < 2 * half; row++) {
      const to = bins + (row + 1 - half) * merged;
      const from = Math.max(to - merged, 0);
      const seen = sumOf(counts, from, to);
      const due = sumOf(expected, from, to);
      // Freeman and Tukey's residual, which stays near normal for small counts.
      values[row * columns.length + i] = Math.sqrt(seen) + Math.sqrt(seen + 1) - Math.sqrt(4 * due + 1);
    }
  });
  const phases = Float64Array.from(columns, ({ phase }) => phase);
  return { reach: half * merged * width, rows: 2 * half, columns: columns.length, phases, values };
}
