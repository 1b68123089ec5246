import { mixture } from './bayes/index.ts';
import { kernel } from './kernel/index.ts';

/** Every method, under the name that `method` takes. */
export const estimators = { kernel, mixture };

export type Method = keyof typeof estimators;
