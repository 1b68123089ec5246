import { IMPERFECTIONS } from '../strengths.ts';
import { Envelope } from './envelope.ts';
import {
  ADMIXTURE,
  amountOf,
  FLAW_COUNT,
  flawGradient,
  growthOf,
  isTainted,
  logFlawPrior,
  STRAY,
} from './flaws.ts';
import { throughShares, toShares } from './shares.ts';

/** Each further admixture's weight is exp(−depth) times the last one's, for a log-normal depth. */
const DEPTH = { median: 1.5, spread: 1.3 };

/**
 * The more levels there are, the less likely each is to be empty: a prior that expects many gaps takes every cat with
 * faint fringes for an even or an odd one, whatever its phase.
 */
const roughnessOn = (levels: number, most: number) => Math.min(Math.max((4 / levels) ** 3, 0.01), most);

/** Stray light may well lie on a single level, however many there are. */
const STRAY_ROUGHNESS = 0.3;

/** On fewer levels the admixtures stand in for stray light at little cost. */
const FEWEST_STRAY_LEVELS = 6;

/** The flaws' latents come first, then the logarithm of A's overall variance, whose prior is flat. */
export const SIZE = FLAW_COUNT;

/**
 * From latents, independent and standard normal past the size, to the imperfections and to the variance of each element of A: the
 * overall size, times its column's share, times its level's share in that column's envelope.
 */
export class Hierarchy {
  readonly levels: number;
  readonly columns: number;
  /** The columns before this are kets. Any other is stray light. */
  readonly kets: number;
  /** Those that may be present. */
  readonly flaws: number[];
  /** How many latents there are. Those past the source's are of what is mixed in. */
  readonly length: number;
  readonly strengths = new Float64Array(IMPERFECTIONS);
  readonly shares: Float64Array;
  readonly source: Envelope;
  /** One for each column. */
  readonly envelopes: Envelope[];
  /** Gradients in the strengths and in the shares' logarithms, which `pullBack` uses up. */
  readonly byStrength = new Float64Array(IMPERFECTIONS);
  readonly slopes: Float64Array;
  private readonly mixedIn: Envelope[];
  private readonly firstDepth: number;
  private readonly depths: Float64Array;

  constructor(levels: number, kets: number, imperfect: boolean) {
    const columns = imperfect && kets > 1 && levels >= FEWEST_STRAY_LEVELS ? kets + 1 : kets;
    this.kets = kets;
    this.levels = levels;
    this.columns = columns;
    this.flaws = [...Array(FLAW_COUNT).keys()].filter((flaw) =>
      flaw === STRAY ? columns > kets : flaw === ADMIXTURE ? kets > 1 : imperfect,
    );
    this.shares = new Float64Array(columns);
    this.slopes = new Float64Array(columns);
    this.depths = new Float64Array(columns);
    this.source = new Envelope(levels, SIZE + 1, roughnessOn(levels, 1));
    const admixtures = new Envelope(levels, this.source.end, roughnessOn(levels, 0.15));
    const stray = columns > kets ? [new Envelope(levels, admixtures.end, STRAY_ROUGHNESS)] : [];
    this.mixedIn = [admixtures, ...stray];
    this.envelopes = [this.source, ...Array<Envelope>(kets - 1).fill(admixtures), ...stray];
    this.firstDepth = this.mixedIn.at(-1)!.end;
    this.length = this.firstDepth + Math.max(kets - 2, 0);
  }

  /** Reads the first `length` numbers. */
  moveTo(latents: Float64Array) {
    const { shares, depths, strengths, mixedIn, firstDepth } = this;
    for (let i = 0; i < IMPERFECTIONS; i++) strengths[i] = amountOf(i, latents);
    this.source.moveTo(latents);
    if (!isTainted(latents)) {
      shares.fill(0)[0] = 1;
      return;
    }
    for (const envelope of mixedIn) envelope.moveTo(latents);
    shares[0] = 0;
    shares[1] = Math.log(amountOf(ADMIXTURE, latents));
    for (let k = 2; k < this.kets; k++)
      shares[k] =
        shares[k - 1] - (depths[k] = DEPTH.median * Math.exp(DEPTH.spread * latents[firstDepth + k - 2]));
    shares.fill(Math.log(amountOf(STRAY, latents)), this.kets);
    toShares(shares);
  }

  /** As a share of the overall size. */
  variance(level: number, column: number): number {
    return this.shares[column] * this.envelopes[column].shares[level];
  }

  /** Up to a constant. */
  logPrior(latents: Float64Array): number {
    let squares = 0;
    for (let i = SIZE + 1; i < this.length; i++) squares += latents[i] * latents[i];
    return logFlawPrior(this.flaws, latents) - squares / 2;
  }

  /** Writes the gradient of the log prior, plus that of the function whose slopes have been left here. */
  pullBack(latents: Float64Array, gradient: Float64Array) {
    const { slopes, depths, byStrength, source, mixedIn, firstDepth } = this;
    flawGradient(this.flaws, latents, gradient);
    for (let i = SIZE + 1; i < this.length; i++) gradient[i] = -latents[i];
    for (let i = 0; i < IMPERFECTIONS; i++) gradient[i] += growthOf(i, latents) * byStrength[i];
    gradient[SIZE] = source.pullBack(gradient);
    if (!isTainted(latents)) return;
    for (const envelope of mixedIn) gradient[SIZE] += envelope.pullBack(gradient);
    throughShares(this.shares, slopes);
    if (latents[STRAY]) gradient[STRAY] += (2 * slopes[this.kets]) / latents[STRAY];
    if (!latents[ADMIXTURE]) return;
    for (let k = this.kets - 1, later = 0; k > 0; k--) {
      later += slopes[k];
      if (k > 1) gradient[firstDepth + k - 2] -= later * depths[k] * DEPTH.spread;
      else gradient[ADMIXTURE] += (2 * later) / latents[ADMIXTURE];
    }
  }
}
