import type { Random } from '../../../numerics/random.ts';
import { transient } from '../../../numerics/transient.ts';
import type { Frame, SeriesDensity } from './density.ts';
import { ADMIXTURE, STRAY } from './flaws.ts';
import { FIRST_SLOPE, type Hierarchy, STRAY_COLUMN } from './hierarchy.ts';
import type { Outlook } from './outlook.ts';
import type { Series } from './series.ts';

/** The spread of a grip's logarithm about its due. */
const GRIP_BLUR = 0.2;

/** A position, and the log of its Metropolis–Hastings ratio without the two densities. */
export interface Proposal {
  position: Float64Array;
  logRatio: number;
  /** At that position, if it is known already. */
  logDensity?: number;
}

/** The coordinates of density.ts, for one move. */
export class Chart {
  readonly hierarchy: Hierarchy;
  readonly outlook: Outlook;
  private readonly density: SeriesDensity;
  private readonly frame: Frame;

  constructor(density: SeriesDensity, outlook: Outlook, grips: number[], blur = Infinity) {
    this.density = density;
    this.hierarchy = density.hierarchy;
    this.outlook = outlook;
    this.frame = { grips, blur, ridge: outlook.ridge };
  }

  /**
   * A column's grip grows with its share, yet must stand still during a move: it is drawn near that value, as an
   * auxiliary variable whose density joins the posterior's.
   */
  static around(density: SeriesDensity, { latents, outlook }: Series, columns: number, random: Random) {
    density.hierarchy.moveTo(latents);
    const grips = [];
    for (let k = 0; k < columns; k++) grips.push(density.gripOn(k) * Math.exp(GRIP_BLUR * random.normal()));
    return new Chart(density, outlook, grips, GRIP_BLUR);
  }

  /** Up to a constant. */
  logDensity(x: Float64Array): number {
    return this.density.at(x, this.frame, true);
  }

  /** Writes the gradient. It costs less if not `valued`, and then returns no log density. */
  weigh(x: Float64Array, gradient: Float64Array, valued = true): number {
    return this.density.at(x, this.frame, valued, gradient);
  }

  /** The z of columns that the point lacks is left at 0. */
  positionOf({ latents, factor }: Series): Float64Array {
    const x = transient(latents.length + 2 * this.hierarchy.line * this.frame.grips.length);
    x.set(latents);
    x[FIRST_SLOPE] -= this.density.shear(x, this.frame.ridge);
    this.setFactor(x, factor);
    return x;
  }

  /** Gives all that belongs to an absent flaw a fresh draw from its prior. */
  refresh(x: Float64Array, random: Random) {
    const { length, line } = this.hierarchy;
    for (const [from, to] of this.hierarchy.idleAt(x)) for (let i = from; i < to; i++) x[i] = random.normal();
    for (let k = STRAY_COLUMN; k < this.frame.grips.length; k++) {
      if (x[k === STRAY_COLUMN ? STRAY : ADMIXTURE]) continue;
      for (let i = length + 2 * line * k; i < length + 2 * line * (k + 1); i++)
        x[i] = Math.SQRT1_2 * random.normal();
    }
  }

  pointAt(x: Float64Array): Series {
    const factor = this.factorAt(x, this.hierarchy.columnsAt(x));
    const latents = x.slice(0, this.hierarchy.length);
    latents[FIRST_SLOPE] = this.density.latents[FIRST_SLOPE];
    return { latents, factor, outlook: this.outlook };
  }

  /** A's first columns. What lies past the levels keeps its z. */
  factorAt(x: Float64Array, columns: number): Float64Array {
    const { length, line } = this.hierarchy;
    const scales = this.density.scalesAt(x, this.frame);
    const factor = x.slice(length, length + 2 * line * columns);
    for (let i = 0; i < factor.length; i++) factor[i] *= scales[i >> 1] || 1;
    return factor;
  }

  /** Rewrites x so that A holds these numbers, from its element `first` on. */
  setFactor(x: Float64Array, factor: Float64Array, first = 0) {
    const start = this.hierarchy.length + 2 * first;
    const scales = this.density.scalesAt(x, this.frame);
    for (let i = 0; i < factor.length; i++) x[start + i] = factor[i] / (scales[first + (i >> 1)] || 1);
  }

  /** For each level of the source: A/z, and the factor by which z would grow under this other grip. */
  regripped(x: Float64Array, grip: number) {
    const [scales, ratios]: number[][] = [[], []];
    const all = this.density.scalesAt(x, this.frame);
    for (let j = 0; j < this.hierarchy.levels; j++) {
      scales.push(all[j]);
      ratios.push(Math.sqrt(this.density.slackOf(j) + grip * all[j] * all[j]));
    }
    return { scales, ratios };
  }

  /** The logarithm of the volume that a run of A's elements takes for each unit of their z. */
  logVolume(x: Float64Array, first: number, count: number): number {
    const scales = this.density.scalesAt(x, this.frame);
    let sum = 0;
    for (let i = first; i < first + count; i++) sum += 2 * Math.log(scales[i]);
    return sum;
  }
}
