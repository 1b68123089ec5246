import fc from 'fast-check';
import { expect, test } from 'vitest';
import { states } from '../quantum/states/catalogue.ts';
import { formatState, parseState } from '../quantum/states/spec.ts';
import { seal, unseal } from './sealed.ts';

const specs = Object.keys(states).map((name) => formatState(parseState(name)));

test('every state comes back, and all seal to one length', () => {
  const sealed = specs.map((spec) => seal(spec, 'salt'));
  expect(sealed.map(unseal)).toEqual(specs);
  expect(new Set(sealed.map(({ length }) => length)).size).toBe(1);
});

test('two seals of one state have next to nothing in common', () => {
  const [first, second] = ['a', 'b'].map((salt) => seal('vacuum', salt));
  expect([...first].filter((letter, i) => letter === second[i]).length).toBeLessThan(first.length / 10);
});

test('a damaged seal is refused, and never gives another state', () => {
  const spec = 'cat:q0=3.25,legs=3';
  const sealed = seal(spec, 'salt');
  const damage = fc.tuple(fc.nat(sealed.length - 1), fc.string({ maxLength: 2 }), fc.boolean());
  const opened = ([at, text, cut]) => {
    try {
      return unseal(sealed.slice(0, at) + text + (cut ? '' : sealed.slice(at + 1)));
    } catch (error) {
      return error.message;
    }
  };
  fc.assert(
    fc.property(damage, (change) => opened(change) === spec || /damaged/.test(opened(change))),
    { seed: 1, numRuns: 500 },
  );
});

test('a link that was handed out still opens', () => {
  expect(
    unseal(
      '0abc123.i_WTwQ2vrwZQmdohu7cORi0T9YSi0T2xrHBu1vu93PZfxm8w99kpbC1jqNuVo6ya5nCX9g0hLICoQMeBw67mcRm5K53EoYLnRAK2T8tj33wvP2S60wCUiCkuwQcXR6vvIhAircNH4g5BlS-H2y9u9H-mg7E_yot5q8zDOyE554xXYUlBrO3LT4Xcu5buHM9BHxPTl1NgYoPw_Wm25dSfG1KbTcCH91ASEhltfkb8kGdCdK8GJb1EuP7oAcGzokZLNbzB6jtC6Q5EJLJT8NyWkNbKKUq1b_RUO6bk8jQu0L9NAyGL9_QDqq8IfcBavtZT',
    ),
  ).toBe('fock:n=2');
});
