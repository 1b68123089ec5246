/** What may be concluded from a recording about its phase unit, its offset and its units. */
import type { PhaseFit, Spread } from './calibration-fit.ts';
import type { Fault, PhaseUnit, Recording } from './recording.ts';

/** A departure counts once it is this many standard errors. */
export const SIGNIFICANT = 5;

/** Phases that leave this much of the circle empty count as half a circle. */
const HALF_CIRCLE_GAP = 0.75 * Math.PI;

/** In standard deviations of the readings. */
const GRAVE_OFFSET = 0.4;

/** 2π, rounded up as a file might. */
const FULL_TURN = 6.3;

export const brief = (value: number) => Number(value.toPrecision(2));
export const rounded = (value: number) => Number(value.toPrecision(3));

/** Undefined when it must be asked: a scan of fifty turns in radians looks like degrees. */
export function evidentPhaseUnit(
  recording: Recording,
  { min, max }: Pick<Spread, 'min' | 'max'>,
): PhaseUnit | undefined {
  if (recording.stated.phaseUnit) return recording.stated.phaseUnit;
  const likeRadians = max - min >= 2.5 && min >= -FULL_TURN && max <= FULL_TURN;
  return likeRadians && !recording.foreignPhaseUnit && !countsSteps(recording) ? 'rad' : undefined;
}

/** Whole numbers are more likely the steps of a scan than radians. */
export const countsSteps = ({ phase }: Recording) => !!phase?.every(Number.isInteger);

/** Whether the readings were put in order of value or of size, so that their order tells nothing of the experiment. */
export const isSorted = (values: Float64Array) =>
  [Number, Math.abs].some((keyOf) => {
    let [rises, falls] = [0, 0];
    for (let i = 1; i < values.length && rises + falls < 400; i++) {
      const step = keyOf(values[i]) - keyOf(values[i - 1]);
      if (step > 0) rises++;
      if (step < 0) falls++;
    }
    return Math.min(rises, falls) <= (rises + falls) / 20;
  });

/** Averaged over phase, every state has readings as often at −y as at y. The error allows for heavy tails. */
export const isLopsided = ({ skewness = 0 }: PhaseFit, count: number) =>
  Math.abs(skewness) > Math.max(SIGNIFICANT * Math.sqrt(15 / count), 0.03);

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
    vacuum && Math.abs(vacuum.mean) > SIGNIFICANT * vacuumError
      ? { offset: vacuum.mean, note: `Removed an offset of ${rounded(vacuum.mean)}, the mean of the vacuum.` }
      : { offset: 0 };
  if (!fit.offset) return baseline;

  const { value, error } = fit.offset;
  const excess = Math.abs(value - baseline.offset);
  if (excess <= SIGNIFICANT * Math.hypot(error, baseline.offset ? vacuumError : 0)) return baseline;

  const found = `${rounded(value)} ± ${Number(error.toPrecision(1))}`;
  const doubt =
    error >= 4 * Math.sqrt(fit.variance / count)
      ? 'these phases determine it poorly'
      : fit.circleGap > HALF_CIRCLE_GAP && fit.amplitude > excess
        ? 'on half a circle a small error in the phases of a displaced state looks the same'
        : isLopsided(fit, count)
          ? 'the readings are lopsided'
          : undefined;
  if (!doubt)
    return { offset: value, note: `Removed a detector offset of ${found}, fitted to the readings.` };
  const measure = vacuum ? '' : ', or give a vacuum recording in place of vacuum-variance, which measures it';
  const text = `The readings suggest a detector offset of ${found}. Set offset to ${rounded(value)} if it is real${measure}. It was not removed, because ${doubt}.`;
  // Lopsided readings have no phases, and their mean may well be the state's.
  const grave = !isLopsided(fit, count) && excess > GRAVE_OFFSET * Math.sqrt(fit.variance);
  return { ...baseline, fault: { text, grave, setting: 'offset' } };
}

/**
 * Whether the readings break the uncertainty principle, under which the determinant of their
 * covariance is at least the square of the vacuum's variance. A variance that was measured brings its own error.
 */
export function belowVacuum(
  { determinant }: PhaseFit,
  count: number,
  vacuumVariance: number,
  vacuumCount = Infinity,
): 'no' | 'perhaps' | 'surely' {
  if (!determinant) return 'no';
  const { value } = determinant;
  const least = vacuumVariance ** 2;
  const error = Math.hypot(determinant.error, 2 * value * Math.sqrt(2 / vacuumCount));
  if (!(value < least - SIGNIFICANT * error)) return 'no';
  // Few readings that are narrow by chance also give too small an error. The logarithm allows for that.
  const evident = count >= 100 && value * Math.log(least / value) > (SIGNIFICANT + 1) * error;
  return count >= 1000 || evident ? 'surely' : 'perhaps';
}

/** Never grave: two phases are a sound measurement of squeezing, though not of the whole state. */
export function coverageFault({ directionGap }: PhaseFit): Fault[] {
  const degrees = Math.round((directionGap * 180) / Math.PI);
  if (degrees <= 65) return [];
  const text = `Poor phase coverage: next to no reading falls in ${degrees}° of the 180° of phase, so the readings do not determine the state. Check the phase unit, or set phase-averaged if the state has no phase.`;
  return [{ text }];
}
