import type { DataSet } from '../../measurement/data-set.ts';
import { nyquistOf } from '../../measurement/digitiser.ts';
import { harmonicShare } from '../../measurement/phase-weights.ts';
import type { Spectrum } from '../../measurement/spectrum.ts';
import { gammaOf } from './filter.ts';

/** Below this, the readings' own scatter is no guide to the error of their mean. */
const FEWEST_READINGS = 50;

/** With this much in the finest harmonics that the phases resolve, finer ones are being mistaken for coarse ones. */
const NOTICEABLE = 0.04;

/** Whether, at frequencies up to `highest`, the state changes too quickly with the phase for the gaps. */
function outrunsPhases({ eta }: DataSet, spectrum: Spectrum, highest: number): boolean {
  const { phaseWeights } = spectrum.sinogram;
  const finest = Math.min(phaseWeights.evenPhases, Math.ceil(Math.PI / phaseWeights.widestGap));
  if (finest >= spectrum.harmonics) return false;
  const noise = 5 * Math.sqrt(phaseWeights.squaredWeight);
  for (let k = 1; k * spectrum.step < highest; k++) {
    const least = noise + NOTICEABLE * Math.exp(-gammaOf(eta) * (k * spectrum.step) ** 2);
    const ring = spectrum.ring(k);
    // Uneven phases are not interpolated, so their gaps also draw streaks, from the harmonics that reach a usual map.
    const streaks = phaseWeights.route === 'sectors' ? Math.min(2.5 * finest, 6 * k * spectrum.step) : 0;
    for (let m = finest - 1; m <= Math.max(finest, streaks) && m < spectrum.harmonics; m++)
      if (Math.hypot(ring[2 * m], ring[2 * m + 1]) > least * harmonicShare(phaseWeights, m)) return true;
  }
  return false;
}

/** A linear estimator, using frequencies up to `highest`, has no model to fall back on where the readings say nothing. */
export function coverageWarnings(data: DataSet, spectrum: Spectrum, highest: number): string[] {
  const { route, widestGap, squaredWeight } = spectrum.sinogram.phaseWeights;
  const warnings = [];
  const degrees = Math.round((widestGap * 180) / Math.PI);
  if (route !== 'uniform' && (degrees >= 20 || outrunsPhases(data, spectrum, highest))) {
    warnings.push(
      `The phases leave gaps of up to ${degrees}°, which this method can only fill by interpolation. Maximum likelihood copes better with few phases.`,
    );
  }
  if (highest > 1.001 * nyquistOf(data)) {
    warnings.push(
      `The readings are rounded to steps that show no frequency above ${nyquistOf(data).toPrecision(3)}. This estimate uses higher ones, where it sees only the rounding.`,
    );
  }
  if (Math.round(1 / squaredWeight) < FEWEST_READINGS) {
    warnings.push(
      'There are too few readings for this method’s error bars to hold. Those of the Bayesian methods do.',
    );
  }
  return warnings;
}
