import type { Random } from '../../numerics/random.ts';

/**
 * What happens to light between its source and the detector: loss (−log of the transmission), noisy gain (log of
 * the gain) and phase jitter (its variance). Each strength is the square of a normal variable with this spread.
 */
const SPREADS = [0.3, 0.3, 0.2];

export const IMPERFECTIONS = SPREADS.length;

export const drawStrengths = (random: Random) => SPREADS.map((spread) => (spread * random.normal()) ** 2);

/** The prior's log density in the logarithm of one strength. */
export const logStrengthDensity = (which: number, strength: number) =>
  Math.log(strength) / 2 - strength / (2 * SPREADS[which] ** 2);

/**
 * Coordinates x with strength = √(x² + δ²) − δ. The posterior is smooth in x at zero strength, and past δ, about the
 * least strength that the readings notice, its width no longer depends on the strength.
 */
export class StrengthChart {
  readonly masses: number[];
  private readonly noticeable: number[];

  /** From the mean squared gradient in each coordinate. */
  constructor(stiffness: readonly number[]) {
    this.masses = stiffness.map((value, i) => value + 0.5 / SPREADS[i] ** 4);
    this.noticeable = this.masses.map((mass) => 1 / Math.sqrt(mass));
  }

  coordinates(strengths: number[]): number[] {
    return strengths.map((strength, i) => Math.sqrt(strength * (strength + 2 * this.noticeable[i])));
  }

  /** Of the first few numbers in x. */
  strengths(x: Float64Array): number[] {
    return this.noticeable.map((delta, i) => x[i] ** 2 / (Math.sqrt(x[i] ** 2 + delta ** 2) + delta));
  }

  /** Returns the log prior, and writes its gradient plus that of a function with these `slopes` in the strengths. */
  logPrior(x: Float64Array, slopes: Float64Array, gradient: Float64Array): number {
    let sum = 0;
    this.noticeable.forEach((delta, i) => {
      const radius = Math.sqrt(x[i] ** 2 + delta ** 2);
      const rate = 1 / (2 * SPREADS[i] ** 2);
      sum += Math.log((radius + delta) / radius ** 2) / 2 - rate * radius;
      gradient[i] = ((slopes[i] + 0.5 / (radius + delta) - 1 / radius - rate) * x[i]) / radius;
    });
    return sum;
  }
}
