import { expect, it } from 'vitest';
import { advanceChain, newChain, samplerOf, traced } from '../src/estimators/bayes/chain.ts';
import { mixingOf } from '../src/estimators/bayes/convergence.ts';
import { roughEstimate } from '../src/estimators/bayes/rough.ts';
import { simulateReadings } from '../src/measurement/simulator.ts';
import { completed } from '../src/numerics/cache.ts';
import { Random } from '../src/numerics/random.ts';
import { buildState } from '../src/quantum/states/build.ts';
import { runOn } from './bayes-trials.ts';

const DRAWS = 600;

it.each([
  ['fock:n=1,loss=0.3', 5],
  ['kitten:db=4,loss=0.2', 11],
  ['thermal:nbar=1', 12],
  ['cat:q0=2,loss=0.1,dephasing=15', 12],
])('chains from the prior agree with chains from the fit on %s', async (spec, levels) => {
  const data = simulateReadings(buildState(spec), { n: 2000, eta: 0.85, seed: 1 });
  const run = { ...runOn('fock-series', {}, data, levels), warmUp: 300 };
  const sampler = await samplerOf(run);
  run.start = completed(sampler.prepare(completed(roughEstimate(data))));
  const traces: Float64Array[][] = traced.map(() => []);
  for (let index = 0; index < 4; index++) {
    let chain = newChain(run.model, sampler, index);
    if (index > 0) chain.point = sampler.fromPrior(Random.keyed('start', index));
    const values: number[][] = traced.map(() => []);
    while (chain.kept < DRAWS) {
      const step = await advanceChain({ run, chain, until: DRAWS });
      chain = step.chain;
      step.traces.forEach((trace, i) => values[i].push(...trace));
    }
    values.forEach((trace, i) => traces[i].push(Float64Array.from(trace)));
  }
  const worst = Math.max(...traces.map((chains) => mixingOf(chains).rHat));
  console.log(spec, `largest R̂ ${worst.toFixed(3)}`);
  expect(worst).toBeLessThan(1.05);
});
