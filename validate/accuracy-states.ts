// The states of the accuracy table. The Fock series' prior was tuned on `TUNING` alone, and `REPORTED` judges it.
import { addState } from '../src/estimators/bayes/chain.ts';
import { zeroMatrix } from '../src/numerics/matrix.ts';
import { Random } from '../src/numerics/random.ts';
import type { DensityMatrix } from '../src/quantum/density-matrix.ts';
import { stateOfFactor } from '../src/quantum/factor.ts';
import { buildState } from '../src/quantum/states/build.ts';

export type Group = 'catalogue' | 'lossy' | 'random' | 'tainted';

export interface Kind {
  group: Group;
  name: string;
  /** A random kind is another state for each seed. */
  state(seed: number): DensityMatrix;
}

/** AA†/tr for a complex Gaussian A whose rows fall in variance by `decay` from level to level. */
function randomState(rank: number, levels: number, decay: number, seed: number): DensityMatrix {
  const random = Random.keyed('state', rank, levels, seed);
  const factor = new Float64Array(2 * levels * rank).map(
    (_, at) => decay ** (Math.floor(at / (2 * rank)) / 2) * random.normal(),
  );
  return stateOfFactor(factor, levels);
}

const listed = (group: Group, name: string): Kind => ({ group, name, state: () => buildState(name) });

const withAndWithoutLoss = (spec: string, loss: number) => [
  listed('catalogue', spec),
  listed('lossy', `${spec},loss=${loss}`),
];

const ranked = (rank: number, levels: number, decay = 1): Kind => ({
  group: 'random',
  name: `rank ${rank} on ${levels} ${decay < 1 ? 'fading ' : ''}levels`,
  state: (seed) => randomState(rank, levels, decay, seed),
});

/** `other` is a spec, or the rank of a random state on six levels. */
const tainted = (spec: string, percent: number, other: string | number): Kind => ({
  group: 'tainted',
  name: `${spec} + ${percent}% ${typeof other === 'number' ? `random rank ${other}` : other}`,
  state(seed) {
    const main = buildState(spec);
    const taint = typeof other === 'number' ? randomState(other, 6, 1, seed) : buildState(other);
    const sum = zeroMatrix(Math.max(main.size, taint.size));
    addState(sum, main, 1 - percent / 100);
    addState(sum, taint, percent / 100);
    return sum;
  },
});

export const TUNING: Kind[] = [
  ...withAndWithoutLoss('fock:n=2', 0.35),
  ...withAndWithoutLoss('coherent:q=1.5,p=1.5', 0.3).slice(0, 1),
  ...withAndWithoutLoss('squeezed:db=4,rotate=30', 0.3),
  listed('catalogue', 'thermal:nbar=0.5'),
  ...withAndWithoutLoss('cat:q0=2.2,phase=90', 0.1),
  ...withAndWithoutLoss('superposition:c0=1,c1=2,arg1=40', 0.3),
  listed('lossy', 'kitten:db=3,loss=0.3'),
  ranked(2, 4),
  ranked(3, 7),
  ranked(5, 9, 0.7),
  tainted('fock:n=2', 4, 'thermal:nbar=0.5'),
  tainted('cat:q0=2.2', 3, 2),
  tainted('squeezed:db=4,loss=0.1', 5, 'coherent:q=1'),
  tainted('superposition:c0=1,c1=2', 2, 'fock:n=2'),
  ...withAndWithoutLoss('cat:q0=2.7,rotate=20', 0.15),
  listed('catalogue', 'cat:q0=2.7,phase=120'),
  ...withAndWithoutLoss('fock:n=5', 0.15),
  ...withAndWithoutLoss('cat:q0=3.2,phase=180,rotate=50', 0.25),
  ...withAndWithoutLoss('superposition:c0=5,c1=4,arg1=110', 0.15),
  tainted('cat:q0=2.8,phase=180', 6, 'thermal:nbar=0.7'),
  tainted('coherent:q=1,p=1.4', 2.5, 'fock:n=1'),
  tainted('coherent:q=2.4', 1.5, 'fock:n=2'),
  listed('catalogue', 'cat:q0=3.15'),
  tainted('cat:q0=3.15', 4, 'thermal:nbar=1.4'),
  ...withAndWithoutLoss('superposition:c0=6,c1=5,arg1=70', 0.22),
  listed('lossy', 'superposition:c0=19,c1=20,arg1=70,loss=0.19'),
  ...withAndWithoutLoss('cat:q0=2.95,rotate=35', 0.21),
  ...withAndWithoutLoss('cat:q0=2.9,phase=70', 0.2),
  ranked(2, 7),
  ranked(3, 6),
  ranked(5, 5),
  ranked(4, 7),
  ranked(5, 7),
  ranked(6, 9),
  tainted('fock:n=2', 3, 2),
  tainted('fock:n=1', 2, 'coherent:q=2'),
];

export const REPORTED: Kind[] = [
  ...['fock:n=1', 'coherent:q=3', 'squeezed:db=6', 'thermal:nbar=1', 'cat:q0=3', 'kitten:db=4']
    .concat('photon-added:q=1', 'gkp:delta=0.4', 'superposition:c0=1,c1=1')
    .flatMap((spec) => withAndWithoutLoss(spec, 0.2)),
  ranked(2, 6),
  ranked(3, 5),
  ranked(4, 10, 0.75),
  ranked(5, 8),
  ranked(6, 6),
  tainted('fock:n=1', 3, 3),
  tainted('cat:q0=3', 5, 'thermal:nbar=1'),
  tainted('kitten:db=4,loss=0.1', 4, 'squeezed:db=4'),
  tainted('coherent:q=2', 2, 'fock:n=1'),
  tainted('squeezed:db=6', 3, 1),
];
