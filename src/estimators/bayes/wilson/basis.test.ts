import { expect, it } from 'vitest';
import { dot } from '../../../numerics/lbfgs.ts';
import { latticeSites, sampledWindow, SAMPLING, wilsonKets } from './basis.ts';
import { WilsonSeries } from './series.ts';

it('has the known values of the tight window at 0, ½ and 1', () => {
  const window = sampledWindow();
  [1.29178245, 0.40255237, -0.05579521].forEach((value, i) => {
    expect(window[(window.length + i * SAMPLING) / 2]).toBeCloseTo(value, 7);
  });
});

it('is orthonormal', () => {
  const kets = wilsonKets(latticeSites(), 200);
  kets.forEach((a, j) => kets.forEach((b, k) => expect(dot(a, b)).toBeCloseTo(Number(j === k), 8)));
});

it('has 10, 25 and 46 functions within radius 2, 3 and 4, on 32, 54 and 82 levels', () => {
  expect(new WilsonSeries(4).shells.slice(1)).toMatchObject([
    { to: 10, levels: 32 },
    { to: 25, levels: 54 },
    { to: 46, levels: 82 },
  ]);
});
