import type { DataSet } from '../../measurement/data-set.ts';
import { sinogramOf } from '../../measurement/sinogram.ts';
import { type Spectrum, spectrumOf } from '../../measurement/spectrum.ts';
import { cachedOn } from '../../numerics/cache.ts';
import { powerOfTwoFrom } from '../../numerics/fourier.ts';
import type { Grid } from '../../numerics/grid.ts';
import { gammaOf, HIGHEST_FREQUENCY, kernelWeights, type Passband, supportOf } from '../linear/filter.ts';
import { quadrantOf } from './quadrant.ts';
import { waveSum } from './wave-sum.ts';

/** Smaller grids share the spectrum of [−6, 6]². */
const SMALLEST_RADIUS = Math.SQRT2 * 6;
const radiusOf = (grid: Grid) => Math.max(Math.SQRT2 * Math.ceil(grid.extent), SMALLEST_RADIUS);

/** How many times finer than Nyquist's limit the bins are. Their error is then a few thousandths of the noise. */
const OVERSAMPLING = 3;

/** Where the noise is above this, that error would show, and finer bins take over sooner. */
const LOUD = 0.04;
const LOUD_OVERSAMPLING = 4.2;

/** About the standard error of W at the centre of the vacuum. */
const noiseUpTo = (t: number, { eta, phase }: DataSet) =>
  Math.exp(gammaOf(eta) * t * t) * Math.sqrt(t ** 3 / (75 * (1 + gammaOf(eta) * t * t) * phase.length));

const FEWEST_ANGLES = 256;

/** The spectrum for frequencies up to `support`. The first bins serve up to 10 on [−6, 6]², then others each octave. */
export function spectrumFor(data: DataSet, grid: Grid, support: number): Spectrum {
  const radius = radiusOf(grid);
  const oversampling = noiseUpTo(support, data) > LOUD ? LOUD_OVERSAMPLING : OVERSAMPLING;
  const angles = powerOfTwoFrom(Math.max(oversampling * radius * support, FEWEST_ANGLES));
  const highest = Math.max(angles / radius, FEWEST_ANGLES / SMALLEST_RADIUS) / OVERSAMPLING;
  const step = Math.PI / Math.min(OVERSAMPLING * highest, LOUD_OVERSAMPLING * HIGHEST_FREQUENCY);
  return spectrumOf(sinogramOf(data, angles, step), radius);
}

const quadrantsOf = cachedOn<Spectrum, [], Float64Array[]>(() => []);

/** The kernel estimate on a grid. Once the spectrum is known, nothing here grows with n. */
export function backProjection(data: DataSet, grid: Grid, band: Passband): Float64Array {
  const spectrum = spectrumFor(data, grid, supportOf(band));
  const weights = kernelWeights(spectrum.step, band, gammaOf(data.eta));
  const quadrants = quadrantsOf(spectrum);
  const rings = Array.from(weights, (weight, k) => {
    const t = k * spectrum.step;
    return { nodes: (quadrants[k] ??= quadrantOf(spectrum.ring(k), t * radiusOf(grid))), t, weight };
  });
  return waveSum(rings, grid);
}
