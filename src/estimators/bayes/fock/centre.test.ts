import { describe, expect, it } from 'vitest';
import { completed } from '../../../numerics/cache.ts';
import { zeroMatrix } from '../../../numerics/matrix.ts';
import { Random } from '../../../numerics/random.ts';
import { fidelity, traceDistance } from '../../../quantum/comparison.ts';
import { projector } from '../../../quantum/density-matrix.ts';
import { stateOfFactor } from '../../../quantum/factor.ts';
import { addState } from '../chain.ts';
import { normalisedSum } from '../record.ts';
import { barycentre } from './barycentre.ts';
import { centreOf } from './centre.ts';

describe('the barycentre', () => {
  const middleOf = (draws: ReturnType<typeof zeroMatrix>[]) =>
    completed(barycentre(normalisedSum(draws), draws));

  it('averages the square roots of states that commute', () => {
    const kets = [
      { re: Float64Array.of(0.6, 0), im: Float64Array.of(0, 0.8) },
      { re: Float64Array.of(0.8, 0), im: Float64Array.of(0, -0.6) },
    ].map(projector);
    const mixed = (roots: number[]) => {
      const sum = zeroMatrix(2);
      kets.forEach((ket, i) => addState(sum, ket, (roots[i] / Math.hypot(...roots)) ** 2));
      return sum;
    };
    expect(traceDistance(middleOf([mixed([1, 0]), mixed([0.6, 0.8])]), mixed([1.6, 0.8]))).toBeLessThan(1e-6);
  });

  it('has a higher mean root fidelity than any state near it', () => {
    const random = Random.keyed('draws');
    const base = new Float64Array(32).map((_, at) => random.normal() / (1 + (at % 8)));
    const draws = Array.from({ length: 20 }, () =>
      stateOfFactor(
        base.map((value) => value + 0.2 * random.normal()),
        4,
      ),
    );
    const score = (rho: (typeof draws)[0]) =>
      draws.reduce((sum, draw) => sum + Math.sqrt(fidelity(rho, draw)), 0);
    const centre = middleOf(draws);
    for (const rival of [normalisedSum(draws), ...draws]) {
      const nudged = normalisedSum([...Array<typeof centre>(20).fill(centre), rival]);
      expect(score(nudged)).toBeLessThan(score(centre));
    }
  });
});

const mixed = (weight: number) => ({ ...zeroMatrix(2), re: Float64Array.of(1 - weight, 0, 0, weight) });
const reported = (weights: number[], likeliest = 0, qubit = false) =>
  completed(centreOf(weights.map(mixed), 1000, mixed(likeliest), qubit)).re[3];

it.each([0, 0.002, 0.1])('gives a qubit maximum likelihood’s lesser weight of %f', (weight) => {
  expect(reported([0, 0, 0.04], weight, true)).toBeCloseTo(weight, 9);
});

it('shrinks the lesser weights only where the draws doubt that the state is mixed', () => {
  expect(reported([0.04, 0.04, 0.04])).toBeCloseTo(0.04, 9);
  // The barycentre's lesser weight is 0.0045.
  expect(reported([0, 0, 0.04])).toBeLessThan(0.0005);
  // Maximum likelihood's weight is a floor, up to the barycentre's.
  expect(reported([0, 0, 0.04], 0.002)).toBeCloseTo(0.002, 4);
  expect(reported([0, 0, 0.04], 0.1)).toBeCloseTo(0.0045, 4);
});
