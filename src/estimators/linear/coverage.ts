import type { PhaseWeights } from '../../measurement/phase-weights.ts';

/** A linear estimator knows nothing of the directions that were not measured. */
export function coverageWarnings({ route, widestGap }: PhaseWeights): string[] {
  const degrees = Math.round((widestGap * 180) / Math.PI);
  if (route === 'uniform' || degrees < 20) return [];
  return [
    `The phases leave gaps of up to ${degrees}°, which this method can only fill by interpolation. Maximum likelihood copes better with few phases.`,
  ];
}
