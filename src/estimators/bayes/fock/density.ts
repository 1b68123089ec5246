import type { Cells } from '../../../measurement/cells.ts';
import { memoryHolding, residentKernels } from '../../../numerics/simd/resident.ts';
import {
  parityFavour,
  parityFavourSlope,
  THERMAL_POWER,
  THERMAL_SHARPNESS,
  thermalFavour,
} from './favour.ts';
import { amountOf, GAIN, JITTER, LOSS } from './flaws.ts';
import {
  ENVELOPES,
  FIRST_ADMIXTURE,
  FIRST_SLOPE,
  type Hierarchy,
  LEVEL_OFFSET,
  SIZE,
  TAIL,
} from './hierarchy.ts';
import { COLUMN_RECORD, ENVELOPE_RECORD, imageOf, LAYOUT } from './image.ts';
import type { Ridge } from './outlook.ts';

/** Of log tr AA†, which no state depends on. */
export const TRACE_SPREAD = 0.1;

/** What stands still during a move. */
export interface Frame {
  /** One for each column of the position. */
  grips: number[];
  /** The spread of a grip's logarithm about its due. */
  blur: number;
  ridge: Ridge;
}

/** The places of series-layout.as.ts's results. */
const [TRACE, SOURCE_WEIGHT, SOURCE_PARITY, BY_STRENGTH, BY_TILT] = [0, 1, 2, 3, 6];

/** The readings' grip on a column: this much for each reading that it explains, and never less than noise gives. */
const GRIP_PER_READING = 0.25;
const leastGripOf = (readings: number) => 10 * Math.sqrt(readings) + 20;

/** An admixture gets this share of the least grip: its loosely held elements set the chain's pace. */
const ADMIXTURE_GRIP = 0.45;

/**
 * The posterior's density in coordinates z = A √(1/v + g), for an element of prior variance v that the readings grip
 * with a precision g. So z is about as wide whether the prior or the readings hold it, and no funnel opens as v
 * shrinks. The latents come first, then z. The kernels work in single precision. Counts its own work.
 */
export class SeriesDensity {
  work = 0;
  /** The shared latents, as of the last call. Along the ridge they differ from the position's. */
  readonly latents: Float64Array;
  readonly hierarchy: Hierarchy;
  private readonly memory: ReturnType<typeof imageOf>;
  private readonly perShare: number;
  private readonly leastGrips: number[];
  /** Where a whole position goes in the heap. The kernels skip its shared latents. */
  private readonly doublesStart: number;
  private heap?: Float64Array;
  private singles: Float32Array = new Float32Array(0);

  constructor(cells: Cells, hierarchy: Hierarchy) {
    this.hierarchy = hierarchy;
    this.memory = imageOf(cells, hierarchy);
    this.doublesStart = this.memory.at.doubles / 2 - hierarchy.shared;
    this.latents = new Float64Array(hierarchy.shared);
    this.perShare = GRIP_PER_READING * cells.total;
    this.leastGrips = Array.from(
      { length: hierarchy.columns },
      (_, k) => (k < FIRST_ADMIXTURE ? 1 : ADMIXTURE_GRIP) * leastGripOf(cells.total),
    );
  }

  /** The grip that a column is due where the hierarchy stands. */
  gripOn(column: number): number {
    return this.leastGrips[column] + this.perShare * this.hierarchy.shares[column];
  }

  /** How far the ridge moves the latent of the source's slope from its coordinate. */
  shear(x: Float64Array, ridge: Ridge): number {
    return this.shearPerTilt(ridge) * tiltOf(x, ridge);
  }

  /** A/z for each element, column by column. It lasts until the next call. */
  scalesAt(x: Float64Array, frame: Frame): Float32Array {
    this.scale(x, frame, false);
    return this.singles.subarray(this.memory.at.scales);
  }

  /** 1/(1 + vg) for one of A's elements, as of the last call. */
  slackOf(element: number): number {
    return this.singles[this.memory.at.slack + element];
  }

  /** The log density up to a constant, if `valued`. A `gradient` needs a position that ends with the last column present. */
  at(x: Float64Array, frame: Frame, valued: boolean, gradient?: Float64Array): number {
    const { hierarchy, latents, memory } = this;
    const { strengths, levels } = hierarchy;
    let value = this.scale(x, frame, valued);
    const columns = hierarchy.columnsAt(latents);
    const [loss, gain] = [strengths[LOSS], strengths[GAIN]];
    value += residentKernels.weighSeries(
      4 * LAYOUT,
      columns,
      loss,
      -Math.expm1(-loss),
      gain,
      -Math.expm1(-gain),
      Math.exp(-strengths[JITTER] / 2),
      valued,
      gradient !== undefined,
    );
    this.work += memory.cost + levels * levels * (columns + levels / 8) + 1500;
    const { singles } = this;
    const { results } = memory.at;
    const logTrace = Math.log(singles[results + TRACE]);
    if (gradient) this.pullBack(frame, logTrace, gradient);
    if (!valued) return NaN;
    for (let k = 0; k < frame.grips.length; k++) value -= this.misfit(frame, k) ** 2 / 2;
    const favour = parityFavour(singles[results + SOURCE_PARITY]) + thermalFavour(gain, this.vacuum);
    value += hierarchy.logPrior(latents) + Math.log(favour);
    return value - (logTrace * logTrace) / (2 * TRACE_SPREAD ** 2);
  }

  /** The share of A's weight on the source's level 0, as of the last call. */
  private get vacuum(): number {
    const { singles } = this;
    const { at, pitch } = this.memory;
    return (singles[at.kets] ** 2 + singles[at.kets + pitch] ** 2) / singles[at.results + TRACE];
  }

  private misfit({ grips, blur }: Frame, column: number): number {
    return Math.log(this.gripOn(column) / grips[column]) / blur;
  }

  /** The envelope is not linear in j, and takes the ridge's tilt at the pivot. */
  private shearPerTilt({ pivot }: Ridge): number {
    return (2 * Math.sqrt(pivot + LEVEL_OFFSET)) / this.hierarchy.slopeUnit;
  }

  /** Hands the position to the kernels. Returns the log density of z and of the levels' latents, if `valued`. */
  private scale(x: Float64Array, { grips, ridge }: Frame, valued: boolean): number {
    const { hierarchy, latents } = this;
    const { shares, parabolas, roughness } = hierarchy;
    const { image, at } = this.memory;
    const heap = memoryHolding(image, image.length);
    if (heap !== this.heap) [this.heap, this.singles] = [heap, new Float32Array(heap.buffer)];
    const { singles } = this;
    const tilt = tiltOf(x, ridge);
    for (let i = 0; i < latents.length; i++) latents[i] = x[i];
    latents[FIRST_SLOPE] += this.shearPerTilt(ridge) * tilt;
    hierarchy.moveTo(latents);
    heap.set(x, this.doublesStart);
    for (let i = 0, to = at.envelopes; i < ENVELOPES; i++, to += ENVELOPE_RECORD) {
      singles[to] = parabolas[2 * i];
      singles[to + 1] = parabolas[2 * i + 1];
      singles[to + 2] = roughness[i];
      singles[to + 3] = TAIL;
    }
    const size = Math.exp(x[SIZE]);
    for (let k = 0, to = at.columns; k < grips.length; k++, to += COLUMN_RECORD) {
      singles[to] = size * shares[k];
      singles[to + 1] = grips[k];
    }
    // About the pivot halfway along, the tilt keeps the source's norm.
    const pivot = ridge.pivot + (ridge.variance * tilt) / 2;
    return residentKernels.scaleSeries(4 * LAYOUT, grips.length, tilt, pivot, valued);
  }

  private pullBack(frame: Frame, logTrace: number, gradient: Float64Array) {
    const { hierarchy, singles, latents } = this;
    const { byShare, byParabola, byStrength } = hierarchy;
    const { at, pitch } = this.memory;
    const { grips, blur, ridge } = frame;
    const parity = singles[at.results + SOURCE_PARITY];
    const trace = singles[at.results + TRACE];
    const gain = hierarchy.strengths[GAIN];
    const { vacuum } = this;
    const thermal = thermalFavour(gain, vacuum);
    const favour = parityFavour(parity) + thermal;
    const byParity = (2 * parityFavourSlope(parity)) / (favour * singles[at.results + SOURCE_WEIGHT]);
    const onVacuum = (2 * THERMAL_SHARPNESS * thermal) / (favour * trace);
    singles[at.byKet] += onVacuum * singles[at.kets];
    singles[at.byKet + pitch] += onVacuum * singles[at.kets + pitch];
    residentKernels.pullSeries(
      4 * LAYOUT,
      grips.length,
      ridge.pivot + ridge.variance * tiltOf(latents, ridge),
      (-2 * logTrace) / (TRACE_SPREAD ** 2 * trace) - onVacuum * vacuum,
      byParity * (1 - parity),
      byParity * (-1 - parity),
    );
    gradient.set(this.heap!.subarray(this.doublesStart, this.doublesStart + gradient.length));
    let bySize = 0;
    for (let k = 0, from = at.columns + 2; k < grips.length; k++, from += COLUMN_RECORD) {
      bySize += singles[from];
      byShare[k] = singles[from] + (this.misfit(frame, k) * (this.leastGrips[k] / this.gripOn(k) - 1)) / blur;
    }
    for (let i = 0; i < byParabola.length; i++)
      byParabola[i] = singles[at.envelopes + (i >> 1) * ENVELOPE_RECORD + 4 + (i & 1)];
    const bySlope = hierarchy.slopeUnit * byParabola[0] - latents[FIRST_SLOPE];
    const alongRidge = ridge.slope * (singles[at.results + BY_TILT] + this.shearPerTilt(ridge) * bySlope);
    byStrength[LOSS] = singles[at.results + BY_STRENGTH + LOSS] + alongRidge;
    byStrength[GAIN] = singles[at.results + BY_STRENGTH + GAIN] - alongRidge;
    if (thermal) byStrength[GAIN] += (THERMAL_POWER * thermal) / (favour * Math.expm1(gain));
    byStrength[JITTER] = singles[at.results + BY_STRENGTH + JITTER];
    hierarchy.pullBack(latents, gradient);
    gradient[SIZE] = bySize;
  }
}

const tiltOf = (x: Float64Array, { slope, from }: Ridge) =>
  slope * (amountOf(LOSS, x) - amountOf(GAIN, x) - from);
