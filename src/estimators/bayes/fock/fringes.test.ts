import { expect, it } from 'vitest';
import { mean, posteriorOf, runOn } from '../../../../validate/bayes-trials.ts';
import { simulateReadings } from '../../../measurement/simulator.ts';
import { completed } from '../../../numerics/cache.ts';
import { Random } from '../../../numerics/random.ts';
import { fidelity } from '../../../quantum/comparison.ts';
import { factorOfState, stateOfFactor } from '../../../quantum/factor.ts';
import { buildState } from '../../../quantum/states/build.ts';
import { samplerOf } from '../chain.ts';
import { roughEstimate } from '../rough.ts';
import { accepts, sumOf } from '../sampler.ts';
import { Chart } from './chart.ts';
import { Circle } from './circle.ts';
import { SeriesDensity } from './density.ts';
import { otherFringes } from './fringes.ts';
import { Hierarchy } from './hierarchy.ts';
import { axisOf, quarterTurned } from './legs.ts';
import type { Series } from './series.ts';

const readingsOf = (n: number) =>
  simulateReadings(buildState('cat:q0=2.9,rotate=35,loss=0.2'), { n, eta: 0.85, seed: 1 });

it('turns an even cat into an odd one, along any axis', () => {
  const even = buildState('cat:q0=3,rotate=35');
  const ket = factorOfState(even, 1);
  const turned = stateOfFactor(quarterTurned(ket, axisOf(ket)!), even.size);
  expect(fidelity(turned, buildState('cat:q0=3,rotate=35,phase=180'))).toBeGreaterThan(0.999);
});

it('visits the phases between the legs as often as the posterior asks', async () => {
  const [n, levels] = [300, 13];
  const data = readingsOf(n);
  const run = runOn('fock-series', {}, data, levels);
  const sampler = await samplerOf(run);
  const random = Random.keyed('fringes');
  const point = sampler.start(completed(sampler.prepare(completed(roughEstimate(data)))), random) as Series;
  const hierarchy = new Hierarchy(levels, 4, true);
  const chart = Chart.around(new SeriesDensity(run.model.cells, hierarchy), point, hierarchy.columns, random);
  const axis = point.outlook.axis!;
  let x = chart.positionOf(point);
  let logDensity = chart.logDensity(x);

  // Levels 3 and 4 of the source tell every phase from every other.
  const marks = (at: Float64Array) => {
    const [a, b, c, d] = at.subarray(hierarchy.length + 6);
    return [
      (a * a + b * b) / (a * a + b * b + c * c + d * d),
      (a * d - b * c) / (a * a + b * b + c * c + d * d),
    ];
  };
  const circle = new Circle(chart, x, axis, n);
  const grid = Array.from({ length: 200 }, (_, i) => circle.at((2 * Math.PI * i) / 200).slice());
  const weights = grid.map((at) => Math.exp(chart.logDensity(at) - logDensity));
  const visited = Array.from({ length: 10_000 }, () => {
    const proposal = otherFringes(chart, x, logDensity, axis, n, random);
    const proposed = chart.logDensity(proposal.position);
    if (accepts(proposed - logDensity + proposal.logRatio, random))
      [x, logDensity] = [proposal.position, proposed];
    return marks(x);
  });
  for (const which of [0, 1]) {
    const exact = sumOf(grid.map((at, i) => weights[i] * marks(at)[which])) / sumOf(weights);
    expect(Math.abs(mean(visited.map((mark) => mark[which])) - exact)).toBeLessThan(0.015);
  }
});

it('passes between an even and an odd faint cat every few sweeps', async () => {
  const { draws } = await posteriorOf('fock-series', { chains: 2, draws: 500 }, readingsOf(2000));
  for (const chain of draws!.parity) {
    const changes = chain.filter((parity, i) => i > 0 && parity * chain[i - 1] < 0).length;
    expect(changes).toBeGreaterThan(chain.length / 5);
  }
});
