import type { DataSet } from '../../measurement/data-set.ts';
import type { Spectrum } from '../../measurement/spectrum.ts';
import { Moments } from '../linear/moments.ts';

/** The readings' power at each frequency, in the harmonics that a state of their size can have. */
export class PowerSpectrum {
  readonly spectrum: Spectrum;
  /** The r.m.s. radius of the state, and at least 2. */
  readonly radius: number;
  readonly noisePerHarmonic: number;

  constructor(spectrum: Spectrum, { eta }: DataSet) {
    this.spectrum = spectrum;
    this.radius = Math.sqrt(Math.max(2 * new Moments(spectrum, eta).photons + 1, 4));
    this.noisePerHarmonic = spectrum.sinogram.phaseWeights.squaredWeight / 2;
  }

  highestHarmonic(t: number): number {
    const { harmonics, sinogram } = this.spectrum;
    return Math.min(Math.floor(this.radius * t + 1), harmonics - 1, sinogram.phaseWeights.evenPhases);
  }

  /** |h_m|² on ring k. */
  inHarmonic(k: number, m: number): number {
    const ring = this.spectrum.ring(k);
    return ring[2 * m] ** 2 + ring[2 * m + 1] ** 2;
  }

  /** Σ |h_m|² over those harmonics, of both signs, and what noise alone would give. */
  onRing(k: number): { power: number; noise: number } {
    const highest = this.highestHarmonic(k * this.spectrum.step);
    const { evenPhases } = this.spectrum.sinogram.phaseWeights;
    let power = this.inHarmonic(k, 0);
    for (let m = 1; m <= highest; m++) power += 2 * this.inHarmonic(k, m);
    return { power, noise: Math.min(2 * highest + 1, 2 * evenPhases - 0.5) * this.noisePerHarmonic };
  }
}
