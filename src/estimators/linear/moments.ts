import type { Spectrum } from '../../measurement/spectrum.ts';
import type { Measured } from '../../quantum/observable.ts';
import { gammaOf } from './filter.ts';
import { polynomialError, scatterOf, withInterval } from './scatter.ts';

const NAMES = ['meanPhotons', 'g2', 'squeezingDb', 'squeezingAngle'] as const;
const DEGREES = 180 / Math.PI;

/** Observables that follow from the moments of the readings, with no smoothing and no limit on the levels. */
export class Moments {
  private readonly spectrum: Spectrum;
  /** The variance of Z for the vacuum. Hermite polynomials of that variance give normally ordered moments. */
  private readonly vacuum: number;

  constructor(spectrum: Spectrum, eta: number) {
    this.spectrum = spectrum;
    this.vacuum = 1 / 2 + 2 * gammaOf(eta) + spectrum.sinogram.step ** 2 / 3;
  }

  private readonly second = (z: number) => z * z - this.vacuum;

  get photons(): number {
    return this.spectrum.moment(0, this.second)[0];
  }

  /** ⟨n(n − 1)⟩ */
  private get pairs(): number {
    const { vacuum } = this;
    return this.spectrum.moment(0, (z) => (2 / 3) * (z ** 4 - 6 * vacuum * z * z + 3 * vacuum * vacuum))[0];
  }

  /** The standard error of a × pairs + b × photons. Constants add none. */
  private countingError(a: number, b: number): number {
    const terms = [0, 0, b - 4 * a * this.vacuum, 0, (2 * a) / 3];
    return this.errorOf(() => terms);
  }

  /**
   * On N levels ⟨n(N − 1 − n)⟩ cannot be negative. Where it clearly is, this is Cantelli's bound on the weight
   * above them, and otherwise 0.
   */
  weightAbove(levels: number): number {
    const { photons, pairs } = this;
    if (pairs - (levels - 2) * photons < 2.5 * this.countingError(1, 2 - levels)) return 0;
    const variance = Math.max(pairs + photons - photons ** 2, 0);
    return photons < levels ? variance / (variance + (levels - photons) ** 2) : 1;
  }

  static give(name: string): name is (typeof NAMES)[number] {
    return NAMES.some((own) => own === name);
  }

  measure(name: string): Measured | undefined {
    return Moments.give(name) ? this[name]() : undefined;
  }

  private errorOf(coefficientsAt: (phase: number) => number[]): number {
    return polynomialError(scatterOf(this.spectrum.sinogram), coefficientsAt);
  }

  private meanPhotons() {
    return withInterval(this.photons, this.countingError(0, 1));
  }

  /** A ratio, so it is given only when its denominator is well clear of zero. */
  private g2() {
    const { photons, pairs } = this;
    if (photons < 5 * this.countingError(0, 1)) return undefined;
    const value = pairs / photons ** 2;
    return withInterval(value, this.countingError(1 / photons ** 2, (-2 * value) / photons));
  }

  /** The variance of X_φ is ½ + excess + swing × cos(2φ − tilt). */
  private ellipse() {
    const [q, p] = this.spectrum.moment(1, (z) => 2 * z);
    const [re, im] = this.spectrum.moment(2, (z) => 2 * this.second(z));
    const [cos, sin] = [re - (q * q - p * p) / 2, im - q * p];
    return {
      q,
      p,
      excess: this.photons - (q * q + p * p) / 2,
      swing: Math.hypot(cos, sin),
      tilt: Math.atan2(sin, cos),
    };
  }

  /** The standard error of `share` × excess + the part of the swing along `direction`. */
  private ellipseError(share: number, direction: number): number {
    const { q, p } = this.ellipse();
    return this.errorOf((phase) => {
      const square = share + 2 * Math.cos(2 * phase - direction);
      const mean = q * Math.cos(phase) + p * Math.sin(phase);
      const linear = 2 * (share * mean + q * Math.cos(direction - phase) + p * Math.sin(direction - phase));
      return [-square * this.vacuum, -linear, square];
    });
  }

  private get seesEllipse() {
    return this.spectrum.sinogram.phaseWeights.evenPhases > 2;
  }

  private squeezingDb(): Measured | undefined {
    const { excess, swing, tilt } = this.ellipse();
    const { value, interval } = withInterval(1 / 2 + excess - swing, this.ellipseError(1, tilt + Math.PI));
    if (!this.seesEllipse || interval[0] <= 0) return undefined;
    const decibels = (variance: number) => -10 * Math.log10(2 * variance);
    return { value: decibels(value), interval: [decibels(interval[1]), decibels(interval[0])] };
  }

  private squeezingAngle() {
    const { swing, tilt } = this.ellipse();
    const error = this.ellipseError(0, tilt + Math.PI / 2) / swing;
    if (!this.seesEllipse || !(error < 1 / 3)) return undefined;
    const angle = ((tilt + Math.PI) / 2) * DEGREES;
    return withInterval(angle > 90 ? angle - 180 : angle, (error / 2) * DEGREES);
  }
}
