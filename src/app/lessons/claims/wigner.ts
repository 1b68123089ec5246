import { photonProbabilities } from '../../../quantum/density-matrix.ts';
import { states } from '../../../quantum/states/catalogue.ts';
import { near, rising } from './claim.ts';
import { AXIS, type Check, highest, lowest, peaksOf, STEP, sum, Truth } from './experiment.ts';

const catalogue = Object.keys(states).map((name) => new Truth(name));

export const wigner: Check[] = [
  ({ truth: vacuum }, { truth: laser }) => ({
    formula: [
      String.raw`W_{\text{vacuum}}(q,p) = \frac{1}{\pi}\, e^{-q^2-p^2}`,
      near(vacuum.at(1, 0.5), Math.exp(-1.25) / Math.PI),
    ],
    choices: [
      highest(laser.wigner) > highest(vacuum.wigner) + 1e-4,
      [0, 0.5, 1].every((d) => near(laser.at(3 + d, d), vacuum.at(d, d))),
      laser.width(0) > vacuum.width(0) + 1e-4,
    ],
    text: {
      'height 0.318': highest(vacuum.wigner),
      'stands at q = 3': laser.centre(0),
      'holds 4.5 photons': laser.value('meanPhotons'),
      'always 1': (volume) => catalogue.every(({ wigner }) => near(STEP ** 2 * sum(wigner), volume, 1e-3)),
      'its width stays that of the vacuum': near(new Truth('coherent:q=-5,p=4').width(30), vacuum.width(0)),
    },
  }),

  ({ truth: vacuum }, { truth: squeezed }) => ({
    formula: [
      String.raw`\Delta q \,\Delta p \;\ge\; \tfrac12`,
      catalogue.every((state) => state.width(0) * state.width(90) > 0.5 - 1e-6),
    ],
    choices: [
      squeezed.width(90) / vacuum.width(90),
      squeezed.at(0, 0) / vacuum.at(0, 0),
      near(squeezed.width(90), vacuum.width(90)),
    ],
    text: {
      'variance 0.5': vacuum.width(0) ** 2,
      'half its width': squeezed.width(0) / vacuum.width(0),
      '6 dB': squeezed.value('squeezingDb'),
      'widths is still 0.5': squeezed.width(0) * squeezed.width(90),
      'height is still 0.318': highest(squeezed.wigner),
      'No Wigner function is taller': catalogue.every(
        ({ wigner }) => highest(wigner) < squeezed.at(0, 0) + 1e-5,
      ),
      'it stays where it is': near(new Truth('squeezed:db=10').at(0, 0), vacuum.at(0, 0)),
    },
  }),

  (_, { truth: photon }) => {
    const parity = ({ rho }: Truth) =>
      sum(photonProbabilities(rho).map((chance, n) => (n % 2 ? -chance : chance)));
    const fock = [0, 1, 2, 3].map((n) => new Truth(`fock:n=${n}`));
    const rings = fock.map((state) => peaksOf(AXIS.map((q) => Math.abs(state.at(Math.min(q, 9), 0)))).length);
    return {
      formula: [
        String.raw`W(0,0) = \frac{P_{\text{even}} - P_{\text{odd}}}{\pi}`,
        catalogue.every((state) => near(state.at(0, 0), parity(state) / Math.PI)),
      ],
      choices: [photon.at(0, 0) > 0, photon.at(0, 0), photon.at(0, 0) < 0],
      text: {
        'exactly one photon': photonProbabilities(photon.rho).indexOf(1),
        'W(0,0) = −0.318': photon.at(0, 0),
        'runs a ring': photon.at(1.25, 0) > 0 && near(photon.at(1.25, 0), photon.at(0.75, 1)),
        'No mixture of laser beams can make W negative':
          lowest(new Truth('coherent:dephasing=60').wigner) > -1e-5,
        'The centre changes sign with each': fock.every(
          (state, n) => Math.sign(state.at(0, 0)) === (-1) ** n,
        ),
        'a new ring appears': rising(rings),
      },
    };
  },

  ({ truth: mixture }, { truth: cat }) => {
    const [right, left] = [new Truth('coherent:q=3'), new Truth('coherent:q=-3')];
    const fringesOf = (state: Truth) => peaksOf(AXIS.map((p) => state.at(0, Math.min(p, 9))));
    const hills = peaksOf(mixture.shadow(0));
    return {
      formula: [
        String.raw`|\text{cat}\rangle \;\propto\; |{+q_0}\rangle + |{-q_0}\rangle`,
        // The sum of the kets is the even part of either.
        photonProbabilities(right.rho).every((chance, n) =>
          near(photonProbabilities(cat.rho)[n] ?? 0, n % 2 ? 0 : 2 * chance),
        ),
      ],
      choices: [
        near(cat.at(0, 0), mixture.at(0, 0), 0.01),
        fringesOf(cat).length > 2,
        peaksOf(cat.shadow(0)).length < 2,
      ],
      text: {
        'either to q = 3 or to q = −3': hills.toReversed(),
        'the average of the hills': mixture.wigner.every((w, i) =>
          near(w, (right.wigner[i] + left.wigner[i]) / 2, 2e-4),
        ),
        'height 0.16': highest(mixture.wigner),
        'The hills stay as they were': near(cat.at(3, 0), mixture.at(3, 0), 1e-3),
        'twice as tall': cat.at(0, 0) / cat.at(3, 0),
        'negative in every other stripe': cat.at(0, 0.5) < 0 && cat.at(0, 1) > 0 && cat.at(0, 1.5) < 0,
        'the finer the fringes': fringesOf(new Truth('cat:q0=5')).length > fringesOf(cat).length,
      },
    };
  },
];
