import { radians } from '../../../numerics/angles.ts';
import { states } from '../../../quantum/states/catalogue.ts';
import { near } from './claim.ts';
import {
  AXIS,
  type Check,
  highest,
  lowest,
  mean,
  peaksOf,
  STEP,
  sum,
  Truth,
  variance,
} from './experiment.ts';

const PHASES = [0, 30, 60, 90, 120, 150];

export const homodyne: Check[] = [
  async (laser, vacuum) => {
    const { quadrature } = vacuum.snapshot.data;
    const squeezed = await vacuum.with('state=squeezed');
    const [displaced, angle] = [new Truth('coherent:q=2,p=1'), radians(40)];
    return {
      formula: [
        String.raw`X_\varphi = Q\cos\varphi + P\sin\varphi`,
        near(displaced.centre(40), 2 * Math.cos(angle) + Math.sin(angle)) && mean(laser.readingsAt(0)) > 2,
      ],
      choices: [
        (value) => quadrature.every((reading) => reading === value),
        PHASES.some((phi) => Math.abs(mean(vacuum.readingsAt(phi))) > 0.2),
        PHASES.every((phi) => near(variance(vacuum.readingsAt(phi)), 0.5, 0.15)),
      ],
      text: {
        'scatter about zero': (centre) => near(mean(quadrature), centre, 0.03),
        'variance 0.5': variance(quadrature),
        'narrower than the vacuum’s': variance(squeezed.readingsAt(0)) < variance(quadrature) / 2,
      },
    };
  },

  (onQ, onP) => {
    const centres = Array.from({ length: 181 }, (_, phi) => onP.truth.centre(phi));
    return {
      formula: [
        String.raw`\langle X_\varphi \rangle = \langle Q\rangle\cos\varphi + \langle P\rangle\sin\varphi`,
        PHASES.every((phi) => near(mean(onP.readingsAt(phi)), 3 * Math.sin(radians(phi + 5)), 0.06)),
      ],
      choices: [
        onP.truth.centre(0),
        near(onP.truth.centre(0), onQ.truth.centre(0)),
        onP.truth.centre(0) < -0.01,
      ],
      text: {
        'they follow a cosine': PHASES.every((phi) =>
          near(mean(onQ.readingsAt(phi)), 3 * Math.cos(radians(phi + 5)), 0.06),
        ),
        'at φ = 0° it is centred on 3': [onQ.view.phi, mean(onQ.readingsAt(0))],
        'marginal at φ = 0° centred': onP.view.phi,
        'moved to φ = 90°': centres.indexOf(Math.max(...centres)),
        'out to 3': Math.max(...centres),
      },
    };
  },

  (along, across) => {
    const { truth: cat } = across;
    const mixture = new Truth('cat:q0=4.243,loss=0.5');
    const humps = ({ density, x }: { density: Float64Array; x: Float64Array }) => peaksOf(density, x).length;
    const stripes = (phi: number) =>
      highest(cat.shadow(phi).map((value, i) => value - mixture.shadowAt(phi, AXIS[i])));
    const summed = (q: number) => STEP * sum(AXIS.slice(0, -1).map((p) => cat.at(q, p)));
    const count = humps(across.scene('shadow'));
    return {
      formula: [
        String.raw`\operatorname{pr}(x \mid 0) = \int W(x,p)\,dp`,
        [0, 1, 3].every((q) => near(summed(q), cat.shadowAt(0, q))),
      ],
      choices: [count === 1, count > 2, count === 2],
      text: {
        'a pair of humps': humps(along.scene('shadow')) === 2,
        'The fringes cancel': near(summed(0), 0, 1e-3),
        'phase to 90°': across.view.phi,
        'falls to zero': cat.shadowAt(90, Math.PI / 6),
        'would cast a smooth hump': peaksOf(mixture.shadow(90)).length === 1,
        'away from 90°. By 60° the stripes have all but gone': (from, to) => stripes(to) < stripes(from) / 8,
      },
    };
  },

  ({ truth: vacuum }, { truth: photon }) => ({
    choices: [
      photon.shadowAt(0, 0) < 0,
      photon.shadowAt(0, 0),
      near(photon.shadowAt(0, 0), highest(photon.shadow(0))),
    ],
    text: {
      'likeliest reading is zero': peaksOf(vacuum.shadow(0)),
      'the same at every phase': PHASES.every((phi) => near(photon.shadowAt(phi, 1), photon.shadowAt(0, 1))),
      'no shadow ever is': Object.keys(states).every((name) =>
        PHASES.every((phi) => lowest(new Truth(name).shadow(phi)) >= 0),
      ),
    },
  }),
];
