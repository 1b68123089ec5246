import { expect, test } from 'vitest';
import { study } from '../index.ts';
import { linspace } from '../numerics/grid.ts';
import { quadratureDensity } from '../quantum/marginal.ts';
import { buildState } from '../quantum/states/build.ts';
import { wignerOn } from '../quantum/wigner.ts';
import { bandwidthFacts } from './papers-findings.ts';
import { bandHolds, rescaledMap, rescaledMarginal } from './papers.ts';
import { valueAt } from './raster.ts';

const { PI, exp, cos, SQRT2 } = Math;

// Naulet and Barat's wave functions (their Section 4.1), and their definition (1) of W.
const waves = {
  'cat:q0=5.013257': (x) =>
    (exp(-PI * (x - 2) ** 2) + exp(-PI * (x + 2) ** 2)) / 2 ** 0.25 / Math.sqrt(1 + exp(-8 * PI)),
  'fock:n=2': (x) => ((4 * PI * x * x - 1) * exp(-PI * x * x)) / 2 ** 0.25,
};
const theirWigner = (wave, x, omega) =>
  linspace(-10, 10, 2001).reduce(
    (sum, t) => sum + 0.01 * wave(x + t / 2) * wave(x - t / 2) * cos(2 * PI * omega * t),
    0,
  );

const marginalOf = (spec, phase) => {
  const y = linspace(-8, 8, 161);
  const reference = quadratureDensity(buildState(spec), phase, y);
  return { phase, y, reference, estimate: { value: reference } };
};

test.each(Object.entries(waves))('the map and the marginal of %s are in the paper’s units', (spec, wave) => {
  const grid = { extent: 8, size: 513 };
  const values = wignerOn(buildState(spec), grid);
  const { image, x } = rescaledMap({ title: '', values, grid, palette: 'wigner', largest: 1 / PI });
  expect([x.label, image.scale.limit]).toEqual(['x', 2]);
  for (const [x, omega] of [
    [0, 0],
    [0.1, 0.125],
    [-0.3, 0.5],
    [2, 0.2],
  ])
    expect(valueAt(image, x, omega)).toBeCloseTo(theirWigner(wave, x, omega), 1);

  const truth = rescaledMarginal(marginalOf(spec, 0), 'x', false).marks.at(-1);
  truth.x.forEach((x, i) => expect(truth.y[i]).toBeCloseTo(wave(x) ** 2, 4));
});

test('the cat’s momentum is cropped to its fringes', () => {
  const { x, marks } = rescaledMarginal(marginalOf('cat:q0=5.013257', PI / 2), 'ω', true);
  expect(x.range[1]).toBeGreaterThan(1);
  expect(x.range[1]).toBeLessThan(1.5);
  expect(marks.at(-1).y[80]).toBeCloseTo(2 * SQRT2, 4);
});

test('a band that misses the truth at one point does not hold it', () => {
  const marginal = marginalOf('fock:n=2', 0);
  const [low, high] = [-0.01, 0.01].map((by) => marginal.reference.map((value) => value + by));
  expect(bandHolds(marginal)).toBeUndefined();
  expect(bandHolds({ ...marginal, estimate: { low, high } })).toBe(true);
  expect(bandHolds({ ...marginal, estimate: { low, high: high.with(80, 0) } })).toBe(false);
});

test('errors beside the kernel’s figures are relative to the peak of W', async () => {
  const found = await study('fock', { n: 5000, grid: 33, repeats: 2, points: 8 });
  const lowest = Math.min(...found.series[0].points.map(({ sup }) => sup.mean));
  expect(Number(bandwidthFacts(found)['Lowest relative error']) / (PI * lowest)).toBeCloseTo(1, 1);
});
