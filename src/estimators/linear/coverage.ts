import type { PhaseWeights } from '../../measurement/phase-weights.ts';

/** Below this, the readings' own scatter is no guide to the error of their mean. */
const FEWEST_READINGS = 50;

/** A linear estimator has no model to fall back on where readings, or whole directions, are missing. */
export function coverageWarnings({ route, widestGap, squaredWeight }: PhaseWeights): string[] {
  const warnings = [];
  const degrees = Math.round((widestGap * 180) / Math.PI);
  if (route !== 'uniform' && degrees >= 20) {
    warnings.push(
      `The phases leave gaps of up to ${degrees}°, which this method can only fill by interpolation. Maximum likelihood copes better with few phases.`,
    );
  }
  if (Math.round(1 / squaredWeight) < FEWEST_READINGS) {
    warnings.push(
      'There are too few readings for this method’s error bars to hold. Those of the Bayesian methods do.',
    );
  }
  return warnings;
}
