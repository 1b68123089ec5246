import { expect, test } from 'vitest';
import { automaticCutOff } from '../src/estimators/kernel/auto.ts';
import { backProjection } from '../src/estimators/kernel/back-projection.ts';
import { lepskiCutOff } from '../src/estimators/kernel/lepski.ts';
import { errorCurve } from '../src/estimators/kernel/rules.ts';
import { reconstruct, simulate, state } from '../src/index.ts';
import { completed } from '../src/numerics/cache.ts';
import { distances } from '../src/numerics/grid.ts';
import { states } from '../src/quantum/states/catalogue.ts';
import { wignerOn } from '../src/quantum/wigner.ts';
import { directSum, exactKernel, shareOfTolerance } from './direct-sum.ts';

const seeds = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median sup error on [−6, 6]² of each rule. */
function medianErrors(spec, n, eta, size, rules) {
  const [rho, grid] = [state(spec), { extent: 6, size }];
  const truth = wignerOn(rho, grid);
  const choose = {
    auto: (data) => automaticCutOff(data, 'hard'),
    lepski: (data) => completed(lepskiCutOff(data, grid, { window: 'hard', kappa: 1, lepskiX: 'auto' })),
    oracle: (data) => completed(errorCurve({ data, grid, oracle: () => truth }, 'hard')).best,
  };
  const errors = seeds.map((seed) => {
    const data = simulate(rho, { n, eta, seed });
    return rules.map(
      (rule) =>
        distances(backProjection(data, grid, { cutOff: choose[rule](data), window: 'hard' }), truth, grid)
          .sup,
    );
  });
  return rules.map((_, i) => median(errors.map((row) => row[i])));
}

test('the automatic bandwidth is near the oracle over the catalogue', () => {
  const cases = Object.keys(states).flatMap((spec) =>
    [1e3, 1e4, 1e5, 1e6].flatMap((n) =>
      [0.7, 0.85, 1].map((eta) => {
        const [auto, oracle] = medianErrors(spec, n, eta, 129, ['auto', 'oracle']);
        return { spec, n, eta, ratio: auto / oracle };
      }),
    ),
  );
  const mean = Math.exp(cases.reduce((sum, { ratio }) => sum + Math.log(ratio), 0) / cases.length);
  const worst = cases.toSorted((a, b) => b.ratio - a.ratio).slice(0, 3);
  console.log('auto over oracle, geometric mean:', mean, 'worst:', worst);
  expect(mean).toBeLessThan(1.2);
  expect(worst[0].ratio).toBeLessThan(1.6);
});

test.each([
  ['fock:n=1', 1e5, 0.05],
  ['cat:q0=3', 5e5, 0.11],
])('the paper’s example %s', (spec, n, limit) => {
  const [auto, lepski, oracle] = medianErrors(spec, n, 0.9, 256, ['auto', 'lepski', 'oracle']).map(
    (error) => Math.PI * error,
  );
  console.log(spec, 'sup error over max |W|:', { auto, lepski, oracle });
  expect(auto).toBeLessThan(limit);
});

test('the fast route meets the direct sum at every size and efficiency', async () => {
  let worst = 0;
  for (const [spec, extent] of [
    ['cat:q0=3,rotate=25', 6],
    ['coherent:q=-8,p=6', 13],
  ]) {
    for (const eta of [0.5, 0.75, 0.9, 1]) {
      for (const bandwidth of [0.1, 0.2, 0.5]) {
        const kernel = exactKernel(bandwidth, eta);
        for (const n of [100, 1e4, 1e6]) {
          const data = simulate(spec, { n, eta });
          const result = await reconstruct(data, { bandwidth, extent });
          worst = Math.max(
            worst,
            shareOfTolerance(result, (points) => directSum(data, kernel, points)),
          );
        }
      }
    }
  }
  console.log('largest share of the tolerance:', worst);
  expect(worst).toBeLessThan(1);
});
