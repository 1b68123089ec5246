import { gammaOf } from '../../../estimators/linear/filter.ts';
import type { KernelDiagnostics } from '../../../estimators/kernel/index.ts';
import { near } from './claim.ts';
import { type Check, type Experiment, peaksOf } from './experiment.ts';

const surveyOf = ({ frame }: Experiment) => (frame.diagnostics as KernelDiagnostics).survey!;

function surveyAt(run: Experiment, curve: 'spectrum' | 'noise', t: number) {
  const survey = surveyOf(run);
  return survey[curve][survey.cutOff.findIndex((frequency) => frequency >= t)];
}

export const bandwidth: Check[] = [
  async (smooth, auto) => {
    const { spectrum, cutOff } = surveyOf(smooth);
    const bump = peaksOf(spectrum, cutOff).find((t) => t > 4)!;
    const oracle = await auto.with('bandwidth=oracle');
    const onTop = await auto.with('bandwidth=0.167');
    const isGood = ({ error }: Experiment) => error < 1.5 * oracle.error;
    const clear = (t: number) => surveyAt(auto, 'spectrum', t) / surveyAt(auto, 'noise', t);
    return {
      choices: [isGood(smooth), isGood(onTop), isGood(auto) && clear(auto.cutOff) < 2 && clear(bump) > 10],
      text: {
        'bump at t = 6': bump,
        'picks 1/h = 8.4': auto.cutOff,
        'within 10% of the best': (share) => auto.error < (1 + share) * oracle.error,
        'h = 0.167': 1 / onTop.cutOff,
        'about half their height': onTop.origin / onTop.truth.at(0, 0),
      },
    };
  },

  async (few, many) => {
    const ratio = many.cutOff / few.cutOff;
    const lossy = await many.with('eta=0.6');
    return {
      choices: [(factor) => ratio < factor, ratio, ratio],
      text: {
        'lower the dashed noise floor': surveyAt(many, 'noise', 4) < surveyAt(few, 'noise', 4) / 5,
        'with 5,000 readings': few.settings.n,
        'cuts at 4.3': few.cutOff,
        '100 times': many.settings.n / few.settings.n,
        'Only to 5.4': many.cutOff,
        'the square root of log n': near(
          ratio,
          Math.sqrt(Math.log(many.settings.n) / Math.log(few.settings.n)),
          0.05,
        ),
        'from 0.046 to 0.006': [few.error, many.error],
        'curls upwards': surveyAt(lossy, 'noise', 4) > 5 * surveyAt(many, 'noise', 4),
        'the rule retreats': lossy.cutOff < many.cutOff,
      },
    };
  },

  async (oracle, lepski) => {
    const cautious = await lepski.with('kappa=10');
    const gap = lepski.cutOff - oracle.cutOff;
    return {
      choices: [gap > 0.2, gap < -0.2, Math.abs(gap) <= 0.2],
      text: {
        'cuts at 8.5': oracle.cutOff,
        'cuts at 7.0': lepski.cutOff,
        '3 times': lepski.error / oracle.error,
        'At 10': cautious.settings.kappa,
        'the fringes are gone': Math.abs(cautious.origin) < 0.03,
      },
    };
  },

  async (photon, cat) => {
    const { n, eta, beta } = cat.settings;
    const kept = cat.origin / cat.truth.at(0, 0);
    const scarce = await cat.with('bandwidth=auto&n=2000');
    // Gaussians of one width, about the origin and about the fringes' frequency.
    const decay = (run: Experiment, from: number) =>
      run.truth.spectrum(90, from + 4) / run.truth.spectrum(90, from);
    return {
      formula: [
        String.raw`\frac1h = \sqrt{\frac{\log n}{2(\beta+\gamma)}}`,
        near(cat.cutOff, Math.sqrt(Math.log(n) / (2 * (beta + gammaOf(eta)))), 0.005),
      ],
      choices: [kept < 0.25, cat.error < 2 * photon.error, cat.margin() > 0.05],
      text: {
        'gives 1/h = 4.9': photon.cutOff,
        'below 0.02': (bound) => photon.error < bound,
        'decays at the same rate': near(decay(cat, 6), Math.exp(-16 * beta), 1e-3),
        'still cuts at 4.9': cat.cutOff,
        'fringes at 6': (t) =>
          cat.truth.spectrum(90, t) >
          Math.max(cat.truth.spectrum(90, t - 0.1), cat.truth.spectrum(90, t + 0.1)),
        'error is 0.26': cat.error,
        'only 2,000 readings': scarce.settings.n,
        'even Automatic misses them': scarce.origin < scarce.truth.at(0, 0) / 3,
      },
    };
  },
];
