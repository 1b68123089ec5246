/** How much a fault matters to a state with the readings’ moments. */
import type { PhaseFit } from './phase-fit.ts';

/** The least standard deviation at any phase, over the typical one. It is the scale of a state's finest detail. */
export function narrowest({ variance, varianceCurve: [, u, w] = [0, 0, 0] }: PhaseFit): number {
  return Math.sqrt(Math.max(1 - Math.hypot(u, w) / variance, 0.05));
}

/**
 * The range of phase that costs a state 5% of its fidelity. An even spread over R costs F R² / 48, where F is the
 * quantum Fisher information for a turn, here that of a Gaussian state with the same moments.
 */
export function graveSlip({ variance: v, meanCurve, varianceCurve: [, u, w] = [0, 0, 0] }: PhaseFit): number {
  const [, a, b] = meanCurve!;
  const determinant = Math.max(v * v - u * u - w * w, 0.02 * v * v);
  const ofMean = v * (a * a + b * b) + u * (a * a - b * b) + 2 * w * a * b;
  const information = Math.max(ofMean + 2 * (u * u + w * w), 0) / determinant;
  return Math.min(Math.sqrt((48 * 0.05) / information), 0.5);
}

/** The share of the least variance that a curve which misses the readings' variance may have taken. */
export function bentShare({ variance, misfits, varianceCurve: [, u, w] = [0, 0, 0] }: PhaseFit): number {
  const miss = 2 * (misfits?.variance?.size ?? 0);
  return miss && miss / (miss + Math.max(variance - Math.hypot(u, w), 0));
}
