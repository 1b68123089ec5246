import { PHASE_BINS } from '../../measurement/overview.ts';
import { heightsOf, type Sinogram } from '../../measurement/sinogram.ts';
import { cachedOn } from '../../numerics/cache.ts';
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
  const atAngle = new Float64Array(angles);
  for (let j = 0; j <= centre; j++) {
    const circle = circles[j];
    for (let a = 0, middle = centre; a < angles; middle += heights.length) {
      let [above, below] = [0, 0];
      for (const end = a + merged; a < end; a++) {
        above += circle[a];
        below += circle[a + angles];
        atAngle[a] += circle[a] + circle[a + angles];
      }
      mass[middle + j] += above;
      mass[middle - j] += below;
    }
  }
  const weights = new Float64Array(SCATTER_ROWS);
  const sectors = new Uint16Array(SCATTER_ROWS);
  for (let row = 0; row < SCATTER_ROWS; row++) {
    let total = 0;
    for (let a = row * merged; a < (row + 1) * merged; a++) {
      weights[row] += atAngle[a] * phaseWeights.weights[Math.floor((a * PHASE_BINS) / angles)];
      total += atAngle[a];
    }
    if (total > 0) weights[row] /= total;
    sectors[row] = phaseWeights.sectors[((row + 0.5) * PHASE_BINS) / SCATTER_ROWS];
  }
  const phases = weights.map((_, row) => ((row * merged + (merged - 1) / 2) * Math.PI) / angles);
  return { phases, heights, mass, weights, sectors };
});

/**
 * The standard error of Σ w G(φ, Z). The `response` G has a value for each cell or, if it does not depend on the
 * phase, for each height. Each sector's total weight is fixed, so only the spread within sectors counts.
 */
export function standardError({ heights, mass, weights, sectors }: Scatter, response: Float64Array): number {
  const columns = heights.length;
  const stride = response.length > columns ? columns : 0;
  const totals = new Map<number, { mass: number; sum: number; weight: number }>();
  let variance = 0;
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
    if (held === 0) continue;
    variance += weights[row] * squares;
    let total = totals.get(sectors[row]);
    if (!total) totals.set(sectors[row], (total = { mass: 0, sum: 0, weight: 0 }));
    total.mass += held;
    total.sum += sum;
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
