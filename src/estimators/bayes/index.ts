import { defineEstimator } from '../estimator.ts';
import { fockParameters } from './fock/parameters.ts';
import { mixtureParameters, PAPER_SPREAD, wilsonParameters } from './parameters.ts';
import type { PriorName } from './priors.ts';

const solverFor = (prior: PriorName) => async () => (await import('./solve.ts')).posteriorSolver(prior);

export const mixture = defineEstimator({
  label: 'Bayesian mixture',
  explanation:
    'The posterior over superpositions of a few coherent states, after Naulet and Barat. It gives a physical state with error bars, and is at its best on cats.',
  slow: true,
  parameters: mixtureParameters,
  load: solverFor('mixture'),
});

export const wilson = defineEstimator({
  label: 'Bayesian Wilson series',
  explanation:
    'The posterior over sums of Wilson wave packets on a lattice in phase space, after Naulet and Barat. It assumes less than the mixture, and takes longer.',
  slow: true,
  parameters: wilsonParameters,
  load: solverFor('wilson'),
});

export const fockSeries = defineEstimator({
  label: 'Bayesian Fock series',
  explanation:
    'The posterior over what laboratories make: a pure state after loss and noise, with others mixed in. It needs the fewest readings, and gives error bars.',
  slow: true,
  parameters: fockParameters,
  load: solverFor('fock-series'),
});

/** The pure-state priors as Naulet and Barat set them. */
export const paperSettings = {
  mixture: { method: 'mixture', rank: 1, concentration: 1, spread: PAPER_SPREAD },
  wilson: { method: 'wilson', rank: 1 },
} as const;
