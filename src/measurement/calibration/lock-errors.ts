/** Each locked phase has a small error of its own, which more readings do not average away. */
import { chiSquareTail } from '../../numerics/special.ts';
import { sumOver } from '../../numerics/sum.ts';
import type { PhaseFit } from './phase-fit.ts';

/** A usual r.m.s. error, in radians. */
const USUAL_ERROR = Math.PI / 180;
/** From a thirtieth of that to twenty times it. */
const ERRORS = Array.from({ length: 30 }, (_, k) => (USUAL_ERROR / 30) * 1.25 ** k);
/** The offset, the two coefficients of a sinusoid, and the scale. */
const FITTED = 4;

/** The share of one phase's squared error that is left in the mean of one of so many parts of the readings. */
const shareIn = (parts: number, { phaseCount }: PhaseFit) => Math.min(parts / phaseCount, 1);

/** The r.m.s. error that the phase of each of so many parts may have without any fault. */
export const lockError = (parts: number, fit: PhaseFit) => 1.5 * USUAL_ERROR * Math.sqrt(shareIn(parts, fit));

/** What a fit leaves in an arc, as the score for a turn of that arc alone and the information about one. */
export interface Turn {
  score: number;
  information: number;
}

/**
 * The chance of a χ² of one degree whose variance grows by `sensitivity` times the arcs' squared error. That error is
 * known only from the scatter that the fit leaves, so the chance is averaged over it, as in Student's t.
 */
export function chanceAmidScatter(
  chiSquare: number,
  sensitivity: number,
  turns: Turn[],
  fit: PhaseFit,
): number {
  const free = 1 - FITTED / turns.length;
  const cases = ERRORS.map((error) => {
    const square = error ** 2 * shareIn(turns.length, fit);
    const deviance = sumOver(turns, ({ score, information }) => {
      const growth = 1 + square * information;
      return information && free * Math.log(growth) + score ** 2 / (information * growth);
    });
    // The prior is exponential, and the grid is even in the logarithm.
    const logWeight = Math.log(error) - error / USUAL_ERROR - deviance / 2;
    return { logWeight, chance: chiSquareTail(chiSquare / (1 + square * sensitivity), 1) };
  });
  const greatest = Math.max(...cases.map(({ logWeight }) => logWeight));
  const weights = cases.map(({ logWeight }) => Math.exp(logWeight - greatest));
  return cases.reduce((sum, { chance }, k) => sum + weights[k] * chance, 0) / sumOver(weights, Number);
}
