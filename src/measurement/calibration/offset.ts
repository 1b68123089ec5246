import { formatNumber } from '../../numerics/format.ts';
import type { Fault } from '../recording.ts';
import { isLopsided } from './coverage.ts';
import type { PhaseFit } from './phase-fit.ts';
import { narrowest } from './sensitivity.ts';
import { significantAmong } from './significance.ts';
import type { Spread } from './spread.ts';
import { rounded, typeable } from './wording.ts';

/** Phases that leave this much of the circle empty count as half a circle. */
const HALF_CIRCLE_GAP = 0.75 * Math.PI;

/** In standard deviations of the readings where they are narrowest. */
const GRAVE_OFFSET = 0.4;

/** Over the half circle about φ = 0, A cos sφ is fitted by c + B cos φ with c + B ≈ A and c ≈ 1.7 (1 − s) A. */
function likePhaseError({ meanCurve, circleMiddle }: PhaseFit, offset: number): string {
  const [, a, b] = meanCurve!;
  const height = a * Math.cos(circleMiddle) + b * Math.sin(circleMiddle);
  const scale = 1 - offset / (1.7 * (height + offset));
  return Math.abs(scale - 1) > 0.005 && Math.abs(scale - 1) < 0.25
    ? `its phases are truly about ${scale.toFixed(2)} times those given`
    : 'its phases are slightly out';
}

/**
 * The offset to remove, in the file's units. A state can only move the mean as a cos φ + b sin φ, so a constant
 * belongs to the detector. The plain mean will not do: on half a circle it holds the state's displacement.
 */
export function automaticOffset(
  fit: PhaseFit,
  count: number,
  vacuum?: Spread,
): { offset: number; note?: string; fault?: Fault } {
  const vacuumError = vacuum ? Math.sqrt(vacuum.variance / vacuum.count) : 0;
  const baseline =
    vacuum && Math.abs(vacuum.mean) > significantAmong(vacuum.count) * vacuumError
      ? { offset: vacuum.mean, note: `Removed an offset of ${rounded(vacuum.mean)}, the mean of the vacuum.` }
      : { offset: 0 };
  if (!fit.offset) return baseline;

  const { value, error } = fit.offset;
  const excess = Math.abs(value - baseline.offset);
  if (!(excess > significantAmong(count) * Math.hypot(error, baseline.offset ? vacuumError : 0)))
    return baseline;

  const found = `${rounded(value)} ± ${formatNumber(error, 1)}`;
  const doubt =
    error >= 4 * Math.sqrt(fit.variance / count)
      ? 'these phases determine it poorly'
      : fit.circleGap > HALF_CIRCLE_GAP && fit.amplitude > excess
        ? `on half a circle a displaced state looks the same if ${likePhaseError(fit, value - baseline.offset)}`
        : isLopsided(fit, count)
          ? 'the readings are lopsided'
          : undefined;
  if (!doubt)
    return { offset: value, note: `Removed a detector offset of ${found}, fitted to the readings.` };
  const measure = vacuum ? '' : ', or give a vacuum recording in place of vacuum-variance, which measures it';
  const text = `The readings suggest a detector offset of ${found}. Set offset to ${typeable(value)} if it is real${measure}. It was not removed, because ${doubt}.`;
  // Lopsided readings have no phases, and their mean may well be the state's.
  const grave = !isLopsided(fit, count) && excess > GRAVE_OFFSET * narrowest(fit) * Math.sqrt(fit.variance);
  return { ...baseline, fault: { text, grave, setting: 'offset' } };
}
