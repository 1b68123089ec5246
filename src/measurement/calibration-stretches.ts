/** Sums over stretches of readings, against the curves fitted to all of them. */
import { dot } from '../numerics/lbfgs.ts';
import type { PhaseFit } from './calibration-fit.ts';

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

export function stretchOf(
  y: Float64Array,
  phase: Float64Array | undefined,
  sectorsPerUnit: number,
  curves: Float64Array,
  variance: number,
): Stretch {
  const count = y.length;
  const residuals = new Float64Array(count);
  // Not destructured, which would box each sum in every turn of the loop.
  let sum = 0;
  let squares = 0;
  let excess = 0;
  let excessSquares = 0;
  let turn = 0;
  let turnSquares = 0;
  let phaseGain = 0;
  let meanSlope = 0;
  let varianceSlope = 0;
  for (let i = 0; i < count; i++) {
    const at = phase ? 4 * (Math.floor(phase[i] * sectorsPerUnit + 0.5) & (SECTORS - 1)) : 0;
    const residual = (residuals[i] = y[i] - curves[at]);
    const wider = residual * residual - curves[at + 1];
    const turned = residual * curves[at + 2] + (wider * curves[at + 3]) / (2 * variance);
    sum += residual;
    squares += residual * residual;
    excess += wider;
    excessSquares += wider * wider;
    turn += turned;
    turnSquares += turned * turned;
    phaseGain += variance * curves[at + 2] ** 2 + curves[at + 3] ** 2 / 2;
    meanSlope += curves[at + 2];
    varianceSlope += curves[at + 3];
  }
  return {
    count,
    scores: [
      [sum, squares],
      [excess, excessSquares],
      [turn, turnSquares],
    ],
    phaseGain,
    crossGains: [variance * meanSlope, variance * varianceSlope],
    products: laggedProducts(residuals, sum / count),
  };
}

/** Centres and then squares the residuals, in place. */
function laggedProducts(residuals: Float64Array, mean: number): [number, number][] {
  const atEachLag = () => Array.from({ length: LAGS }, (_, k) => dot(residuals.subarray(k + 1), residuals));
  for (let i = 0; i < residuals.length; i++) residuals[i] -= mean;
  const sums = atEachLag();
  for (let i = 0; i < residuals.length; i++) residuals[i] *= residuals[i];
  return atEachLag().map((squares, k) => [sums[k], squares]);
}
