import { expect, test } from 'vitest';
import { reconstruct, simulate, state, stateResult } from '../src/index.ts';

const REPEATS = 1000;

test.each([
  ['fock:n=1', 0.6, 3],
  ['superposition:c0=1,c1=1,arg1=60,c3=1,loss=0.2', 0.75, 4],
  ['cat:q0=1.5,rotate=30', 0.9, 9],
  ['kitten:db=2', 1, 10],
])(
  'pattern functions are unbiased for %s at η = %d, and their intervals cover',
  async (spec, eta, levels) => {
    const rho = state(spec);
    const truth = { ...stateResult(spec).observables, fidelity: { value: 1 } };
    const scores = new Map();
    const record = (name, score) => scores.set(name, [...(scores.get(name) ?? []), score]);
    const names = ['meanPhotons', 'parity', ...(spec.includes('loss') ? [] : ['fidelity'])];
    for (let seed = 1; seed <= REPEATS; seed++) {
      const result = await reconstruct(simulate(rho, { n: 10_000, eta, seed }), {
        method: 'pattern',
        levels,
        grid: 8,
        target: spec,
      });
      for (let j = 0; j < levels; j++) {
        for (let k = 0; k <= j; k++) {
          for (const part of j === k ? ['re'] : ['re', 'im']) {
            const exact = j < rho.size ? rho[part][j * rho.size + k] : 0;
            record(`${part} ${j} ${k}`, (result.rho[part][j][k] - exact) / result.rhoErrors[part][j][k]);
          }
        }
      }
      for (const name of names) {
        const { value, interval } = result.observables[name];
        record(name, (1.96 * (value - truth[name].value)) / (interval[1] - value));
      }
    }
    const coverages = [...scores.values()].map(
      (all) => all.filter((score) => Math.abs(score) < 1.96).length / REPEATS,
    );
    const biases = [...scores.values()].map(
      (all) => Math.abs(all.reduce((sum, score) => sum + score)) / REPEATS,
    );
    console.log(
      spec,
      'coverage',
      Math.min(...coverages),
      Math.max(...coverages),
      'largest bias in standard errors',
      Math.max(...biases),
    );
    expect(Math.min(...coverages)).toBeGreaterThan(0.92);
    expect(Math.max(...coverages)).toBeLessThan(0.98);
    expect(Math.max(...biases)).toBeLessThan(4 / Math.sqrt(REPEATS));
  },
);
