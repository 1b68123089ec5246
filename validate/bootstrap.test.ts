import { expect, test } from 'vitest';
import { detectedDensity } from '../src/estimators/ensemble.ts';
import { maxlik } from '../src/estimators/maxlik/index.ts';
import { solve } from '../src/estimators/maxlik/solve.ts';
import { inlinePool } from '../src/estimators/tasks.ts';
import { simulate, state } from '../src/index.ts';
import { linspace } from '../src/numerics/grid.ts';
import { parseValues } from '../src/parameters/parameter.ts';
import { comparedWith, observables, photonProbability } from '../src/quantum/observables.ts';

const REPEATS = 100;
const y = linspace(-4, 4, 41);
const options = parseValues(maxlik.parameters, { bootstrap: 100 });

test.each([
  ['fock:n=1', 2000, 0.85],
  ['fock:n=1,loss=0.3', 2000, 0.6],
  ['coherent:q=1', 2000, 0.85],
  ['cat:q0=1.5', 2000, 0.85],
  ['cat:q0=1.5,loss=0.01', 20_000, 0.85],
  ['squeezed:db=4,loss=0.1,rotate=90', 5000, 0.7],
  ['thermal:nbar=1', 2000, 0.85],
])('the bootstrap covers %s with n = %d at η = %d', async (spec, n, eta) => {
  const rho = state(spec);
  const wanted = [...observables, ...comparedWith(rho), ...[0, 1, 2].map(photonProbability)];
  const marginal = detectedDensity(rho, eta, 1, y);
  const hits = new Map();
  const record = (name, hit) => hits.set(name, [...(hits.get(name) ?? []), hit]);
  for (let seed = 1; seed <= REPEATS; seed++) {
    const data = simulate(rho, { n, eta, seed });
    let last;
    for await (const estimate of solve(
      { data, grid: { extent: 4, size: 8 }, pool: inlinePool, live: false },
      { ...options, bootstrapSeed: seed },
    ))
      last = estimate ?? last;
    for (const observable of wanted) {
      const { value, interval } = last.measure(observable);
      let truth = observable.of(rho);
      if (observable.period) truth -= observable.period * Math.round((truth - value) / observable.period);
      if (Number.isNaN(truth + value)) continue;
      record(observable.name, interval[0] <= truth + 1e-5 && truth - 1e-5 <= interval[1]);
    }
    const { low, high } = last.marginal(1, y);
    record(
      'band',
      marginal.every((density, i) => low[i] <= density && density <= high[i]),
    );
  }
  const coverage = [...hits].map(([name, list]) => [name, list.filter(Boolean).length / list.length]);
  console.log(spec, coverage.map(([name, share]) => `${name} ${Math.round(100 * share)}%`).join(', '));
  // Three standard errors below 95%.
  const least = 0.95 - 3 * Math.sqrt((0.95 * 0.05) / REPEATS);
  expect(coverage.filter(([, share]) => share < least)).toEqual([]);
});
