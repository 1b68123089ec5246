/** What a list of numbers looks like, for files that do not say what it is. */
import { spreadOf } from '../../measurement/calibration/spread.ts';
import { UNKNOWN_PHASE } from '../../measurement/data-set.ts';
import { spreadIndex } from '../../numerics/spread-index.ts';

const SAMPLE_ROWS = 5000;

/** With fewer rows, the shape of a column says little. */
const ENOUGH_ROWS = 300;

function sampleOf(values: Float64Array): Float64Array {
  const sample = new Float64Array(Math.min(values.length, SAMPLE_ROWS));
  let count = 0;
  for (let i = 0; i < sample.length; i++) {
    sample[count] = values[spreadIndex(i, sample.length, values.length)];
    if (Math.abs(sample[count]) < UNKNOWN_PHASE) count++;
  }
  return sample.subarray(0, count);
}

/** Phases stop short at the ends of their range. Readings thin out there, since each carries Gaussian noise. */
export function shapeOf(values: Float64Array): 'edges' | 'tails' | 'unclear' {
  const sample = sampleOf(values);
  if (sample.length < ENOUGH_ROWS) return 'unclear';
  const { min, max } = spreadOf(sample);
  const margin = (max - min) / 10;
  let low = 0;
  let high = 0;
  for (let i = 0; i < sample.length; i++) {
    if (sample[i] <= min + margin) low++;
    if (sample[i] >= max - margin) high++;
  }
  if (Math.min(low, high) / sample.length > 0.05) return 'edges';
  const seen = new Set<number>();
  return Math.max(low, high) / sample.length < 0.035 && sample.some((value) => seen.add(value).size > 20)
    ? 'tails'
    : 'unclear';
}

/** A surer sign of phases than `edges`, which the two peaks of a large cat also show: no thinning out at all. */
export function hasSharpEnds(values: Float64Array): boolean {
  const sample = sampleOf(values).sort();
  const margin = (sample.at(-1)! - sample[0]) / 100;
  const least = Math.max(4, Math.ceil(0.005 * sample.length));
  return (
    sample.length >= ENOUGH_ROWS &&
    sample[least] - sample[0] < margin &&
    sample.at(-1)! - sample.at(-1 - least)! < margin
  );
}

/** Rising or falling throughout, as an axis does and noise does not. */
export function isMonotonic(values: Float64Array): boolean {
  const direction = Math.sign(values[1] - values[0]);
  return values.length > 2 && values.every((value, i) => i === 0 || (value - values[i - 1]) * direction > 0);
}

/** To within what rounding to a few digits explains. */
export function isEvenlySpaced(values: Float64Array): boolean {
  const step = (values.at(-1)! - values[0]) / (values.length - 1);
  const slack = Math.abs(step) * (values.length > 5 ? 0.05 : 0.005);
  return isMonotonic(values) && values.every((value, i) => Math.abs(value - values[0] - i * step) <= slack);
}

/** Even steps that then start again, as the positions in a long table of histograms do. */
export function repeatsAnAxis(values: Float64Array): boolean {
  const period = isEvenlySpaced(values.subarray(0, 12)) ? values.indexOf(values[0], 1) : -1;
  return period >= 12 && values[period + 1] === values[1] && isEvenlySpaced(values.subarray(0, period));
}

/** A histogram is never negative and dies away at its ends. Readings are as large at their ends as anywhere. */
export function looksLikeCounts(values: Float64Array): boolean {
  if (values.length < 8 || !values.every((value) => value >= 0)) return false;
  const end = Math.ceil(values.length / 12);
  const meanOf = (part: Float64Array) => spreadOf(part).mean;
  return meanOf(values.subarray(0, end)) + meanOf(values.subarray(-end)) < 0.4 * meanOf(values);
}

/** Whether each list goes with the next, as the samples of one pulse do and readings at different phases do not. */
export function neighboursCorrelate(lists: Float64Array[]): boolean {
  const count = Math.min(SAMPLE_ROWS, ...lists.map(({ length }) => length));
  const means = lists.map((list) => spreadOf(list.subarray(0, count)).mean);
  let [sum, squares] = [0, 0];
  for (let k = 1; k < lists.length; k++) {
    for (let i = 0; i < count; i++) {
      const product = (lists[k][i] - means[k]) * (lists[k - 1][i] - means[k - 1]);
      sum += product;
      squares += product * product;
    }
  }
  return sum > 5 * Math.sqrt(squares);
}
