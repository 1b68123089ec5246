// From the coordinates of estimators/bayes/fock/chart.ts to the Fock series' kets, and the gradient back. A position
// is a line of latents for each envelope, and then each column's z, with re and im interleaved.
import { Layout, Results } from './series-layout.as';
import {
  all,
  evens,
  exponential,
  logarithm,
  minus,
  minusTimes,
  odds,
  over,
  plus,
  plusTimes,
  times,
  total,
} from './singles.as';

@unmanaged
class Envelope {
  slope: f32;
  bend: f32;
  roughness: f32;
  tail: f32;
  bySlope: f32;
  byBend: f32;
}

@unmanaged
class Column {
  variance: f32;
  grip: f32;
  /** In the variance's logarithm. */
  byVariance: f32;
}

/** Of the source, the stray light and the admixtures. */
const ENVELOPES: usize = 3;

const LEAST_SHARE: f32 = 1e-12;

function envelopeOf(at: Layout, which: usize): Envelope {
  return changetype<Envelope>(at.envelopes + which * offsetof<Envelope>());
}

function columnOf(at: Layout, which: usize): Column {
  return changetype<Column>(at.columns + which * offsetof<Column>());
}

function writeShares(at: Layout, which: usize): void {
  const envelope = envelopeOf(at, which);
  const line = at.line;
  const start = which * line;
  const shares = at.shares + start;
  const roughness = all(envelope.roughness);
  let largest = all(-Infinity);
  for (let j: usize = 0; j < line; j += 16) {
    const stretched = times(all(envelope.tail), v128.load(at.position + start + j));
    const rise = inline.always(exponential(stretched));
    const fall = over(all(1), rise);
    const offset = v128.load(at.offsets + j);
    const smooth = times(offset, minusTimes(all(envelope.slope), all(envelope.bend), offset));
    const real = f32x4.gt(v128.load(at.ones + j), all(0));
    const height = v128.bitselect(plusTimes(smooth, roughness, minus(rise, fall)), all(-Infinity), real);
    v128.store(at.growths + start + j, times(times(roughness, all(envelope.tail)), plus(rise, fall)));
    v128.store(shares + j, height);
    largest = f32x4.pmax(largest, height);
  }
  largest = f32x4.pmax(largest, v128.shuffle<f32>(largest, largest, 2, 3, 0, 1));
  largest = f32x4.pmax(largest, v128.shuffle<f32>(largest, largest, 1, 0, 3, 2));
  let sum = all(0);
  for (let j: usize = 0; j < line; j += 16) {
    const weight = inline.always(exponential(minus(v128.load(shares + j), largest)));
    v128.store(shares + j, weight);
    sum = plus(sum, weight);
  }
  const scale = all(1 / total(sum));
  for (let j: usize = 0; j < line; j += 16) {
    const share = plusTimes(all(LEAST_SHARE), scale, v128.load(shares + j));
    v128.store(shares + j, times(share, v128.load(at.ones + j)));
  }
}

/**
 * Writes the kets and their scales. The source's grip on level j is multiplied by exp(tilt × (pivot − j)). If
 * `valued`, returns the position's log density.
 */
export function scaleSeries(at: Layout, columns: usize, tilt: f32, pivot: f32, valued: bool): f32 {
  const line = at.line;
  const results = changetype<Results>(at.results);
  for (let j: usize = 0, end = (ENVELOPES + 2 * columns) * line; j < end; j += 8)
    v128.store64_lane(at.position + j, f32x4.demote_f64x2_zero(v128.load(at.doubles + 2 * j)), 0);
  for (let which: usize = 0; which < min(columns, ENVELOPES); which++) writeShares(at, which);
  let value = all(0);
  for (let j: usize = 0; valued && j < ENVELOPES * line; j += 16)
    value = minusTimes(value, v128.load(at.position + j), times(all(0.5), v128.load(at.position + j)));
  let weights = all(0);
  for (let k: usize = 0, z = at.position + ENVELOPES * line; k < columns; k++) {
    const column = columnOf(at, k);
    const shares = at.shares + min(k, ENVELOPES - 1) * line;
    const ket = at.kets + 2 * k * at.pitch;
    for (let j: usize = 0; j < line; j += 16, z += 32) {
      const variance = times(all(column.variance), v128.load(shares + j));
      let grip = all(column.grip);
      if (!k) grip = times(grip, exponential(times(all(tilt), minus(all(pivot), v128.load(at.numbers + j)))));
      const slack = over(all(1), plusTimes(all(1), variance, grip));
      const squaredScale = times(variance, slack);
      const scale = f32x4.sqrt(squaredScale);
      const re = evens(v128.load(z), v128.load(z, 16));
      const im = odds(v128.load(z), v128.load(z, 16));
      const square = plusTimes(times(re, re), im, im);
      v128.store(at.slack + k * line + j, slack);
      v128.store(at.scales + k * line + j, scale);
      v128.store(ket + j, times(scale, re));
      v128.store(ket + at.pitch + j, times(scale, im));
      weights = plusTimes(weights, squaredScale, square);
      if (valued) value = plus(value, minusTimes(logarithm(slack, all(1)), slack, square));
    }
    if (k) continue;
    results.sourceWeight = total(weights);
    results.sourceParity = total(times(weights, f32x4(1, -1, 1, -1))) / results.sourceWeight;
  }
  results.trace = total(weights);
  return total(value);
}

/**
 * Writes the gradient of that density plus the likelihood's. It adds `pull` times each ket, and for the source a
 * further pull on the even and on the odd levels.
 */
export function pullSeries(at: Layout, columns: usize, pivot: f32, pull: f32, onEven: f32, onOdd: f32): void {
  const line = at.line;
  for (let j: usize = 0; j < ENVELOPES * line; j += 16) {
    v128.store(at.byShare + j, all(0));
    v128.store(at.gradient + j, f32x4.neg(v128.load(at.position + j)));
  }
  let byTilt = all(0);
  for (let k: usize = 0, z = ENVELOPES * line; k < columns; k++) {
    const pulls = k ? all(pull) : plus(all(pull), f32x4(onEven, onOdd, onEven, onOdd));
    const byShare = at.byShare + min(k, ENVELOPES - 1) * line;
    let sum = all(0);
    for (let j: usize = 0, i = 2 * k * at.pitch; j < line; j += 16, i += 16, z += 32) {
      const re = evens(v128.load(at.position + z), v128.load(at.position + z, 16));
      const im = odds(v128.load(at.position + z), v128.load(at.position + z, 16));
      const slack = v128.load(at.slack + k * line + j);
      const scale = v128.load(at.scales + k * line + j);
      const byRe = times(scale, plusTimes(v128.load(at.byKet + i), pulls, v128.load(at.kets + i)));
      const next = i + at.pitch;
      const byIm = times(scale, plusTimes(v128.load(at.byKet + next), pulls, v128.load(at.kets + next)));
      const wholeRe = minusTimes(byRe, plus(slack, slack), re);
      const wholeIm = minusTimes(byIm, plus(slack, slack), im);
      v128.store(at.gradient + z, v128.shuffle<f32>(wholeRe, wholeIm, 0, 4, 1, 5));
      v128.store(at.gradient + z, v128.shuffle<f32>(wholeRe, wholeIm, 2, 6, 3, 7), 16);
      // These are slopes in the logarithms of the squared scale and of the variance.
      const byScale = times(all(0.5), plusTimes(times(byRe, re), byIm, im));
      const excess = minus(times(slack, plusTimes(times(re, re), im, im)), all(1));
      const byVariance = plusTimes(times(slack, byScale), minus(all(1), slack), excess);
      v128.store(byShare + j, plus(v128.load(byShare + j), byVariance));
      sum = plus(sum, byVariance);
      if (!k)
        byTilt = plusTimes(byTilt, minus(all(pivot), v128.load(at.numbers + j)), minus(byVariance, byScale));
    }
    columnOf(at, k).byVariance = total(sum);
  }
  changetype<Results>(at.results).byTilt = total(byTilt);
  for (let which: usize = 0; which < min(columns, ENVELOPES); which++) pullShares(at, which);
  for (let j: usize = 0, end = (ENVELOPES + 2 * columns) * line; j < end; j += 8)
    v128.store(at.doubles + 2 * j, f64x2.promote_low_f32x4(v128.load64_zero(at.gradient + j)));
}

function pullShares(at: Layout, which: usize): void {
  const start = which * at.line;
  let sum = all(0);
  for (let j: usize = 0; j < at.line; j += 16) sum = plus(sum, v128.load(at.byShare + start + j));
  const whole = all(total(sum));
  let bySlope = all(0);
  let byBend = bySlope;
  for (let j: usize = 0, i = start; j < at.line; j += 16, i += 16) {
    const byHeight = minusTimes(v128.load(at.byShare + i), whole, v128.load(at.shares + i));
    const offset = v128.load(at.offsets + j);
    bySlope = plusTimes(bySlope, byHeight, offset);
    byBend = minusTimes(byBend, byHeight, times(offset, offset));
    v128.store(at.gradient + i, plusTimes(v128.load(at.gradient + i), byHeight, v128.load(at.growths + i)));
  }
  const envelope = envelopeOf(at, which);
  envelope.bySlope = total(bySlope);
  envelope.byBend = total(byBend);
}
