import type { BayesDiagnostics } from '../../../estimators/bayes/diagnostics.ts';
import { near } from './claim.ts';
import { type Check, correlation, type Experiment, mean } from './experiment.ts';

const diagnosticsOf = ({ frame }: Experiment) => frame.diagnostics as BayesDiagnostics;

/** How alike the draws on show are. */
function likeness(run: Experiment): number {
  const [first, ...others] = diagnosticsOf(run).singles!.wigner.map((field) => Float64Array.from(field));
  return mean(others.map((field) => correlation(first, field)));
}

export const priors: Check[] = [
  async (prior, posterior) => {
    const alike = likeness(posterior);

    return {
      formula: [
        String.raw`\text{posterior}(\rho) \;\propto\; L(\rho) \times \text{prior}(\rho)`,
        posterior.frame.converged && posterior.verdict === 'good' && prior.value('fidelity') < 0.4,
      ],
      choices: [
        near(alike, likeness(prior), 0.1),
        posterior.interval('fidelity')[0] > 0.8 && alike < 0.999,
        alike >= 0.999,
      ],
      text: {
        'each a pure superposition': near(prior.value('purity'), 1),
        '300 readings': posterior.settings.n,
        'fidelity above 0.9': (bound) => posterior.value('fidelity') > bound,
        'stays below 0.7': await posterior
          .with('method=kernel')
          .then((kernel) => (bound: number) => kernel.value('fidelity') < bound),
        'the less the draws flicker': likeness(await posterior.with('n=4800')) > alike,
      },
    };
  },

  (few, many) => {
    const ratio = few.margin('meanPhotons') / many.margin('meanPhotons');
    const [low, high] = few.interval('meanPhotons');
    const draws = few.frame.draws!.meanPhotons.flatMap((chain) => [...chain]);
    return {
      choices: [(least, most) => ratio > least && ratio < most, ratio, ratio < 1.2],
      text: {
        'holds 95% of them': mean(draws.map((draw) => Number(draw >= low && draw <= high))),
        'must agree': few.frame.converged && many.frame.converged,
        '16 times': many.settings.n / few.settings.n,
        'closes in on': many.covers('meanPhotons'),
        'true 1.93 photons': many.truth.value('meanPhotons'),
        'more than 99% of the draws': (share) =>
          many.at(0, Math.PI / 4, diagnosticsOf(many).negative) > share,
      },
    };
  },

  async (mixed, pure) => {
    const ratio = pure.margin() / mixed.margin();
    const scarce = await pure.with('n=200');
    return {
      choices: [ratio > 1.3, ratio > 0.7 && ratio <= 1.3, ratio <= 0.7 && !pure.covers()],
      text: {
        '70% of the time': mixed.truth.value('meanPhotons'),
        'is −0.127': mixed.truth.at(0, 0),
        'contains the truth': mixed.covers(),
        'rank 1': Number(pure.settings.rank),
        'wholly below −0.25': (bound) => pure.interval()[1] < bound,
        'here it fails': pure.verdict === 'poor' && mixed.verdict === 'good',
        'only 200 readings': scarce.settings.n,
        'still misses the truth': !scarce.covers(),
        'too little data to warn you': scarce.verdict === 'good',
      },
    };
  },

  (few, many) => {
    const systematic = ({ frame }: Experiment) => {
      const [low, high] = frame.observables.wignerOrigin.systematic!;
      return (high - low) / 2;
    };
    const [statistical, calibration] = [
      many.margin() < few.margin() / 2,
      systematic(many) < systematic(few) / 2,
    ];
    return {
      choices: [statistical && !calibration, calibration && !statistical, statistical && calibration],
      text: {
        '0.80 ± 0.03': [few.settings.eta, few.settings.etaError],
        '100 times': many.settings.n / few.settings.n,
        'about ±0.005': many.margin(),
        'stays at ±0.02': systematic(many),
        dominates: systematic(many) > 2 * many.margin(),
      },
    };
  },
];
