import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { traced } from '../src/estimators/bayes/chain.ts';
import { reconstructFiles } from '../src/index.ts';
import { simulateReadings } from '../src/measurement/simulator.ts';
import { fidelity } from '../src/quantum/comparison.ts';
import { buildState } from '../src/quantum/states/build.ts';
import { bandHolds, mean, median, posteriorOf } from './bayes-trials.ts';

const PRIORS = ['mixture', 'wilson'] as const;
const CAT = 'cat:q0=5.013257';

it.each([
  ['mixture', 'fock:n=2', 0.97],
  ['mixture', CAT, 0.92],
  ['wilson', 'fock:n=2', 0.95],
  ['wilson', CAT, 0.85],
] as const)('the paper’s example: %s on %s', async (prior, spec, least) => {
  const truth = buildState(spec);
  const [fidelities, held]: number[][] = [[], []];
  for (let seed = 1; seed <= 21; seed++) {
    const data = simulateReadings(truth, { n: 2000, eta: 0.95, seed });
    const { rho, marginal } = await posteriorOf(prior, { rank: 1, chains: 1, draws: 300 }, data);
    fidelities.push(fidelity(rho!, truth));
    for (const phase of [0, Math.PI / 4, Math.PI / 2])
      held.push(Number(bandHolds(marginal, truth, data.eta, phase)));
  }
  console.log(
    prior,
    spec,
    `median fidelity ${median(fidelities).toFixed(3)}, bands held ${mean(held).toFixed(2)}`,
  );
  expect(median(fidelities)).toBeGreaterThan(least);
});

describe.each(PRIORS)('mixed states: %s', (prior) => {
  // Confidently wrong is the truth more than half the interval's width outside it: about four standard deviations.
  it.each(['fock:n=1,loss=0.3', 'thermal:nbar=1', 'cat:q0=2,loss=0.2'])(
    'is not confidently wrong on %s',
    async (spec) => {
      const truth = buildState(spec);
      const misses: number[] = [];
      for (let seed = 1; seed <= 12; seed++) {
        const data = simulateReadings(truth, { n: seed % 2 ? 2000 : 20_000, eta: 0.9, seed });
        const { measure } = await posteriorOf(prior, { chains: 1, draws: 250 }, data);
        for (const observable of traced) {
          const [low, high] = measure(observable)!.interval!;
          const actual = observable.of(truth);
          misses.push(Math.max(low - actual, actual - high, 0) / (high - low));
        }
      }
      const coverage = mean(misses.map((miss) => Number(miss === 0)));
      console.log(
        prior,
        spec,
        `intervals held ${coverage.toFixed(2)}, worst miss ${Math.max(...misses).toFixed(2)} widths`,
      );
      expect(Math.max(...misses)).toBeLessThan(0.5);
    },
  );
});

const real = process.env.REAL_DATA_DIR;
const drahi = { eta: 0.5, vacuumVariance: 0.5 };

describe.skipIf(!real).each(PRIORS)('other people’s data: %s', (method) => {
  it.each([
    ['drahi-qubits', /V\.txt$/, drahi],
    ['drahi-qubits', /Circular_Plus\.txt$/, drahi],
    ['drahi-qubits', /Diagonal_Plus\.txt$/, drahi],
    ['strandberg-zero-two', /\.dat$/, { eta: 0.5, vacuumVariance: 0.5, phases: '0:180' }],
    ['moiseev-zero-one', /\.npy$/, { eta: 1, vacuumVariance: 0.25 }],
    ['konno-gkp', /\.npy$/, { eta: 1, vacuumVariance: 0.5 }],
  ])('agrees with maximum likelihood on %s %s', async (folder, pattern, options) => {
    const files = readdirSync(join(real!, folder))
      .filter((name) => pattern.test(name))
      .map((name) => ({ name, bytes: readFileSync(join(real!, folder, name)) }));
    const best = await reconstructFiles(files, { ...options, method: 'maxlik' });
    const posterior = await reconstructFiles(files, { ...options, method });
    const [ours, theirs] = [posterior, best].map(({ observables }) =>
      traced.map(({ name }) => observables[name]),
    );
    const shown = (values: typeof ours) =>
      values.map(
        ({ value, interval }) => `${value.toFixed(3)} [${interval!.map((end) => end.toFixed(3)).join(' ')}]`,
      );
    console.log(
      method,
      files[0].name,
      shown(ours),
      shown(theirs),
      posterior.settings.draws,
      posterior.warnings,
    );
    expect(posterior.converged).toBe(true);
    ours.forEach(({ interval }, i) => {
      expect(interval![0]).toBeLessThan(theirs[i].interval![1]);
      expect(interval![1]).toBeGreaterThan(theirs[i].interval![0]);
    });
  });
});
