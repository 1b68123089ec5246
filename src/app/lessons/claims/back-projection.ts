import { linspace } from '../../../numerics/grid.ts';
import { near } from './claim.ts';
import {
  AXIS,
  type Check,
  type Experiment,
  highest,
  lowest,
  mean,
  peaksOf,
  STEP,
  sum,
  valueAt,
} from './experiment.ts';

function summed(experiment: Experiment) {
  const scene = experiment.scene('projection');
  return { ...scene, at: (q: number, p: number) => valueAt(scene.mean, scene.grid, q, p) };
}

export const backProjection: Check[] = [
  (one, all) => {
    const [stripe, blurred] = [summed(one), summed(all)];
    const halo = blurred.at(0, 0) / blurred.at(3, 0);
    const peaks = near(blurred.at(3, 0), highest(blurred.mean), 0.01);
    const expected = (q: number) =>
      mean(linspace(0, 179, 180).map((phi) => all.truth.shadowAt(phi, q * Math.cos((phi * Math.PI) / 180))));
    return {
      formula: [
        String.raw`B(q,p) \propto \int_0^{\pi} \operatorname{pr}(q\cos\varphi + p\sin\varphi \mid \varphi)\, d\varphi`,
        near(halo, expected(0) / expected(3), 0.01),
      ],
      choices: [halo < 0.01, halo > 0.9, peaks && halo > 0.1 && halo < 0.9],
      text: {
        'as a stripe':
          near(stripe.at(3, 4), stripe.at(3, -4)) && stripe.at(3, 4) > 100 * Math.abs(stripe.at(0, 4)),
        'the sum peaks there': peaks,
        'the inverse of the distance': near(blurred.at(0, 0) / blurred.at(-3, 0), 2, 0.2),
      },
    };
  },

  (plain, filtered) => {
    const [blurred, sharp] = [summed(plain), summed(filtered)];
    const { kernel, x } = sharp;
    const frequencies = linspace(0.0005, 0.9995, 1000).map((share) => share * filtered.cutOff);
    const integral = (u: number) =>
      (filtered.cutOff * mean(frequencies.map((t) => t * Math.cos(u * t)))) / (2 * Math.PI);
    const centre = (x.length - 1) / 2;
    return {
      formula: [
        String.raw`K(u) = \frac{1}{2\pi}\int_0^{1/h} t\,\cos(ut)\,dt`,
        [0, 10, 40].every((i) => near(kernel[centre + i], integral(x[centre + i]), 0.01)),
      ],
      choices: [
        near(sharp.at(0, 0), filtered.truth.at(0, 0), 0.02),
        near(sharp.at(0, 0), blurred.at(0, 0), 0.05),
        sharp.at(0, 0) > blurred.at(0, 0),
      ],
      text: {
        'neither is their sum, and the dip stops at zero': lowest(blurred.mean),
        'a spike with negative flanks':
          kernel[centre] === highest(kernel) && lowest(kernel) < -kernel[centre] / 4,
        'dip, to −0.3': sharp.at(0, 0),
        'negative edges': lowest(sharp.profile) < -highest(sharp.profile) / 10,
      },
    };
  },

  (part, whole) => {
    const { truth } = whole;
    const { plane, frequencies } = whole.scene('fourier');
    const strength = (phi: number) =>
      valueAt(plane, frequencies, 6 * Math.cos((phi * Math.PI) / 180), 6 * Math.sin((phi * Math.PI) / 180));
    const { t, exact } = whole.scene('fourier').slice;
    const [left, right] = peaksOf(truth.shadow(0));
    const { wigner, grid } = part.scene('fourier');
    const fringe = (swept: number) => {
      const picture = whole.scene('fourier', { swept });
      return (
        valueAt(picture.wigner, picture.grid, 0, 0) - valueAt(picture.wigner, picture.grid, 0, Math.PI / 6)
      );
    };
    return {
      formula: [
        String.raw`\big\langle e^{itX_\varphi} \big\rangle = \widetilde W(t\cos\varphi,\; t\sin\varphi)`,
        [20, 85].every((phi) =>
          near(
            STEP * sum(truth.shadow(phi).map((density, i) => density * Math.cos(4 * AXIS[i]))),
            truth.spectrum(phi, 4),
          ),
        ),
      ],
      choices: [
        (phi) => strength(phi) > 0.4,
        (phi) => strength(phi) > 0.4,
        near(strength(0), strength(90), 0.1),
      ],
      text: {
        'up to 45°': part.view.swept,
        'frequency 6': peaksOf(exact!, t),
        'the distance between the hills': near(peaksOf(exact!, t)[0], right - left, 0.2),
        'slice at 90°': (phi) => strength(phi) > Math.max(strength(phi - 5), strength(phi + 5)),
        'through 90°, and see the fringes arrive all at once': (phi) =>
          Math.abs(valueAt(wigner, grid, 0, 0)) < 0.03 &&
          fringe(phi + 20) - fringe(phi - 20) > 0.8 * fringe(180),
      },
    };
  },

  async (many, few) => {
    const needs = async (state: string) => (await few.with(`state=${state}&phase-count=6`)).error;
    return {
      choices: [few.error < many.error, near(few.error, many.error, 0.01), few.error > 3 * many.error],
      text: {
        '200,000 readings are shared among 24 phases': [many.settings.n, many.settings.phaseCount],
        'below 0.03': (bound) => many.error < bound,
        'only 4 phases': few.settings.phaseCount,
        'rises to 0.16': few.error,
        'smeared round the origin':
          few.at(2.6, 1.5) > 2 * few.truth.at(2.6, 1.5) && few.at(3, 0) < few.truth.at(3, 0),
        'ghosts appear above and below': [-3, 3].every(
          (p) => few.at(0, p) > 0.02 && near(few.truth.at(0, p), 0),
        ),
        'more readings at the same phases cannot fill the gaps': near(
          (await few.with('n=600000')).error,
          few.error,
          0.02,
        ),
        'needs more phases': (await needs('cat:q0=3')) > 2 * (await needs('cat:q0=1')),
        'a single phase is enough': (await few.with('state=fock&phase-count=1')).error < 0.02,
      },
    };
  },
];
