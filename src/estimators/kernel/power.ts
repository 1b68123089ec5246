import type { DataSet } from '../../measurement/data-set.ts';
import type { Spectrum } from '../../measurement/spectrum.ts';
import { Moments } from '../linear/moments.ts';

/** The readings' power at each frequency, in the harmonics that a state of their size can have. */
export class PowerSpectrum {
  readonly spectrum: Spectrum;
  /** The r.m.s. radius of the state, and at least 3. */
  private readonly radius: number;

  constructor(spectrum: Spectrum, { eta }: DataSet) {
    this.spectrum = spectrum;
    this.radius = Math.sqrt(Math.max(2 * new Moments(spectrum, eta).photons + 1, 9));
  }

  highestHarmonic(t: number): number {
    const { harmonics, sinogram } = this.spectrum;
    return Math.min(Math.floor(this.radius * t + 1), harmonics - 1, sinogram.phaseWeights.evenPhases);
  }

  /** Σ |h_m|² over those harmonics, of both signs, and what noise alone would give. */
  onRing(k: number): { power: number; noise: number } {
    const ring = this.spectrum.ring(k);
    const highest = this.highestHarmonic(k * this.spectrum.step);
    const { squaredWeight, evenPhases } = this.spectrum.sinogram.phaseWeights;
    let power = ring[0] ** 2;
    for (let i = 2; i < 2 * highest + 2; i++) power += 2 * ring[i] ** 2;
    return { power, noise: (Math.min(2 * highest + 1, 2 * evenPhases - 0.5) * squaredWeight) / 2 };
  }
}
