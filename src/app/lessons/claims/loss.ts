import { gammaOf } from '../../../estimators/linear/filter.ts';
import { detectedState } from '../../../quantum/loss.ts';
import { states } from '../../../quantum/states/catalogue.ts';
import { near, rising } from './claim.ts';
import { type Check, type Experiment, lowest, mean, Truth, variance } from './experiment.ts';

/** The noise gain at an experiment's cut-off. */
export const gainOf = ({ settings, cutOff }: Experiment) => Math.exp(gammaOf(settings.eta) * cutOff ** 2);

/** The exact W(0,0) of a state as detected. */
const originAt = (spec: string, eta: number) => new Truth(`${spec},loss=${1 - eta}`).value('wignerOrigin');

export const loss: Check[] = [
  async (perfect, half) => {
    const vanishes = (eta: number) => near(originAt('fock:n=1', eta), 0);
    const laser = (await half.with('state=coherent:q=3&phase-count=1')).snapshot.data.quadrature;
    const { eta } = half.settings;
    const lossy = (name: string, loss: number) => new Truth(`${name}:loss=${loss}`);
    const line = await half.over('eta', [0.6, 0.8]);
    return {
      formula: [
        String.raw`Y = \sqrt{\eta}\; X + \sqrt{1-\eta}\; V`,
        near(mean(laser), 3 * Math.sqrt(eta), 0.01) && near(variance(laser), eta / 2 + (1 - eta) / 2, 0.01),
      ],
      choices: [vanishes, vanishes, originAt('fock:n=1', 0.1) < 0],
      text: {
        'arrives with probability η': near(
          detectedState(half.truth.rho, 0.7).re[half.truth.rho.size + 1],
          0.7,
        ),
        'At η = 0.5': eta,
        'W(0,0) is 0.00': half.origin,
        'once half the light is lost, no state has any negativity left': (share) =>
          Object.keys(states).every((name) => lowest(lossy(name, share).wigner) > -1e-5),
        'in a straight line': [...line, perfect].every((run) =>
          near(run.origin, (1 - 2 * run.settings.eta) / Math.PI, 0.015),
        ),
      },
    };
  },

  (perfect, lossy) => {
    const left = lossy.origin / perfect.origin;
    const { eta } = lossy.settings;
    const contrast = (size: number) => Math.PI * originAt(`cat:q0=${size}`, eta);
    return {
      formula: [
        String.raw`C \approx e^{-(1-\eta)\,q_0^2}`,
        [3, 4, 5].every((size) => near(contrast(size), Math.exp(-(1 - eta) * size ** 2), 1e-3)),
      ],
      choices: [left, left, left],
      text: {
        'misses just 10%': 1 - eta,
        'from 0.31 to 0.13': [perfect.origin, lossy.origin],
        'the hills hardly change': near(lossy.at(3 * Math.sqrt(eta), 0), perfect.at(3, 0), 0.015),
        'At q₀ = 5, less than 10%': (size, share) => contrast(size) < share,
      },
    };
  },

  async (plain, corrected) => {
    const { eta } = plain.settings;
    const returns = near(corrected.origin, corrected.truth.at(0, 0), 0.03);
    const wider = corrected.margin() / plain.margin();
    const { quadrature } = plain.snapshot.data;
    const measured = mean(quadrature.map((y) => Math.cos((2 * y) / Math.sqrt(eta))));
    const noisy = await corrected.with('eta=0.5');
    return {
      formula: [
        String.raw`G(t) = e^{\gamma t^2}, \qquad \gamma = \frac{1-\eta}{4\eta}`,
        near(measured * Math.exp((4 * (1 - eta)) / (4 * eta)), plain.truth.spectrum(0, 2), 0.01),
      ],
      choices: [returns && wider > 2, returns && wider < 1.1, near(corrected.origin, plain.origin, 0.02)],
      text: {
        'At η = 0.7': eta,
        'only −0.12': plain.origin,
        'back at −0.31': corrected.origin,
        'about 6 times as wide': wider,
        'it is 15': gainOf(corrected),
        'efficiency to 0.5, and see the noise take over': (value) =>
          value === noisy.settings.eta && noisy.error > 0.3,
        'buy the picture back': (await noisy.with('n=2000000')).error < noisy.error / 2,
      },
    };
  },

  async (plain, corrected) => {
    const sigmas = (level: number) => (level - corrected.origin) / (corrected.margin() / 1.96);
    const grows = (eta: number) => gammaOf(eta) > 1 / 4;
    const changes = (eta: number) => grows(eta - 0.001) && !grows(eta + 0.001);
    const more = await corrected.with('n=2000000');
    return {
      formula: [
        String.raw`e^{\gamma t^2}\, e^{-t^2/4} \to \infty \quad\text{if}\quad \eta < \tfrac12`,
        changes(0.5) && near(plain.truth.spectrum(0, 4), (1 - 8) * Math.exp(-4)),
      ],
      choices: [sigmas(0) < 2, sigmas(0) > 5, sigmas(0) > 5 && corrected.settings.method !== 'kernel'],
      text: {
        'Below a half': (bound) => plain.settings.eta < bound,
        'At η = 0.4': plain.settings.eta,
        'W(0,0) = 0.07': plain.origin,
        'below η = ½ the gain grows faster': changes,
        'estimate is −0.17': corrected.origin,
        'more than 10 standard errors below zero': (count, level) => sigmas(level) > count,
        'too shallow': corrected.origin > corrected.truth.at(0, 0) + 0.1,
        'deepens towards the truth, but slowly': rising([
          corrected.truth.at(0, 0) + 0.05,
          more.origin,
          corrected.origin,
        ]),
      },
    };
  },
];
