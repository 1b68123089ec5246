import { numberParameter, type ValuesOf } from '../../parameters/parameter.ts';
import { defineEstimator } from '../estimator.ts';
import { levels, rank } from '../parameters.ts';

const parameters = {
  levels,
  rank,
  gap: numberParameter({
    label: 'Likelihood gap',
    help: 'Stop when the log-likelihood is certain to be this near its maximum.',
    min: 0.001,
    max: 100,
    default: 0.1,
    slider: { logarithmic: true },
    advanced: true,
  }),
  bootstrap: numberParameter({
    label: 'Bootstrap resamples',
    help: 'Simulated repeats of the experiment, which give the error bars. 0 gives none.',
    min: 0,
    max: 2000,
    integer: true,
    default: 200,
    slider: { step: 50, max: 1000 },
    advanced: true,
  }),
  bootstrapSeed: numberParameter({
    label: 'Bootstrap seed',
    help: 'Another number draws other repeats.',
    min: 0,
    max: 2 ** 32 - 1,
    integer: true,
    default: 1,
    slider: { max: 100 },
    advanced: true,
  }),
};

export type MaxlikOptions = ValuesOf<typeof parameters>;

export interface MaxlikDiagnostics {
  kind: 'maxlik';
  logLikelihood: number;
  /** If `certified`, log L lies at most this far below its maximum. At a limited rank it is the gradient's size. */
  gap: number;
  certified: boolean;
  steps: number;
  /** How many of the bootstrap's resamples are done. */
  resamples: number;
}

export const maxlik = defineEstimator({
  label: 'Maximum likelihood',
  explanation:
    'The physical state under which these readings are most probable, loss included. It is what most laboratories publish.',
  slow: false,
  parameters,
  load: async () => (await import('./solve.ts')).solve,
});
