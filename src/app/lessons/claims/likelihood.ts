import { detectedDensity } from '../../../estimators/ensemble.ts';
import { eigenvalues } from '../../../numerics/eigen.ts';
import type { DensityMatrix } from '../../../quantum/density-matrix.ts';
import { near, rising } from './claim.ts';
import { type Check, type Experiment, lowest, mean, sum } from './experiment.ts';

const chances = ({ frame }: Experiment) => frame.photonNumbers!.map(({ value }) => value);
const isState = ({ frame }: Experiment) => lowest(eigenvalues(frame.rho!)) > -1e-9;

export const likelihood: Check[] = [
  async (three, six) => {
    const added = chances(six).slice(three.frame.rho!.size);
    const margins = six.frame.photonNumbers!.map(({ interval }) => interval![1] - interval![0]);
    // The mean of a function of the readings is unbiased for a complex element only with this sign of the phase.
    const repeats = await (
      await three.with('state=superposition:c0=1,c1=1,arg1=90')
    ).over('seed', [1, 2, 3, 4, 5, 6]);
    return {
      formula: [
        String.raw`\hat\rho_{jk} = \frac1n \sum_{m} f_{jk}(Y_m)\, e^{i(j-k)\varphi_m}`,
        near(mean(repeats.map(({ frame }) => frame.rho!.im[1])), -0.5, 0.03),
      ],
      choices: [
        (value) => added.every((chance) => chance === value),
        Math.min(...added) > 0,
        Math.min(...added) < -0.05,
      ],
      text: {
        'it finds a photon': chances(three)[1] > 0.85,
        'using 3 levels': three.frame.rho!.size,
        'for 6 levels': six.frame.rho!.size,
        'The chance of 4 photons comes out as −0.16': (n, chance) => near(chances(six)[n], chance, 0.005),
        'grows quickly with the level': rising(margins) && margins[5] > 4 * margins[1],
        'the map blow up': (await six.with('levels=10')).error > 1,
      },
    };
  },

  (kernel, likeliest) => {
    const { phase, quadrature, eta } = likeliest.snapshot.data;
    const logLikelihood = (rho: DensityMatrix) =>
      sum(
        Array.from(quadrature, (y, m) =>
          Math.log(detectedDensity(rho, eta, phase[m], Float64Array.of(y))[0]),
        ),
      );
    const ratio = likeliest.error / kernel.error;
    return {
      formula: [
        String.raw`\log L(\rho) = \sum_m \log \operatorname{pr}_\rho(Y_m \mid \varphi_m)`,
        logLikelihood(likeliest.frame.rho!) > logLikelihood(likeliest.truth.rho),
      ],
      choices: [ratio, near(ratio, 1, 0.1), ratio > 1.1],
      text: {
        '5,000 readings': kernel.settings.n,
        'sup error of 0.13': kernel.error,
        'falls to 0.06': likeliest.error,
        'no probability is negative': isState(likeliest),
        'is 0.94': likeliest.value('fidelity'),
        'noise can now only fill an empty level': [1, 3, 5].every((n) => chances(likeliest)[n] > 0),
      },
    };
  },

  async (enough, four) => {
    const wrong = isState(four) && four.value('fidelity') < 0.5;
    const spare = await four.with('levels=13');
    return {
      choices: [!four.frame.converged, wrong && four.verdict === 'poor', wrong && four.verdict === 'good'],
      text: {
        '9 levels': enough.frame.rho!.size,
        'a good fit': enough.verdict === 'good',
        'only 4 levels': four.frame.rho!.size,
        'fidelity 0.3': four.value('fidelity'),
        'the wrong sign at the origin': four.origin * four.truth.at(0, 0) < 0,
        'does little harm':
          spare.verdict === 'good' && spare.value('fidelity') > enough.value('fidelity') - 0.03,
      },
    };
  },

  async (honest, hopeful) => {
    const { truth, settings } = honest;
    const emitted = truth.value('meanPhotons');
    const swapped = await honest.with('state=fock:n=1,loss=0.2&eta=0.6');
    const density = (run: Experiment) =>
      detectedDensity(run.truth.rho, run.settings.eta, 0, Float64Array.of(0.3))[0];
    const [just, far] = await honest.over('assumed-eta', [0.48, 0.4]);
    return {
      choices: [
        hopeful.verdict !== 'good',
        hopeful.verdict === 'good' && near(hopeful.frame.fit!.chiSquare, honest.frame.fit!.chiSquare, 1),
      ],
      text: {
        '60% of the time': emitted,
        'modest −0.06': truth.at(0, 0),
        'efficiency is 0.8': settings.eta,
        'for η = 0.5': Number(hopeful.settings.assumedEta),
        'W(0,0) = −0.30': hopeful.origin,
        'the very same readings': near(density(honest), density(swapped), 1e-9),
        'At 0.48': Number(just.settings.assumedEta),
        'the photon looks perfect': chances(just)[1] > 0.99,
        'at 0.4': Number(far.settings.assumedEta),
        'the fit passes, by inventing photon pairs': far.verdict === 'good' && chances(far)[2] > 0.1,
      },
    };
  },
];
