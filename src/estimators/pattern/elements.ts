import type { DataSet } from '../../measurement/data-set.ts';
import { harmonicShare } from '../../measurement/phase-weights.ts';
import { type Sinogram, sinogramOf } from '../../measurement/sinogram.ts';
import { spectrumOf } from '../../measurement/spectrum.ts';
import { cachedOn } from '../../numerics/cache.ts';
import { powerOfTwoFrom } from '../../numerics/fourier.ts';
import { multiply, rowsOf, zeroMatrix } from '../../numerics/matrix.ts';
import { logGamma } from '../../numerics/special.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { gammaOf, kernelWeights } from '../linear/filter.ts';
import { FockProjection, forEachLaguerre } from '../linear/fock-projection.ts';
import { deviation, SCATTER_ROWS, scatterOf } from '../linear/scatter.ts';

/**
 * The frequency beyond which the pattern functions of that many levels have nothing left: where a bound on the
 * highest one's spectrum, (t²/2)ⁿ/n! × exp((γ − ¼)t²), has fallen to 10⁻⁵ of its peak. Infinite at η ≤ ½.
 */
export function frequencyNeeded(levels: number, eta: number): number {
  const [n, decay] = [levels - 1, 1 / 4 - gammaOf(eta)];
  if (decay <= 0) return Infinity;
  // Past its last zero a Laguerre polynomial is below its leading term by about exp(−n²/x), with x = t²/2.
  const logSize = (t: number) =>
    Math.log(t) + n * Math.log((t * t) / 2) - logGamma(n + 1) - (2 * n * n) / (t * t) - decay * t * t;
  let t = Math.sqrt(8 * n + 4);
  for (let peak = logSize(t); logSize(t) > peak - Math.log(1e5); t += 0.25) peak = Math.max(peak, logSize(t));
  return t;
}

export interface Elements {
  projection: FockProjection;
  rho: DensityMatrix;
  /** The standard errors of the real and imaginary parts. */
  errors: DensityMatrix;
  /** For each diagonal d, the functions f_{k+d,k}: a row for each k, a column for each Z ≥ 0. */
  patterns: Float64Array[];
}

/** The averages of the pattern functions, with their spectra kept up to `cutOff`. */
export const elementsOf = cachedOn((data: DataSet, levels: number, cutOff: number): Elements => {
  const sinogram = sinogramOf(
    data,
    powerOfTwoFrom(Math.max(4 * levels, SCATTER_ROWS)),
    Math.PI / (2.5 * cutOff),
  );
  const spectrum = spectrumOf(sinogram, Math.sqrt(2 * levels + 1) + 2);
  const projection = new FockProjection(spectrum, weightsFor(spectrum.step, cutOff, gammaOf(data.eta)));
  const rings = projection.frequencies.length;
  const laguerre = [0, 1].map((d) => new Float64Array((levels - d) * rings));
  forEachLaguerre(levels, 2, projection.frequencies, (d, k, values) => laguerre[d].set(values, k * rings));
  const patterns = everyDiagonal(levels, projection.patterns(laguerre));
  const means = everyDiagonal(levels, projection.means(laguerre));

  const [rho, errors] = [zeroMatrix(levels), zeroMatrix(levels)];
  const spreads = rowsOf(squaredWaves(sinogram, levels), sinogram.centre + 1);
  for (let d = 0; d < levels; d++) {
    const squares = squaresOf(patterns[d], spreads[2 * d], spreads[2 * d + 1]);
    for (let k = 0; k + d < levels; k++) {
      const real = means[d][k * spectrum.harmonics + (d & ~1)];
      const imaginary = -means[d][k * spectrum.harmonics + (d | 1)];
      const below = (k + d) * levels + k;
      const above = k * levels + k + d;
      rho.re[below] = rho.re[above] = real;
      rho.im[below] = d && imaginary;
      rho.im[above] = 0 - rho.im[below];
      errors.re[below] = errors.re[above] = deviation(sinogram, squares[2 * k], real);
      errors.im[below] = errors.im[above] = deviation(sinogram, squares[2 * k + 1], imaginary);
    }
  }
  return { projection, rho, errors, patterns };
}, 2);

/**
 * Extends any linear image of the Laguerre functions, a row for each k, from the first two diagonals to all. Those of
 * diagonal d + 2 are orthonormal combinations of those of d, with factors that do not depend on t.
 */
function everyDiagonal(levels: number, firstTwo: Float64Array[]): Float64Array[] {
  const width = firstTwo[0].length / levels;
  const diagonals = [...firstTwo];
  for (let d = 2; d < levels; d++) {
    const [inner, outer] = [diagonals[d - 2], new Float64Array((levels - d) * width)];
    for (let k = 0, at = 0; k + d < levels; k++) {
      const before = Math.sqrt(k / (k + d));
      const beside = Math.sqrt((k + d - 1) / (k + d));
      const after = Math.sqrt((k + 1) / (k + d));
      for (const back = k && width, end = at + width; at < end; at++)
        outer[at] = before * outer[at - back] - beside * inner[at] + after * inner[at + width];
    }
    diagonals[d] = outer;
  }
  return diagonals;
}

/** For each row, the sums of its squares under two lists of weights. */
function squaresOf(rows: Float64Array, first: Float64Array, second: Float64Array): number[] {
  const sums = [];
  for (let at = 0; at < rows.length;) {
    let one = 0;
    let other = 0;
    for (let j = 0; j < first.length; j++, at++) {
      const square = rows[at] * rows[at];
      one += first[j] * square;
      other += second[j] * square;
    }
    sums.push(one, other);
  }
  return sums;
}

/** Above η = ½ the gain times a Laguerre function still decays, so their product is the thing to interpolate. */
function weightsFor(step: number, cutOff: number, gamma: number): Float64Array {
  const band = { cutOff, window: 'hard' } as const;
  if (gamma >= 1 / 4) return kernelWeights(step, band, gamma);
  return kernelWeights(step, band, 0).map((weight, ring) => weight * Math.exp(gamma * (ring * step) ** 2));
}

/** Σ w² cos² dφ in row 2d, and Σ w² sin² dφ in row 2d + 1, over the readings at each |Z|. */
function squaredWaves(sinogram: Sinogram, levels: number): Float64Array {
  const { heights, phases, mass, weights } = scatterOf(sinogram);
  const { centre, phaseWeights } = sinogram;
  const folded = new Float64Array(SCATTER_ROWS * (centre + 1));
  const waves = new Float64Array(2 * levels * SCATTER_ROWS);
  for (let row = 0, at = 0; row < SCATTER_ROWS; row++) {
    for (let j = 0, middle = row * heights.length + centre; j <= centre; j++)
      folded[at++] = j ? mass[middle + j] + mass[middle - j] : mass[middle];
    for (let d = 0; d < levels; d++) {
      const weight = weights[row] * harmonicShare(phaseWeights, d) ** 2;
      const share = Math.cos(d * phases[row]) ** 2;
      waves[2 * d * SCATTER_ROWS + row] = weight * share;
      waves[(2 * d + 1) * SCATTER_ROWS + row] = weight * (1 - share);
    }
  }
  return multiply(waves, folded, [2 * levels, SCATTER_ROWS, centre + 1]);
}
