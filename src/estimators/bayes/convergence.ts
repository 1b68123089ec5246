// Rank-normalised split R̂ and effective sample sizes, after Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021).
import FFT from 'fft.js';
import { normalQuantile } from '../../numerics/special.ts';
import { CONVERGED_DRAWS, CONVERGED_R_HAT, type Mixing } from './diagnostics.ts';

/** Values that differ by less than this are one value to any reader, like the purity of pure states. */
const NEGLIGIBLE = 1e-6;
/** Values this close are tied. */
const ROUNDING = 1e-9;

/** Each chain has the same number of draws, and at least four. If `brief`, chains that disagree have no effective draws. */
export function mixingOf(chains: Float64Array[], brief = false): Mixing {
  const length = chains[0].length >> 1;
  const values = new Float64Array(2 * length * chains.length);
  chains.forEach((chain, i) => values.set(chain.subarray(chain.length - 2 * length), 2 * length * i));
  for (let i = 0; i < values.length; i++) values[i] = Math.round(values[i] / ROUNDING) * ROUNDING;
  const sorted = values.slice().sort();
  const quantile = (level: number) => sorted[Math.floor(level * (sorted.length - 1))];
  if (quantile(1) - quantile(0) < NEGLIGIBLE) return { rHat: 1, bulk: values.length, tail: values.length };

  const scores = new Float64Array(values.length);
  for (let i = 0; 2 * i < scores.length; i++) {
    scores[i] = normalQuantile((i + 5 / 8) / (scores.length + 1 / 4));
    scores[scores.length - 1 - i] = -scores[i];
  }
  const [low, median, high] = [0.05, 0.5, 0.95].map(quantile);
  const bulk = rankScores(values, scores, sorted);
  let worst = rHat(bulk, length);
  if (!brief || worst < CONVERGED_R_HAT) {
    const distances = values.map((value) => Math.abs(value - median));
    worst = Math.max(worst, rHat(rankScores(distances, scores), length));
  }
  if (brief && worst >= CONVERGED_R_HAT) return { rHat: worst, bulk: 0, tail: 0 };
  const belowSize = (limit: number) =>
    effectiveSize(
      values.map((value) => Number(value <= limit)),
      length,
    );
  return {
    rHat: worst,
    bulk: effectiveSize(bulk, length),
    tail: Math.min(belowSize(low), belowSize(high)),
  };
}

export const hasConverged = ({ rHat, bulk, tail }: Mixing) =>
  rHat < CONVERGED_R_HAT && Math.min(bulk, tail) >= CONVERGED_DRAWS;

/** Each value's normal score. Ties share that of their middle rank. */
function rankScores(
  values: Float64Array,
  scores: Float64Array,
  sorted = values.slice().sort(),
): Float64Array {
  const result = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const from = countBelow(sorted, values[i], false);
    const to = sorted[from + 1] === values[i] ? countBelow(sorted, values[i], true) : from + 1;
    result[i] = (scores[(from + to - 1) >> 1] + scores[(from + to) >> 1]) / 2;
  }
  return result;
}

function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (orEqual ? sorted[middle] <= value : sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function meanOf(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

function varianceOf(values: Float64Array): number {
  const mean = meanOf(values);
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += (values[i] - mean) ** 2;
  return sum / (values.length - 1);
}

/** `values` holds half-chains of `length` draws, one after another. */
function variances(values: Float64Array, length: number) {
  const halves = Array.from({ length: values.length / length }, (_, i) =>
    values.subarray(i * length, (i + 1) * length),
  );
  const within = meanOf(Float64Array.from(halves, varianceOf));
  return {
    halves,
    within,
    pooled: (within * (length - 1)) / length + varianceOf(Float64Array.from(halves, meanOf)),
  };
}

function rHat(values: Float64Array, length: number): number {
  const { within, pooled } = variances(values, length);
  return pooled > 0 ? Math.sqrt(pooled / within) : 1;
}

/** Sums the autocorrelations by Geyer's initial monotone sequence. */
function effectiveSize(values: Float64Array, length: number): number {
  const { halves, within, pooled } = variances(values, length);
  if (pooled === 0) return values.length;
  const covariance = meanAutocovariance(halves);
  const correlation = (lag: number) => (lag === 0 ? 1 : 1 - (within - covariance[2 * lag]) / pooled);
  let time = -1;
  for (let lag = 0, pair = Infinity; lag + 1 < length; lag += 2) {
    pair = Math.min(pair, correlation(lag) + correlation(lag + 1));
    if (pair < 0) break;
    time += 2 * pair;
  }
  return values.length / Math.max(time, 1 / Math.log10(values.length));
}

/** Lag t is at 2t. */
function meanAutocovariance(halves: Float64Array[]): Float64Array {
  const { length } = halves[0];
  const size = 2 ** Math.ceil(Math.log2(2 * length));
  const fft = new FFT(size);
  const padded = new Float64Array(size);
  const spectrum = new Float64Array(2 * size);
  const power = new Float64Array(2 * size);
  for (const half of halves) {
    const mean = meanOf(half);
    for (let i = 0; i < length; i++) padded[i] = half[i] - mean;
    fft.realTransform(spectrum, padded);
    fft.completeSpectrum(spectrum);
    for (let i = 0; i < power.length; i += 2) {
      power[i] += (spectrum[i] ** 2 + spectrum[i + 1] ** 2) / (length * halves.length);
    }
  }
  fft.inverseTransform(spectrum, power);
  return spectrum;
}
