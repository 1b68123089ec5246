import type { Spectrum } from '../../measurement/spectrum.ts';
import { waveTables } from '../../numerics/fourier.ts';

/** The readings' characteristic function at one phase, on the rings: the means of cos tZ and of sin tZ. */
export interface Slice {
  cos: Float64Array;
  sin: Float64Array;
}

/** A wave of frequency t has no higher harmonics of the phase than this within `radius` of the origin. */
export function highestHarmonic({ harmonics }: Spectrum, t: number, radius: number): number {
  return Math.min(Math.ceil(t * radius + 2 * Math.cbrt(t * radius)), harmonics - 1);
}

/** It draws on the readings near the phase, the nearer the higher the frequency. */
export function sliceOf(spectrum: Spectrum, phase: number, rings: number, radius: number): Slice {
  const waves = waveTables(phase, 1, 1, spectrum.harmonics);
  const slice = { cos: new Float64Array(rings), sin: new Float64Array(rings) };
  for (let k = 0; k < rings; k++) {
    const ring = spectrum.ring(k);
    const highest = highestHarmonic(spectrum, k * spectrum.step, radius);
    const sumFrom = (first: number) => {
      let sum = 0;
      for (let m = first; m <= highest; m += 2)
        sum += ring[2 * m] * waves.cos[m] - ring[2 * m + 1] * waves.sin[m];
      return 2 * sum;
    };
    slice.cos[k] = ring[0] + sumFrom(2);
    slice.sin[k] = sumFrom(1);
  }
  return slice;
}
