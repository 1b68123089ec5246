import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../parameters/input-error.ts';
import { photonProbabilities } from '../density-matrix.ts';
import { buildState } from './build.ts';
import { modifiers, states } from './catalogue.ts';
import { entryOf, formatState, MATRIX, parseState } from './spec.ts';

const odd = fc.oneof(
  fc.string(),
  fc.double().map(String),
  fc.constantFrom('', '-0', '1e-320', '1e999', '0x1', '%', '%2', '=', ':', '__proto__', 'constructor'),
);
const mostly = (usual: fc.Arbitrary<string>) => fc.oneof({ arbitrary: usual, weight: 5 }, odd);

const specs = fc.constantFrom(MATRIX, ...Object.keys(states)).chain((name) => {
  const own = name === MATRIX ? ['file', 'data'] : Object.keys(entryOf(name).parameters);
  const key = mostly(fc.constantFrom(...own, ...Object.keys(modifiers)));
  const value = mostly(fc.constantFrom('0', '1', '2', '0.5', '-1', '1e-200', '180', 'AAAAAAAA8D8'));
  return fc
    .tuple(mostly(fc.constant(name)), fc.array(fc.tuple(key, value), { maxLength: 3 }))
    .map(([head, pairs]) => `${head}:${pairs.map((pair) => pair.join('=')).join()}`);
});

test('any text gives a state of trace 1 or a message', () => {
  let built = 0;
  const survives = (text: string) => {
    try {
      expect(photonProbabilities(buildState(text)).reduce((sum, p) => sum + p)).toBeCloseTo(1, 8);
    } catch (error) {
      if (error instanceof InputError) return;
      throw error;
    }
    built++;
    const written = formatState(parseState(text));
    expect(formatState(parseState(written))).toBe(written);
  };
  fc.assert(fc.property(specs, survives), { seed: 1, numRuns: 2000 });
  expect(built).toBeGreaterThan(200);
});
