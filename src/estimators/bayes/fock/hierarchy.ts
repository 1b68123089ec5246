import { IMPERFECTIONS } from '../strengths.ts';
import { ADMIXTURE, amountOf, FLAW_COUNT, flawGradient, growthOf, logFlawPrior, STRAY } from './flaws.ts';

/** Each further admixture's weight is exp(−depth) times the last one's, for a log-normal depth. */
const DEPTH = { median: 1, spread: 2 };

/**
 * An envelope is a parabola in √(j + this). In √j it could not follow a Poisson law down to level 0, and the prior
 * would take a cat with faint fringes for an odd one, whose level 0 is empty.
 */
export const LEVEL_OFFSET = 1.5;

/** Of that parabola, about the middle of its range. The slope's unit is √levels. */
const SLOPE = { mean: -0.5, spread: 1.2 };
const BEND = { mean: 1, spread: 1.5 };

/**
 * The more levels there are, the less likely each is to be empty: a prior that expects many gaps takes every cat with
 * faint fringes for an even or an odd one, whatever its phase.
 */
const roughnessOn = (levels: number, most: number) => Math.min(Math.max((4 / levels) ** 3, 0.01), most);

/** A level's own term is 2 × roughness × sinh(TAIL × its latent). */
export const TAIL = 1.6;

/** Stray light may well lie on a single level, however many there are. */
const STRAY_ROUGHNESS = 0.3;

/** On fewer levels the admixtures stand in for stray light at little cost. */
const FEWEST_STRAY_LEVELS = 6;

/** Even an absent column has this share, which keeps its numbers in range. */
const LEAST_SHARE = 1e-12;

/** A's first column is the source, and its second the stray light. The admixtures, which share an envelope, follow. */
export const [STRAY_COLUMN, FIRST_ADMIXTURE, ENVELOPES] = [1, 2, 3];

/**
 * The latents are: the flaws'; the logarithm of A's overall variance, whose prior is flat; each envelope's slope and
 * bend; the depths; and, past these shared ones, a line for each envelope with one for each level.
 */
export const SIZE = FLAW_COUNT;
export const FIRST_SLOPE = SIZE + 1;
const FIRST_DEPTH = FIRST_SLOPE + 2 * ENVELOPES;

/**
 * From latents, independent and standard normal past the size, to the imperfections and to the variances of A's
 * elements: the overall size, times the column's share, times the level's share in that column's envelope. The
 * logarithm of that last share is a parabola, which holds the thermal and nearly the Poisson laws, plus a
 * heavy-tailed term of the level's own, which lets it be empty or stand alone. series-chart.as.ts works it out.
 */
export class Hierarchy {
  readonly levels: number;
  /** The levels, rounded up to whole vectors. The latents and z past the levels have no effect. */
  readonly line: number;
  /** The most that A has. */
  readonly columns: number;
  /** Those that may be present. */
  readonly flaws: number[];
  /** How many latents are shared between the levels, and how many there are in all. */
  readonly shared: number;
  readonly length: number;
  /** Where each level lies on the envelopes' parabolas. */
  readonly abscissae: number[];
  readonly roughness: number[];
  /** An envelope's slope grows by this much for each unit of its latent. */
  readonly slopeUnit: number;
  readonly strengths = new Float64Array(IMPERFECTIONS);
  readonly shares: Float64Array;
  /** Each envelope's slope and bend. */
  readonly parabolas = new Float64Array(2 * ENVELOPES);
  /** Gradients in those three, the second in the logarithms, for `pullBack`. */
  readonly byStrength = new Float64Array(IMPERFECTIONS);
  readonly byShare: Float64Array;
  readonly byParabola = new Float64Array(2 * ENVELOPES);
  private readonly depths: Float64Array;

  constructor(levels: number, kets: number, imperfect: boolean) {
    this.levels = levels;
    this.line = 4 * Math.ceil(levels / 4);
    this.columns = kets > 1 ? kets + 1 : 1;
    const stray = imperfect && kets > 1 && levels >= FEWEST_STRAY_LEVELS;
    this.flaws = [...Array(FLAW_COUNT).keys()].filter((flaw) =>
      flaw === STRAY ? stray : flaw === ADMIXTURE ? kets > 1 : imperfect,
    );
    this.shared = FIRST_DEPTH + Math.max(kets - 2, 0);
    this.length = this.shared + ENVELOPES * this.line;
    const middle = (Math.sqrt(LEVEL_OFFSET) + Math.sqrt(levels - 1 + LEVEL_OFFSET)) / 2;
    this.abscissae = Array.from({ length: levels }, (_, j) => Math.sqrt(j + LEVEL_OFFSET) - middle);
    this.roughness = [roughnessOn(levels, 1), STRAY_ROUGHNESS, roughnessOn(levels, 0.15)];
    this.slopeUnit = SLOPE.spread * Math.sqrt(levels);
    this.shares = new Float64Array(this.columns);
    this.byShare = this.shares.slice();
    this.depths = this.shares.slice();
  }

  /** How many of A's columns reach to the last that is present. */
  columnsAt(latents: Float64Array): number {
    return latents[ADMIXTURE] ? this.columns : latents[STRAY] ? FIRST_ADMIXTURE : 1;
  }

  /** The places of the latents that bear on nothing while their flaw is absent. */
  idleAt(latents: Float64Array): [from: number, to: number][] {
    const ofEnvelope = (which: number): [number, number][] => [
      [FIRST_SLOPE + 2 * which, which === STRAY_COLUMN ? FIRST_SLOPE + 2 * which + 2 : this.shared],
      [this.shared + which * this.line, this.shared + (which + 1) * this.line],
    ];
    return [
      ...(latents[STRAY] ? [] : ofEnvelope(STRAY_COLUMN)),
      ...(latents[ADMIXTURE] ? [] : ofEnvelope(FIRST_ADMIXTURE)),
    ];
  }

  /** Latents with no flaw, every envelope flat and the admixtures nearly equal, but for these terms of the source's levels. */
  flat(terms: number[]): Float64Array {
    const latents = new Float64Array(this.length).fill(-0.8, FIRST_DEPTH, this.shared);
    for (let i = FIRST_SLOPE; i < FIRST_DEPTH; i += 2)
      latents.set([-SLOPE.mean / SLOPE.spread, -BEND.mean / BEND.spread], i);
    terms.forEach(
      (term, j) => (latents[this.shared + j] = Math.asinh(term / (2 * this.roughness[0])) / TAIL),
    );
    return latents;
  }

  /** Reads the shared latents. */
  moveTo(latents: Float64Array) {
    const { shares, depths, strengths, parabolas, columns } = this;
    for (let i = 0; i < IMPERFECTIONS; i++) strengths[i] = amountOf(i, latents);
    for (let i = 0; i < parabolas.length; i += 2) {
      parabolas[i] = this.slopeUnit * (SLOPE.mean / SLOPE.spread + latents[FIRST_SLOPE + i]);
      parabolas[i + 1] = BEND.mean + BEND.spread * latents[FIRST_SLOPE + i + 1];
    }
    let total = (shares[0] = 1);
    for (let k = STRAY_COLUMN; k < columns; k++) {
      if (k <= FIRST_ADMIXTURE) shares[k] = amountOf(k === STRAY_COLUMN ? STRAY : ADMIXTURE, latents);
      else if (!latents[ADMIXTURE]) shares[k] = 0;
      else {
        depths[k] = DEPTH.median * Math.exp(DEPTH.spread * latents[FIRST_DEPTH + k - FIRST_ADMIXTURE - 1]);
        shares[k] = shares[k - 1] * Math.exp(-depths[k]);
      }
      total += shares[k];
    }
    for (let k = 0; k < columns; k++) shares[k] = shares[k] / total + LEAST_SHARE;
  }

  /** Of the shared latents, up to a constant. */
  logPrior(latents: Float64Array): number {
    let squares = 0;
    for (let i = FIRST_SLOPE; i < this.shared; i++) squares += latents[i] * latents[i];
    return logFlawPrior(this.flaws, latents) - squares / 2;
  }

  /** Writes the gradient of that log prior, plus that of the function whose slopes have been left here. */
  pullBack(latents: Float64Array, gradient: Float64Array) {
    const { shares, byShare, depths, byStrength, byParabola } = this;
    const columns = this.columnsAt(latents);
    flawGradient(this.flaws, latents, gradient);
    for (let i = FIRST_SLOPE; i < this.shared; i++) gradient[i] = -latents[i];
    for (let i = 0; i < IMPERFECTIONS; i++) gradient[i] += growthOf(i, latents) * byStrength[i];
    for (let i = 0; i < 2 * Math.min(columns, ENVELOPES); i += 2) {
      gradient[FIRST_SLOPE + i] += this.slopeUnit * byParabola[i];
      gradient[FIRST_SLOPE + i + 1] += BEND.spread * byParabola[i + 1];
    }
    let total = 0;
    for (let k = 0; k < columns; k++) total += byShare[k];
    if (latents[STRAY])
      gradient[STRAY] += (2 * (byShare[STRAY_COLUMN] - total * shares[STRAY_COLUMN])) / latents[STRAY];
    for (let k = columns - 1, later = 0; k >= FIRST_ADMIXTURE; k--) {
      later += byShare[k] - total * shares[k];
      if (k === FIRST_ADMIXTURE) gradient[ADMIXTURE] += (2 * later) / latents[ADMIXTURE];
      else gradient[FIRST_DEPTH + k - FIRST_ADMIXTURE - 1] -= later * depths[k] * DEPTH.spread;
    }
  }
}
