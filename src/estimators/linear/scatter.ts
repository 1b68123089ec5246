import { PHASE_BINS } from '../../measurement/phase-bins.ts';
import { heightsOf, type Sinogram } from '../../measurement/sinogram.ts';
import { cachedOn } from '../../numerics/cache.ts';
import { multiply } from '../../numerics/matrix.ts';
import { Z_95 } from '../../numerics/special.ts';
import type { Measured } from '../../quantum/observable.ts';

/** Variances need far coarser phases than values do. */
export const SCATTER_ROWS = 64;

/** The readings as a row for each of a few phases and a column for each height Z. */
export interface Scatter {
  phases: Float64Array;
  heights: Float64Array;
  /** Σ w in each cell. */
  mass: Float64Array;
  /** For each row, the weight w of a typical reading, and its sector. */
  weights: Float64Array;
  sectors: Uint16Array;
}

export const scatterOf = cachedOn((sinogram: Sinogram): Scatter => {
  const { angles, centre, circles, phaseWeights } = sinogram;
  const heights = heightsOf(sinogram);
  const merged = angles / SCATTER_ROWS;
  const mass = new Float64Array(SCATTER_ROWS * heights.length);
  for (let j = 0; j <= centre; j++) {
    addMerged(circles[j].subarray(0, angles), mass, centre + j);
    addMerged(circles[j].subarray(angles), mass, centre - j);
  }
  const weights = typicalWeights(sinogram);
  const sectors = new Uint16Array(SCATTER_ROWS).map(
    (_, row) => phaseWeights.sectors[((row + 0.5) * PHASE_BINS) / SCATTER_ROWS],
  );
  const phases = weights.map((_, row) => ((row * merged + (merged - 1) / 2) * Math.PI) / angles);
  return { phases, heights, mass, weights, sectors };
});

function addMerged(cells: Float32Array, mass: Float64Array, column: number) {
  const merged = (cells.length / SCATTER_ROWS) | 0;
  const columns = (mass.length / SCATTER_ROWS) | 0;
  for (let row = 0, a = 0; row < SCATTER_ROWS; row++) {
    let sum = 0;
    for (const end = a + merged; a < end; a++) sum += cells[a];
    mass[row * columns + column] += sum;
  }
}

function typicalWeights({ angles, circles, phaseWeights }: Sinogram): Float64Array {
  const weights = new Float64Array(SCATTER_ROWS);
  if (phaseWeights.route === 'uniform') return weights.fill(phaseWeights.weights[0]);
  const totals = new Float64Array(SCATTER_ROWS);
  for (let a = 0; a < angles; a++) {
    const row = Math.floor((a * SCATTER_ROWS) / angles);
    let mass = 0;
    for (const circle of circles) mass += circle[a] + circle[a + angles];
    weights[row] += mass * phaseWeights.weights[Math.floor((a * PHASE_BINS) / angles)];
    totals[row] += mass;
  }
  return weights.map((sum, row) => (totals[row] > 0 ? sum / totals[row] : 0));
}

/** The standard error of Σ w G(φ, Z). The `response` G has a value for each cell or, if it does not depend on the phase, for each height. */
export function standardError(scatter: Scatter, response: Float64Array): number {
  const { heights, mass } = scatter;
  const columns = heights.length;
  const stride = response.length > columns ? columns : 0;
  const sums = new Float64Array(3 * SCATTER_ROWS);
  for (let row = 0; row < SCATTER_ROWS; row++) {
    let held = 0;
    let sum = 0;
    let squares = 0;
    for (let j = 0; j < columns; j++) {
      const cell = mass[row * columns + j];
      const value = response[row * stride + j];
      held += cell;
      sum += cell * value;
      squares += cell * value * value;
    }
    sums[3 * row] = held;
    sums[3 * row + 1] = sum;
    sums[3 * row + 2] = squares;
  }
  return errorFrom(scatter, sums);
}

/** Z⁰ to Z⁸, which is enough for the square of a quartic. */
const POWERS = 9;

const powerSumsOf = cachedOn(({ heights, mass }: Scatter) => {
  const powers = new Float64Array(heights.length * POWERS).fill(1);
  for (let at = 0; at < powers.length; at++)
    if (at % POWERS) powers[at] = powers[at - 1] * heights[Math.floor(at / POWERS)];
  return multiply(mass, powers, [SCATTER_ROWS, heights.length, POWERS]);
});

/** The same where G is a polynomial in Z, given by its coefficients at each phase, from the constant up. */
export function polynomialError(scatter: Scatter, coefficientsAt: (phase: number) => number[]): number {
  const powerSums = powerSumsOf(scatter);
  const sums = new Float64Array(3 * SCATTER_ROWS);
  for (let row = 0, at = 0; row < SCATTER_ROWS; row++, at += POWERS) {
    const terms = coefficientsAt(scatter.phases[row]);
    sums[3 * row] = powerSums[at];
    for (let j = 0; j < terms.length; j++) {
      sums[3 * row + 1] += terms[j] * powerSums[at + j];
      for (let k = 0; k < terms.length; k++) sums[3 * row + 2] += terms[j] * terms[k] * powerSums[at + j + k];
    }
  }
  return errorFrom(scatter, sums);
}

/** From Σ w, Σ w G and Σ w G² in each row. Each sector's total weight is fixed, so only the spread within sectors counts. */
function errorFrom({ weights, sectors }: Scatter, sums: Float64Array): number {
  const totals = new Map<number, { mass: number; sum: number; weight: number }>();
  let variance = 0;
  for (let row = 0; row < SCATTER_ROWS; row++) {
    const held = sums[3 * row];
    if (held === 0) continue;
    variance += weights[row] * sums[3 * row + 2];
    let total = totals.get(sectors[row]);
    if (!total) totals.set(sectors[row], (total = { mass: 0, sum: 0, weight: 0 }));
    total.mass += held;
    total.sum += sums[3 * row + 1];
    total.weight += held * weights[row];
  }
  for (const total of totals.values()) variance -= total.weight * (total.sum / total.mass) ** 2;
  return Math.sqrt(Math.max(variance, 0));
}

/** The standard error of Σ w G, from its value and Σ w² G². */
export const deviation = (sinogram: Sinogram, squares: number, value: number) =>
  Math.sqrt(Math.max(squares - sinogram.phaseWeights.squaredWeight * value * value, 0));

export const withInterval = (
  value: number,
  error: number,
  width = Z_95,
): Required<Pick<Measured, 'value' | 'interval'>> => ({
  value,
  interval: [value - width * error, value + width * error],
});
