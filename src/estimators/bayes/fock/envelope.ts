import { throughShares, toShares } from './shares.ts';

/** Of the parabola's coefficients, about the middle of the levels' square roots. The slope's unit is √levels. */
const SLOPE = { mean: -0.5, spread: 1.2 };
const BEND = { mean: 1, spread: 1.5 };

/** A level's own term is 2 × roughness × sinh(TAIL × its latent). */
const TAIL = 1.6;

/** The latents of the slope and the bend come before one for each level. */
const SHARED = 2;

/**
 * The expected share of each level j. Its logarithm is a parabola in √j, which holds the thermal and nearly the
 * Poisson laws, plus a heavy-tailed term of the level's own, which lets it be empty or stand alone.
 */
export class Envelope {
  readonly shares: Float64Array;
  /** The gradient in the shares' logarithms, which `pullBack` uses up. */
  readonly slopes: Float64Array;
  /** Its latents lie before this place. */
  readonly end: number;
  private readonly start: number;
  private readonly roughness: number;
  /** Of each level's own term in its latent. */
  private readonly growths: Float64Array;
  private readonly offsets: Float64Array;

  constructor(levels: number, start: number, roughness: number) {
    this.start = start;
    this.end = start + SHARED + levels;
    this.roughness = roughness;
    this.shares = new Float64Array(levels);
    this.slopes = new Float64Array(levels);
    this.growths = new Float64Array(levels);
    this.offsets = new Float64Array(levels).map((_, j) => Math.sqrt(j) - Math.sqrt(levels) / 2);
  }

  moveTo(latents: Float64Array) {
    const { shares, growths, offsets, start } = this;
    const slope = Math.sqrt(shares.length) * (SLOPE.mean + SLOPE.spread * latents[start]);
    const bend = BEND.mean + BEND.spread * latents[start + 1];
    for (let j = 0; j < shares.length; j++) {
      const rise = Math.exp(TAIL * latents[start + SHARED + j]);
      growths[j] = this.roughness * TAIL * (rise + 1 / rise);
      shares[j] = offsets[j] * (slope - bend * offsets[j]) + this.roughness * (rise - 1 / rise);
    }
    toShares(shares);
  }

  /** Adds to the gradient in the latents, and returns the sum of the slopes. */
  pullBack(gradient: Float64Array): number {
    const { slopes, growths, offsets, start } = this;
    const total = throughShares(this.shares, slopes);
    let bySlope = 0;
    let byBend = 0;
    for (let j = 0; j < slopes.length; j++) {
      bySlope += slopes[j] * offsets[j];
      byBend -= slopes[j] * offsets[j] * offsets[j];
      gradient[start + SHARED + j] += slopes[j] * growths[j];
    }
    gradient[start] += bySlope * SLOPE.spread * Math.sqrt(slopes.length);
    gradient[start + 1] += byBend * BEND.spread;
    return total;
  }
}
