import { expect, it } from 'vitest';
import { Random } from '../../numerics/random.ts';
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
