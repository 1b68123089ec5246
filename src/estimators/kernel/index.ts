import { choiceParameter, numberParameter, type ValuesOf } from '../../parameters/parameter.ts';
import { defineEstimator } from '../estimator.ts';

const rules = { auto: 'Automatic', lepski: 'Lepski', minimax: 'Minimax', oracle: 'Oracle' };
export type BandwidthRule = keyof typeof rules;

const parameters = {
  bandwidth: numberParameter({
    label: 'Bandwidth h',
    help: 'Larger is smoother; smaller, sharper but noisier.',
    min: 0.025,
    max: 4,
    words: rules,
    default: 'auto',
    slider: { logarithmic: true, min: 0.04, max: 1 },
  }),
  window: choiceParameter({
    label: 'Window',
    help: 'Cut frequencies off at 1/h, or fade them out between 1/h and 2/h.',
    choices: { hard: 'Hard cut-off', smooth: 'Smooth' },
    default: 'hard',
    advanced: true,
  }),
  kappa: numberParameter({
    label: 'Lepski κ',
    help: 'The weight of noise in Lepski’s rule. Larger gives a smoother picture.',
    min: 0.01,
    max: 100,
    default: 1,
    slider: { logarithmic: true, min: 0.1, max: 10 },
    advanced: true,
  }),
  lepskiX: numberParameter({
    label: 'Lepski x',
    help: 'Lepski’s bound holds with probability 1 − exp(−x). Automatic is log M, for M bandwidths.',
    min: 0,
    max: 50,
    words: { auto: 'Automatic' },
    default: 'auto',
    slider: { step: 0.1, max: 10 },
    advanced: true,
  }),
  beta: numberParameter({
    label: 'Minimax β',
    help: 'The minimax rule assumes that the spectrum of W falls as exp(−β tʳ).',
    min: 0.001,
    max: 10,
    default: 0.25,
    slider: { logarithmic: true, min: 0.01, max: 2 },
    advanced: true,
  }),
  r: numberParameter({
    label: 'Minimax r',
    help: 'The power r in that decay. It is 2 for Fock, coherent and cat states.',
    min: 0.1,
    max: 2,
    default: 2,
    slider: { step: 0.05 },
    advanced: true,
  }),
};

export type KernelOptions = ValuesOf<typeof parameters>;

export interface KernelDiagnostics {
  kind: 'kernel';
  /** How the phases were weighted. */
  weighting: 'uniform' | 'sectors' | 'interpolated';
  /** The rest is for the page, and comes with the `complete` stage. It does not change with the bandwidth. */
  survey?: {
    /** The bandwidth h that each rule picks. There is no oracle without a truth. */
    choices: Partial<Record<BandwidthRule, number>>;
    /** Values of 1/h, for the three curves below. */
    cutOff: Float64Array;
    /** The true sup error. */
    supError?: Float64Array;
    /** The squared error that the readings suggest, up to a constant; `auto` takes its lowest point. */
    risk: Float64Array;
    /** The r.m.s. over phases of the readings' spectrum at t = 1/h, corrected for loss, and its noise alone. */
    spectrum: Float64Array;
    noise: Float64Array;
  };
}

export const kernel = defineEstimator({
  label: 'Kernel',
  explanation:
    'Filtered back-projection with the loss divided out, after Lounici, Meziani and Peyré. It assumes nothing about the state, but its smoothing pulls peaks and dips towards zero.',
  slow: false,
  parameters,
  load: async () => (await import('./solve.ts')).solve,
});
