import { choiceParameter, numberParameter, type ValuesOf } from '../../parameters/parameter.ts';
import { defineEstimator } from '../estimator.ts';
import { levels } from '../parameters.ts';

const parameters = {
  levels,
  cleanup: choiceParameter({
    label: 'Clean-up',
    help: 'Keep the unbiased matrix, zero the elements lost in noise, take the nearest state, or do both.',
    choices: { none: 'None', threshold: 'Threshold', project: 'Nearest state', both: 'Both' },
    default: 'none',
  }),
  cutOff: numberParameter({
    label: 'Frequency cut-off',
    help: 'Needed at η ≤ ½, where the pattern functions diverge. It biases the estimate.',
    min: 0.5,
    max: 40,
    words: { auto: 'Only if needed' },
    default: 'auto',
    slider: { step: 0.1, max: 20 },
    advanced: true,
  }),
};

export type PatternOptions = ValuesOf<typeof parameters>;

export interface PatternDiagnostics {
  kind: 'pattern';
  /** The estimated squared error of the matrix, up to a constant, for 1, 2, … levels. `auto` takes its lowest point. */
  risk: Float64Array;
}

export const pattern = defineEstimator({
  label: 'Pattern functions',
  explanation:
    'Each element of the density matrix is the average of a known function of the readings. It is unbiased, but noisy at high photon numbers, and need not be a state.',
  slow: false,
  parameters,
  load: async () => (await import('./solve.ts')).solve,
});
