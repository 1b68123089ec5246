import { expect, it } from 'vitest';
import { Random } from '../../numerics/random.ts';
import { mixingOf } from './convergence.ts';
import { hamiltonianMove, type Landscape } from './hamiltonian.ts';

const precisions = Float64Array.from({ length: 200 }, (_, i) => 1 + (i % 3));

function gaussian(position: Float64Array, curvature?: Float64Array): Landscape {
  function logDensity(x: Float64Array, gradient: Float64Array) {
    x.forEach((value, i) => (gradient[i] = -precisions[i] * value));
    return x.reduce((sum, value, i) => sum + (value * gradient[i]) / 2, 0);
  }
  return { position, mass: precisions, terms: [], walls: [], logDensity, force: logDensity, curvature };
}

function run(curvature: Float64Array | undefined, step: number) {
  const random = Random.keyed('gaussian');
  let x: Float64Array = precisions.map((precision) => random.normal() / Math.sqrt(precision));
  let [acceptance, variance] = [0, 0];
  for (let move = 0; move < 1000; move++) {
    const trajectory = hamiltonianMove(gaussian(x, curvature), step, 2, random);
    x = trajectory.end ?? x;
    acceptance += trajectory.acceptance / 1000;
    variance += x.reduce((sum, value, i) => sum + precisions[i] * value * value, 0) / (1000 * x.length);
  }
  return { acceptance, variance };
}

it('accepts every trajectory on a Gaussian whose curvature it knows', () => {
  expect(run(undefined, 0.8).acceptance).toBeLessThan(0.5);
  const { acceptance, variance } = run(precisions, 0.8);
  expect(acceptance).toBeCloseTo(1, 9);
  expect(variance).toBeCloseTo(1, 1.5);
});

it('keeps the right variance when the curvature is wrong', () => {
  const doubled = precisions.map((precision) => 2 * precision);
  expect(run(doubled, 0.6).variance).toBeCloseTo(1, 1.5);
});

/** A skewed density, exp(x − eˣ), whose mean is minus Euler's constant and whose variance is π²/6. */
function skewed(position: Float64Array, slow?: Landscape['slow']): Landscape {
  function logDensity([x]: Float64Array, gradient: Float64Array) {
    gradient[0] = 1 - Math.exp(x);
    return x - Math.exp(x);
  }
  return { position, mass: Float64Array.of(1), terms: [], walls: [], logDensity, slow };
}

function walk(step: number, slow?: Landscape['slow']) {
  const random = Random.keyed('skewed');
  const values = new Float64Array(100_000);
  let [x, heading]: [Float64Array, number[]] = [Float64Array.of(0), []];
  for (let move = 0; move < values.length; move++) {
    const trajectory = hamiltonianMove(skewed(x, slow), step, 1, random, heading);
    [x, heading] = [trajectory.end ?? x, trajectory.heading];
    values[move] = x[0];
  }
  return values;
}

it('keeps the density when momentum persists, though many moves are rejected', () => {
  const values = walk(1.6, [0, 1]);
  const meanOf = (power: number) => values.reduce((sum, x) => sum + (x + 0.5772) ** power, 0) / values.length;
  expect(values.filter((x, i) => x === values[i - 1]).length).toBeGreaterThan(20_000);
  expect(meanOf(1)).toBeCloseTo(0, 1);
  expect(meanOf(2)).toBeCloseTo(Math.PI ** 2 / 6, 1);
});

it('crosses a wide density sooner when momentum persists', () => {
  expect(mixingOf([walk(0.2, [0, 1])]).bulk).toBeGreaterThan(5 * mixingOf([walk(0.2)]).bulk);
});
