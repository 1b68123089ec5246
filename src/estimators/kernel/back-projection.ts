import type { DataSet } from '../../measurement/data-set.ts';
import { sinogramOf } from '../../measurement/sinogram.ts';
import { type Spectrum, spectrumOf } from '../../measurement/spectrum.ts';
import { cachedOn } from '../../numerics/cache.ts';
import { powerOfTwoFrom } from '../../numerics/fourier.ts';
import type { Grid } from '../../numerics/grid.ts';
import { gammaOf, kernelWeights, type Passband, supportOf } from '../linear/filter.ts';
import { quadrantOf } from './quadrant.ts';
import { waveSum } from './wave-sum.ts';

/** Smaller grids share the spectrum of [−6, 6]². */
const radiusOf = (grid: Grid) => Math.SQRT2 * Math.max(6, Math.ceil(grid.extent));

// How many times finer than Nyquist's limit the bins are. Their error then stays near 0.1% of the noise.
const PHASE_OVERSAMPLING = 3;
const QUADRATURE_OVERSAMPLING = 3.5;

/** The spectrum for frequencies up to `support`. One serves every support up to 10, then one each octave. */
export function spectrumFor(data: DataSet, grid: Grid, support: number): Spectrum {
  const radius = radiusOf(grid);
  const angles = powerOfTwoFrom(PHASE_OVERSAMPLING * radius * Math.max(support, 10));
  const highest = angles / (PHASE_OVERSAMPLING * radius);
  return spectrumOf(sinogramOf(data, angles, Math.PI / (QUADRATURE_OVERSAMPLING * highest)), radius);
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
