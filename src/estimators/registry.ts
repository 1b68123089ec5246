import { fockSeries, mixture, wilson } from './bayes/index.ts';
import { kernel } from './kernel/index.ts';
import { maxlik } from './maxlik/index.ts';
import { pattern } from './pattern/index.ts';

/** Every method, under the name that `method` takes. */
export const estimators = { kernel, pattern, maxlik, mixture, wilson, 'fock-series': fockSeries };

export type Method = keyof typeof estimators;

/** The most accurate method, which readings from files get unless another is asked for. */
export const METHOD_FOR_FILES: Method = 'fock-series';
