/** Sums over stretches of readings, against the curves fitted to all of them. */
import type { PhaseFit } from './phase-fit.ts';
import { summing } from './sums.ts';

export const SECTORS = 2048;
export const LAGS = 8;

/** For each sector: the mean, the variance, and their slopes against the phase over the mean variance. */
export function curvesOf({ meanCurve, varianceCurve, variance }: PhaseFit): Float64Array {
  const [c, a, b] = meanCurve!;
  const [v, u, w] = varianceCurve ?? [variance, 0, 0];
  const curves = new Float64Array(4 * SECTORS);
  for (let s = 0; s < SECTORS; s++) {
    const angle = (2 * Math.PI * s) / SECTORS;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const cos2 = cos * cos - sin * sin;
    const sin2 = 2 * sin * cos;
    curves[4 * s] = c + a * cos + b * sin;
    curves[4 * s + 1] = v + u * cos2 + w * sin2;
    curves[4 * s + 2] = (b * cos - a * sin) / variance;
    curves[4 * s + 3] = (2 * (w * cos2 - u * sin2)) / variance;
  }
  return curves;
}

/** Sums over a stretch of readings. Each score is a pair: its sum, and its sum of squares. */
export interface Stretch {
  count: number;
  /** For a change of the offset, of the variance and of the phase. */
  scores: [number, number][];
  /** What the score for the phase gains for each radian of change. */
  phaseGain: number;
  /** What the other two scores gain for each radian. */
  crossGains: [number, number];
  /** For each lag from 1, products of residuals about the stretch's own mean. */
  products: [number, number][];
}

/** The kernels write their sums before this place. */
const CURVES = 16;

/** There must be more readings than lags. */
export function stretchOf(
  y: Float64Array,
  phase: Float64Array | undefined,
  sectorsPerUnit: number,
  curves: Float64Array,
  variance: number,
): Stretch {
  const count = y.length;
  const phases = CURVES + curves.length;
  const readings = phases + count;
  const heap = summing.heap(readings + count + 1);
  heap.set(curves, CURVES);
  if (phase) heap.set(phase, phases);
  else heap.fill(0, phases, readings);
  heap.set(y, readings);
  const { score, sumProducts } = summing.kernels;
  score(8 * phases, 8 * readings, count, sectorsPerUnit, variance, SECTORS, 8 * CURVES, 0);
  const [sum, excess, squares, excessSquares, turn, turnSquares, ...slopes] = heap.subarray(0, 10);
  const products: Stretch['products'] = [];
  for (let lag = 1; lag <= LAGS; lag += 2) {
    sumProducts(8 * readings, count, sum / count, lag, 0);
    products.push([heap[0], heap[2]], [heap[1], heap[3]]);
  }
  return {
    count,
    scores: [
      [sum, squares],
      [excess, excessSquares],
      [turn, turnSquares],
    ],
    phaseGain: variance * slopes[2] + slopes[3] / 2,
    crossGains: [variance * slopes[0], variance * slopes[1]],
    products,
  };
}

/** What the readings are of. Without phases a slow change of phase looks like any fault of order, and does no harm. */
export type Kind = 'state' | 'phaseless' | 'vacuum';
