import type { Sequence } from '../sequence.ts';
import { backProjection } from './back-projection.ts';
import { bandwidth } from './bandwidth.ts';
import { biasAndVariance } from './bias-and-variance.ts';
import { homodyne } from './homodyne.ts';
import { likelihood } from './likelihood.ts';
import { loss } from './loss.ts';
import { priors } from './priors.ts';
import { wigner } from './wigner.ts';

/** The lessons in order, under the names that `lesson` takes. Their claims are checked in `../claims`. */
export const course: Record<string, Sequence> = {
  wigner,
  homodyne,
  'back-projection': backProjection,
  loss,
  'bias-and-variance': biasAndVariance,
  bandwidth,
  likelihood,
  priors,
};
