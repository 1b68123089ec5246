import { flagParameter, numberParameter, type ValuesOf } from '../../parameters/parameter.ts';
import { levels, rank } from '../parameters.ts';

export const MIN_DRAWS = 10;
export const MAX_DRAWS = 50_000;

/** √π, in q and in p. */
export const PAPER_SPREAD = 1.7725;

/** What every prior takes. */
export const chainParameters = {
  rank,
  priorOnly: flagParameter({
    label: 'Prior alone',
    help: 'Ignores the readings, and shows what the prior expects.',
    default: false,
  }),
  levels,
  chains: numberParameter({
    label: 'Chains',
    help: 'Independent runs, whose agreement is the evidence of convergence.',
    min: 1,
    max: 16,
    integer: true,
    default: 4,
    advanced: true,
  }),
  draws: numberParameter({
    label: 'Draws',
    help: 'Draws that each chain keeps after its warm-up.',
    min: MIN_DRAWS,
    max: MAX_DRAWS,
    integer: true,
    words: { auto: 'Until converged' },
    default: 'auto',
    slider: { logarithmic: true, min: 100, max: 10_000 },
    advanced: true,
  }),
  chainSeed: numberParameter({
    label: 'Chain seed',
    help: 'Another seed gives other draws from the same posterior.',
    min: 0,
    max: 2 ** 32 - 1,
    integer: true,
    default: 1,
    slider: { max: 100 },
    advanced: true,
  }),
};

export const mixtureParameters = {
  ...chainParameters,
  concentration: numberParameter({
    label: 'Concentration',
    help: 'The prior expects about four coherent states for each unit of this.',
    min: 0.05,
    max: 10,
    words: { auto: 'Learned' },
    default: 'auto',
    slider: { logarithmic: true },
    advanced: true,
  }),
  spread: numberParameter({
    label: 'Spread',
    help: 'The prior’s standard deviation of each coherent state’s q and p. The paper has √π.',
    min: 0.3,
    max: 10,
    words: { auto: 'Fit the state' },
    default: 'auto',
    slider: { step: 0.05 },
    advanced: true,
  }),
};

export const wilsonParameters = {
  ...chainParameters,
  shells: numberParameter({
    label: 'Shells',
    help: 'The lattice, of radius 4, is cut into this many rings. A draw uses the first few.',
    min: 1,
    max: 4,
    integer: true,
    default: 4,
    advanced: true,
  }),
  photonCost: numberParameter({
    label: 'Photon cost',
    help: 'At rank Mixed, each photon of the source lowers the log prior by this. The paper has 0.',
    min: 0,
    max: 20,
    words: { auto: 'Fit the state' },
    default: 'auto',
    slider: { step: 0.1 },
    advanced: true,
  }),
  shellBound: numberParameter({
    label: 'Shell bound L',
    help: 'Shell k may be up to √2 L exp(−β(kʳ − 1)Mʳ) times the first in amplitude, for shells of width M.',
    min: 0.1,
    max: 1000,
    default: 100,
    slider: { logarithmic: true },
    advanced: true,
  }),
  shellDecay: numberParameter({
    label: 'Shell decay β',
    help: 'How fast that bound falls from shell to shell.',
    min: 0.01,
    max: 3,
    default: 1,
    slider: { step: 0.05, min: 0.05 },
    advanced: true,
  }),
  shellPower: numberParameter({
    label: 'Shell power r',
    help: 'The power r in that bound.',
    min: 0.05,
    max: 0.95,
    default: 0.5,
    slider: { step: 0.05 },
    advanced: true,
  }),
};

export type ChainOptions = ValuesOf<typeof chainParameters>;
export type MixtureOptions = ValuesOf<typeof mixtureParameters>;
export type WilsonOptions = ValuesOf<typeof wilsonParameters>;
