import type { Random } from '../../../numerics/random.ts';
import type { Factor } from '../../../quantum/factor.ts';
import { isTainted } from './flaws.ts';
import { type Hierarchy, SIZE } from './hierarchy.ts';
import { parityFavour } from './parity.ts';
import { type Ridge, type Series, TRACE_SPREAD } from './series.ts';
import type { SeriesLikelihood } from './series-likelihood.ts';

export interface Chart {
  /** The latents, and then z, laid out like the factor. */
  position: Float64Array;
  /** Up to a constant. */
  logDensity(x: Float64Array, gradient?: Float64Array): number;
  pointAt(x: Float64Array): Series;
  /** The source's amplitudes, with re and im interleaved. */
  sourceAt(x: Float64Array): Float64Array;
  /** Rewrites x so that it has this source. */
  setSource(x: Float64Array, source: Float64Array): void;
  /** The logarithm of the volume that the source takes for each unit of its z. */
  logVolume(x: Float64Array): number;
}

/** The readings' grip on a column: this much for each reading that it explains, and never less than noise gives. */
const GRIP_PER_READING = 0.25;
const leastGripOf = (readings: number) => 1.25 * Math.sqrt(readings) + 100;

/** The spread of a grip's logarithm about its due. */
const GRIP_BLUR = 0.35;

/**
 * The posterior in coordinates z = A √(1/v + g), for an element of prior variance v that the readings grip with a
 * precision g. So z is about as wide whether the prior or the readings hold it, and no funnel opens as v shrinks.
 * A column's grip grows with its share, yet must stand still during a move: it is drawn near that value, as an
 * auxiliary variable whose density joins the posterior's.
 */
export class Atlas {
  private readonly hierarchy: Hierarchy;
  private readonly likelihood: SeriesLikelihood;
  private readonly perShare: number;
  private readonly leastGrip: number;
  private readonly scales: Float64Array;
  /** 1/(1 + gv): how far the prior, and not the readings, holds each element. */
  private readonly slack: Float64Array;
  private readonly factor: Factor;
  private readonly byFactor: Factor;

  constructor(hierarchy: Hierarchy, likelihood: SeriesLikelihood, readings: number) {
    this.hierarchy = hierarchy;
    this.likelihood = likelihood;
    this.perShare = GRIP_PER_READING * readings;
    this.leastGrip = leastGripOf(readings);
    this.scales = new Float64Array(hierarchy.levels * hierarchy.columns);
    this.slack = this.scales.slice();
    this.factor = new Float64Array(2 * this.scales.length);
    this.byFactor = this.factor.slice();
  }

  /** A chart of more columns than the point has gives the absent admixtures a fresh draw from their prior. */
  around({ latents, factor, outlook }: Series, columns: number, random: Random): Chart {
    const { ridge } = outlook;
    const { hierarchy, scales } = this;
    const { levels, length } = hierarchy;
    const given = factor.length / (2 * levels);
    const position = new Float64Array(length + 2 * levels * columns);
    position.set(latents);
    if (columns > given) for (let i = hierarchy.source.end; i < length; i++) position[i] = random.normal();
    hierarchy.moveTo(position);
    const grips: number[] = [];
    for (let k = 0; k < columns; k++) grips.push(this.gripOn(k) * Math.exp(GRIP_BLUR * random.normal()));
    this.rescale(position, grips, ridge);
    for (let j = 0, at = 0; j < levels; j++) {
      for (let c = 0; c < 2 * columns; c++, at++)
        position[length + at] =
          c < 2 * given ? factor[2 * given * j + c] / scales[at >> 1] : Math.SQRT1_2 * random.normal();
    }
    const placeOf = (i: number) => 2 * columns * (i >> 1) + (i & 1);
    return {
      position,
      logDensity: (x, gradient) => this.logDensity(x, grips, ridge, gradient),
      sourceAt: (x) => {
        this.rescale(x, grips, ridge);
        return new Float64Array(2 * levels).map((_, i) => this.factor[placeOf(i)]);
      },
      setSource: (x, source) => {
        this.rescale(x, grips, ridge);
        source.forEach((value, i) => (x[length + placeOf(i)] = value / scales[placeOf(i) >> 1]));
      },
      logVolume: (x) => {
        this.rescale(x, grips, ridge);
        let sum = 0;
        for (let j = 0; j < levels; j++) sum += 2 * Math.log(scales[j * columns]);
        return sum;
      },
      pointAt: (x) => {
        this.rescale(x, grips, ridge);
        const whole = this.factor.slice(0, x.length - length);
        const kept = isTainted(x) || columns === 1 ? whole : whole.filter((_, at) => at % (2 * columns) < 2);
        return { latents: x.slice(0, length), factor: kept, outlook };
      },
    };
  }

  private gripOn(column: number): number {
    return this.leastGrip + this.perShare * this.hierarchy.shares[column];
  }

  /** Writes A, and returns the log density of z given the latents. */
  private rescale(x: Float64Array, grips: number[], ridge: Ridge): number {
    const { hierarchy, scales, slack, factor } = this;
    const { levels, length, shares, strengths, envelopes } = hierarchy;
    hierarchy.moveTo(x);
    const size = Math.exp(x[SIZE]);
    const tilt = ridge.slope * (strengths[0] - strengths[1] - ridge.from);
    const fall = Math.exp(-tilt);
    let sourceGrip = grips[0] * Math.exp(tilt * ridge.pivot);
    let sum = 0;
    let product = 1;
    for (let j = 0, i = 0; j < levels; j++, sourceGrip *= fall) {
      for (let k = 0; k < grips.length; k++, i++) {
        const variance = size * shares[k] * envelopes[k].shares[j];
        const loose = (slack[i] = 1 / (1 + variance * (k ? grips[k] : sourceGrip)));
        const scale = (scales[i] = Math.sqrt(variance * loose));
        const re = x[length + 2 * i];
        const im = x[length + 2 * i + 1];
        factor[2 * i] = scale * re;
        factor[2 * i + 1] = scale * im;
        sum -= loose * (re * re + im * im);
        if ((product *= loose) > 1e-200) continue;
        sum += Math.log(product);
        product = 1;
      }
    }
    return sum + Math.log(product);
  }

  private logDensity(x: Float64Array, grips: number[], ridge: Ridge, gradient?: Float64Array): number {
    const { hierarchy, likelihood } = this;
    let value = this.rescale(x, grips, ridge) + hierarchy.logPrior(x);
    value += likelihood.weigh(
      this.factor,
      grips.length,
      hierarchy.strengths,
      gradient && this.byFactor,
      hierarchy.byStrength,
    );
    value += Math.log(parityFavour(this.factor, grips.length, hierarchy.levels, gradient && this.byFactor));
    const logTrace = Math.log(likelihood.trace);
    value -= (logTrace * logTrace) / (2 * TRACE_SPREAD ** 2);
    for (let k = 0; k < grips.length; k++) {
      const due = this.gripOn(k);
      const misfit = Math.log(due / grips[k]) / GRIP_BLUR;
      value -= (misfit * misfit) / 2;
      hierarchy.slopes[k] = (misfit * (this.leastGrip / due - 1)) / GRIP_BLUR;
    }
    if (gradient)
      this.pullBack(
        x,
        grips.length,
        ridge,
        (-2 * logTrace) / (TRACE_SPREAD ** 2 * likelihood.trace),
        gradient,
      );
    return value;
  }

  /** `pull` times A is the gradient of the trace's own density. */
  private pullBack(x: Float64Array, columns: number, ridge: Ridge, pull: number, gradient: Float64Array) {
    const { hierarchy, scales, slack, factor, byFactor } = this;
    const { levels, length, slopes, byStrength, envelopes } = hierarchy;
    for (const envelope of envelopes) envelope.slopes.fill(0);
    let byTilt = 0;
    for (let j = 0, i = 0; j < levels; j++) {
      for (let k = 0; k < columns; k++, i++) {
        const at = length + 2 * i;
        const re = x[at];
        const im = x[at + 1];
        const loose = slack[i];
        const byRe = scales[i] * (byFactor[2 * i] + pull * factor[2 * i]);
        const byIm = scales[i] * (byFactor[2 * i + 1] + pull * factor[2 * i + 1]);
        gradient[at] = byRe - 2 * loose * re;
        gradient[at + 1] = byIm - 2 * loose * im;
        // These are slopes in the logarithms of the squared scale and of the variance.
        const byScale = (byRe * re + byIm * im) / 2;
        const byVariance = loose * byScale + (1 - loose) * (loose * (re * re + im * im) - 1);
        slopes[k] += byVariance;
        envelopes[k].slopes[j] += byVariance;
        if (!k) byTilt += (ridge.pivot - j) * (byVariance - byScale);
      }
    }
    byStrength[0] += ridge.slope * byTilt;
    byStrength[1] -= ridge.slope * byTilt;
    hierarchy.pullBack(x, gradient);
  }
}
