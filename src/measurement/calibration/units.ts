/** Readings that are narrower than the vacuum: either the units are wrong, or a fault has narrowed them. */
import { chiSquareTail } from '../../numerics/special.ts';
import { alternatives } from '../../parameters/input-error.ts';
import type { Fault, Recording } from '../recording.ts';
import type { PhaseFit } from './phase-fit.ts';
import { degreesAmong, FALSE_ALARM, SIGNIFICANT } from './significance.ts';
import { type Spread, spread } from './spread.ts';
import { rounded } from './wording.ts';

/** Readings with less than this share of the least variance allowed give a wrong state, whatever the cause. */
const GRAVE_NARROWNESS = 0.8;
const FEW_READINGS = 100;

/** `impossible` if the faults that were found cannot account for it. */
export function narrowness(
  { name, quadrature }: Recording,
  fit: PhaseFit,
  faults: Fault[],
  vacuumVariance: number,
  vacuum?: Spread,
): (Fault & { impossible?: boolean }) | undefined {
  const { length } = quadrature;
  const below = (share: number) => belowVacuum(fit, length, share * vacuumVariance, vacuum?.count);
  // A sinusoid passes through any three readings.
  const { variance } = length > 3 ? fit : spread(quadrature);
  if (fit.determinant && Math.abs(variance) < 1e-20 * vacuumVariance)
    return { text: `The readings of ${name} do not vary, as those of any light do.`, impossible: true };
  if (below(1) === 'no') return undefined;
  const found = `With a vacuum variance of ${rounded(vacuumVariance)}, the readings of ${name} are narrower than the uncertainty principle allows.`;
  const causes = faults.flatMap(({ narrows }) => (narrows && narrows.share > 0 ? narrows : []));
  const named = alternatives([...new Set(causes.map(({ cause }) => cause))]);
  const left = causes.reduce((product, { share }) => product * Math.max(1 - share, 0), 1);
  if (causes.length > 0 && (left === 0 || below(left) !== 'surely')) {
    const text = `${found} That may come from ${named}, so the units could not be checked.`;
    return { text, grave: below(GRAVE_NARROWNESS) === 'surely' };
  }
  const largest = rounded(Math.sqrt(Math.max(fit.determinant!.value, 0)) / left);
  const allowing = causes.length > 0 ? `, even allowing for ${named}` : '';
  const text = `${found} In their units it can be at most about ${largest}${allowing}.`;
  if (below(1) === 'perhaps') return { text };
  // A squeezed state with its phases on a wrong scale seems narrower than it is.
  const hint = fit.variance > vacuumVariance ? ' If the units are right, check the phases’ scale.' : '';
  return { text: text + hint, impossible: true };
}

/**
 * Whether the readings break the uncertainty principle, under which the determinant of their
 * covariance is at least the square of the vacuum's variance. A variance that was measured brings its own error.
 */
function belowVacuum(
  { determinant, variance }: PhaseFit,
  count: number,
  vacuumVariance: number,
  vacuumCount = Infinity,
): 'no' | 'perhaps' | 'surely' {
  if (!determinant) return 'no';
  const { value } = determinant;
  const least = vacuumVariance ** 2;
  const error = Math.hypot(determinant.error, 2 * value * Math.sqrt(2 / vacuumCount));
  if (!(value < least - SIGNIFICANT * error)) return 'no';
  if (count < FEW_READINGS) {
    // Their error is itself too uncertain. But no state's mean variance is less than the vacuum's.
    const degrees = degreesAmong(count);
    const chance = 1 - chiSquareTail((degrees * Math.abs(variance)) / vacuumVariance, degrees);
    return degrees >= 1 && chance < FALSE_ALARM ? 'perhaps' : 'no';
  }
  // Few readings that are narrow by chance also give too small an error. The logarithm allows for that.
  const evident = value * Math.log(least / value) > (SIGNIFICANT + 1) * error;
  return count >= 1000 || evident ? 'surely' : 'perhaps';
}
