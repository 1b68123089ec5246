import type { DataSet } from '../../measurement/data-set.ts';
import { harmonicShare } from '../../measurement/phase-weights.ts';
import { sinogramOf } from '../../measurement/sinogram.ts';
import { spectrumOf } from '../../measurement/spectrum.ts';
import { cachedOn } from '../../numerics/cache.ts';
import { powerOfTwoFrom } from '../../numerics/fourier.ts';
import { zeroMatrix } from '../../numerics/matrix.ts';
import { logGamma } from '../../numerics/special.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { gammaOf, kernelWeights } from '../linear/filter.ts';
import { FockProjection, forEachLaguerre } from '../linear/fock-projection.ts';
import { SCATTER_ROWS, type Scatter, scatterOf } from '../linear/scatter.ts';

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
  const { squaredWeight } = sinogram.phaseWeights;

  const [rho, errors] = [zeroMatrix(levels), zeroMatrix(levels)];
  const patterns: Float64Array[] = [];
  const laguerre = new Float64Array(levels * rings);
  forEachLaguerre(levels, levels, projection.frequencies, (d, row, values) => {
    laguerre.set(values, row * rings);
    if (row + d < levels - 1) return;
    patterns.push(projection.patterns(d, laguerre.subarray(0, (levels - d) * rings)));
    const spreads = squaredWaves(scatterOf(sinogram), d, harmonicShare(sinogram.phaseWeights, d));
    projection.diagonalSpectrum(d).forEach((weights, imaginary) => {
      const part = imaginary ? 'im' : 're';
      const spread = spreads[imaginary];
      const pattern = patterns[d];
      for (let k = 0; k + d < levels; k++) {
        let value = 0;
        let squares = 0;
        for (let ring = 0; ring < rings; ring++) value += weights[ring] * laguerre[k * rings + ring];
        for (let j = 0; j < spread.length; j++) squares += spread[j] * pattern[k * spread.length + j] ** 2;
        const [below, above] = [(k + d) * levels + k, k * levels + k + d];
        rho[part][above] = imaginary ? 0 - value : value;
        rho[part][below] = imaginary && !d ? 0 : value;
        errors[part][below] = errors[part][above] = Math.sqrt(
          Math.max(squares - squaredWeight * value * value, 0),
        );
      }
    });
  });
  return { projection, rho, errors, patterns };
}, 2);

/** Above η = ½ the gain times a Laguerre function still decays, so their product is the thing to interpolate. */
function weightsFor(step: number, cutOff: number, gamma: number): Float64Array {
  const band = { cutOff, window: 'hard' } as const;
  if (gamma >= 1 / 4) return kernelWeights(step, band, gamma);
  return kernelWeights(step, band, 0).map((weight, ring) => weight * Math.exp(gamma * (ring * step) ** 2));
}

/** Σ w² cos² dφ and Σ w² sin² dφ over the readings at each |Z|. */
function squaredWaves({ heights, phases, mass, weights }: Scatter, d: number, share: number): Float64Array[] {
  const centre = heights.length >> 1;
  const [cosines, sines] = [new Float64Array(centre + 1), new Float64Array(centre + 1)];
  for (let row = 0; row < SCATTER_ROWS; row++) {
    const cos = weights[row] * (share * Math.cos(d * phases[row])) ** 2;
    const sin = weights[row] * (share * Math.sin(d * phases[row])) ** 2;
    for (let j = 0, middle = row * heights.length + centre; j <= centre; j++) {
      const held = j ? mass[middle + j] + mass[middle - j] : mass[middle];
      cosines[j] += cos * held;
      sines[j] += sin * held;
    }
  }
  return [cosines, sines];
}
