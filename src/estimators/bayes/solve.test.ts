import { describe, expect, it } from 'vitest';
import { reconstruct, simulate } from '../../index.ts';
import { estimatesOf, mean, posteriorOf } from '../../../validate/bayes-trials.ts';
import { simulateReadings } from '../../measurement/simulator.ts';
import { fidelity } from '../../quantum/comparison.ts';
import { buildState } from '../../quantum/states/build.ts';
import { inlinePool, type Pool } from '../tasks.ts';
import type { BayesDiagnostics } from './diagnostics.ts';

const readingsOf = (spec: string, n: number, eta = 0.9) =>
  simulateReadings(buildState(spec), { n, eta, seed: 1 });
const brief = { chains: 2, draws: 40 };

describe.each(['mixture', 'wilson'] as const)('%s', (prior) => {
  it('finds ρ₀₁ = −i/2 for (|0⟩ + i|1⟩)/√2', async () => {
    const { rho } = await posteriorOf(
      prior,
      { ...brief, chains: 1 },
      readingsOf('superposition:c0=1,c1=1,arg1=90', 5000),
    );
    expect(Math.hypot(rho!.re[1], rho!.im[1] + 0.5)).toBeLessThan(0.04);
  });

  it('shows the wave function of one photon, and where its W is negative', async () => {
    const estimates = await estimatesOf(prior, { ...brief, rank: 1 }, readingsOf('fock:n=1', 3000), {
      live: true,
    });
    expect(fidelity(estimates[0].rho!, buildState('fock:n=1'))).toBeGreaterThan(0.9);
    const { stage, diagnostics, uncertainty } = estimates.at(-1)!;
    const { negative, waveFunction, atoms, lattice, singles } = diagnostics as BayesDiagnostics;
    const origin = 16 * 33 + 16;
    expect([stage, negative![origin], negative![origin + 4]]).toEqual(['complete', 1, 0]);
    expect(uncertainty![origin]).toBeLessThan(0.02);
    expect(Math.min(...singles!.wigner[0])).toBeLessThan(-0.28);
    const { q, re, im } = waveFunction!;
    const exact = q.map((x) => Math.SQRT2 * Math.PI ** -0.25 * x * Math.exp((-x * x) / 2));
    expect(Math.max(...exact.map((value, i) => Math.hypot(value - re.value[i], im.value[i])))).toBeLessThan(
      0.1,
    );
    const shares = (lattice ?? atoms![0]).map(({ weight }) => weight);
    expect(mean(shares) * shares.length).toBeCloseTo(1, 9);
  });

  it('says that a pure state cannot explain a lossy photon', async () => {
    const { warnings } = await posteriorOf(
      prior,
      { ...brief, chains: 1, rank: 1 },
      readingsOf('fock:n=1,loss=0.5', 5000),
    );
    expect(warnings.join()).toMatch(/does not hold the state.*maxlik/);
  });

  it('gives a finite answer from one reading', async () => {
    const { wigner } = await posteriorOf(
      prior,
      { chains: 1, draws: 10, levels: 12 },
      readingsOf('vacuum', 1),
    );
    expect(wigner.every(Number.isFinite)).toBe(true);
  });
});

describe('the driver', () => {
  const data = readingsOf('cat:q0=2', 500);

  it('runs until converged, and gives the same draws again from the settings that it resolved, on any pool', async () => {
    const first = await posteriorOf('mixture', { rank: 1 }, data);
    expect([first.converged, first.warnings]).toEqual([true, []]);
    // Tasks finish out of order, on copies, each with tables of its own.
    let calls = 0;
    const pool: Pool = {
      size: 3,
      async run(name, input) {
        await new Promise((resolve) => setTimeout(resolve, 3 - (calls++ % 4)));
        const copy = structuredClone(input) as { run: { key: string } };
        copy.run.key += calls;
        return inlinePool.run(name, copy as typeof input);
      },
    };
    const again = (
      await estimatesOf('mixture', { rank: 1, ...first.resolved }, data, { pool, live: true })
    ).at(-1)!;
    expect(again.draws).toEqual(first.draws);
    expect(again.rho).toEqual(first.rho);
  });

  it('says plainly when it has not converged', async () => {
    const { converged, warnings, draws } = await posteriorOf('mixture', brief, data);
    expect(converged).toBe(false);
    expect(warnings[0]).toMatch(/not converged after 40 draws/);
    expect(draws!.purity.map(({ length }) => length)).toEqual([40, 40]);
  });

  it('ignores the readings when asked for the prior alone', async () => {
    const [one, other] = await Promise.all(
      [data, readingsOf('thermal', 50)].map((any) =>
        posteriorOf('mixture', { ...brief, priorOnly: true }, any),
      ),
    );
    expect(one.draws).toEqual(other.draws);
  });

  it('refuses a state past the Wilson lattice, and a rank past the limit', async () => {
    await expect(posteriorOf('wilson', brief, readingsOf('coherent:q=10', 2000))).rejects.toThrow(
      /too large for the Wilson/,
    );
    await expect(posteriorOf('mixture', { rank: 30 }, data)).rejects.toThrow(/at most 24/);
  });
});

it('tells the negativity of a state from that of the noise in its draws', async () => {
  const leastVolume = async (spec) => {
    const data = simulate(spec, { n: 40_000, eta: 0.8, seed: 2 });
    const { observables } = await reconstruct(data, {
      method: 'fock-series',
      chains: 1,
      draws: 60,
      grid: 16,
    });
    return observables.negativeVolume.interval[0];
  };
  expect(await leastVolume('squeezed:db=4,q=1')).toBe(0);
  expect(await leastVolume('fock:n=1,loss=0.4')).toBeGreaterThan(0);
});
