import { levelsReached } from '../estimators/maxlik/levels.ts';
import { climb } from '../estimators/maxlik/maximise.ts';
import type { Fitter } from '../measurement/calibration/scale-likelihood.ts';
import { completed } from '../numerics/cache.ts';

/** Quick fits, for the calibration's check of the phases' scale. */
export const fitter: Fitter = {
  levelsFor: levelsReached,
  likeliest: (likelihood, start) => completed(climb(likelihood, { gap: 1, start, steps: 200 })),
};
