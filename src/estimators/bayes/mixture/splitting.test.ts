import { expect, it } from 'vitest';
import { Random } from '../../../numerics/random.ts';
import { infidelity } from '../blend/columns.ts';
import { type CoherentTerm, pureOf, writeKet } from './atoms.ts';
import { merged, split, squaredGap } from './splitting.ts';

const random = Random.keyed('splitting');
const splittings = Array.from({ length: 50 }, () =>
  split({ re: random.normal(), im: random.normal(), x: 2 * random.normal(), y: random.normal() }, random),
);

it('undoes a split by a merger, with the same ratio', () => {
  for (const { whole, pair, logRatio } of splittings) {
    const back = merged([pair[1], pair[0]]);
    for (const key of ['re', 'im', 'x', 'y'] as const) expect(back.whole[key]).toBeCloseTo(whole[key], 9);
    expect(back.logRatio).toBeCloseTo(logRatio, 8);
  }
});

it('changes the ket only at second order in the gap, however far out the atom lies', () => {
  const ketOf = (atoms: CoherentTerm[]) => {
    const ket = new Float64Array(200);
    writeKet(pureOf(atoms), ket);
    return ket;
  };
  for (const { whole, pair } of splittings)
    expect(infidelity(ketOf([whole]), ketOf(pair))).toBeLessThan(squaredGap(...pair) ** 2);
});
