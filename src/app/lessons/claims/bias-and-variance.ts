import { near } from './claim.ts';
import { type Check, correlation, type Experiment, highest, mean, variance } from './experiment.ts';
import { gainOf } from './loss.ts';

const SEEDS = [2, 3, 4, 5, 6, 7];

export const biasAndVariance: Check[] = [
  async (few, many) => {
    const ratio = many.error / few.error;
    const speckle = ({ at }: Experiment) => Math.sqrt(mean([-4, -2, 0, 2, 4].map((q) => at(q, 4.5) ** 2)));
    return {
      choices: [ratio, ratio, near(ratio, 1, 0.05)],
      text: {
        'cut-off is 4': few.cutOff,
        '5,000 readings': few.settings.n,
        'sup error is 0.30': few.error,
        'lost its fringes': Math.abs(few.origin) < 0.03,
        '100 times': many.settings.n / few.settings.n,
        'The speckle is gone': speckle(many) < speckle(few) / 2,
        'still 0.30': many.error,
        'frequency 6': (t) =>
          many.truth.spectrum(90, t) >
          Math.max(many.truth.spectrum(90, t - 0.1), many.truth.spectrum(90, t + 0.1)),
        'keeps its pattern': correlation(many.errorMap, (await many.with('seed=2')).errorMap) > 0.99,
      },
    };
  },

  async (few, more) => {
    const sigma = (run: Experiment) => run.at(0, 0, run.frame.uncertainty);
    const ratio = sigma(more) / sigma(few);
    const repeats = await few.over('seed', SEEDS);
    const scatter = Math.sqrt(
      mean([-1, 0, 1].flatMap((q) => [-1, 0, 1].map((p) => variance(repeats.map(({ at }) => at(q, p)))))),
    );
    const other = await more.with('seed=2');
    return {
      formula: [
        String.raw`\sigma \propto \frac{1}{\sqrt{n}}`,
        near(ratio, Math.sqrt(few.settings.n / more.settings.n), 0.02),
      ],
      choices: [ratio, ratio, ratio > 0.9],
      text: {
        'cut-off to 10': few.cutOff,
        'from experiment to experiment': near(scatter / sigma(few), 1, 0.3),
        'it is 0.10': sigma(few),
        '4 times': more.settings.n / few.settings.n,
        'now 0.05': sigma(more),
        'the speckle is new': Math.abs(correlation(more.errorMap, other.errorMap)) < 0.15,
        'the fringes stay': [more, other].every(({ at }) => at(0, 0) - at(0, Math.PI / 6) > 0.35),
      },
    };
  },

  async (best, greedy) => {
    const ratio = greedy.error / best.error;
    const errors = (await best.with('n=20000').then((small) => small.over('seed', SEEDS))).map(
      ({ origin }) => origin - 1 / Math.PI,
    );
    const ideal = await greedy.with('eta=1');
    return {
      formula: [
        String.raw`\text{mean square error} = \text{bias}^2 + \text{variance}`,
        near(mean(errors.map((error) => error ** 2)), mean(errors) ** 2 + variance(errors), 1e-12),
      ],
      choices: [(times) => ratio > times, ratio, ratio < 1.2],
      text: {
        'We stand at its bottom': near(best.cutOff, (await best.with('bandwidth=oracle')).cutOff, 0.1),
        '1/h = 8.5': best.cutOff,
        'sup error is 0.03': best.error,
        'cut-off to 12.5': greedy.cutOff,
        'error is 0.4': greedy.error,
        'larger than the cat itself': greedy.error > highest(best.truth.wigner),
        'almost no signal left': best.truth.spectrum(90, best.cutOff + 1) < 0.03,
        'by 77': gainOf(greedy),
        'efficiency to 1. Without loss the far side is a gentle slope': (eta) =>
          eta === ideal.settings.eta && ideal.error < 0.03,
      },
    };
  },

  async (sharp, smooth) => {
    const narrows = smooth.margin() < sharp.margin();
    const plateau = await sharp.over('bandwidth', [0.19, 0.17, 0.15]);
    return {
      choices: [!narrows, narrows && smooth.covers(), narrows && !smooth.covers()],
      text: {
        'is −0.318': sharp.truth.at(0, 0),
        'contains the truth': sharp.covers(),
        'bandwidth of 0.35': 1 / smooth.cutOff,
        '−0.110 ± 0.002': [smooth.origin, smooth.margin()],
        'settles near the truth': plateau.every(({ origin }) => near(origin, sharp.truth.at(0, 0), 0.02)),
        'the noise takes over': (await sharp.with('bandwidth=0.08')).margin() > 0.3,
      },
    };
  },
];
