import { describe, expect, it } from 'vitest';
import { cellsOf } from '../../measurement/cells.ts';
import { likelihoodOf } from '../../measurement/likelihood.ts';
import { simulateReadings } from '../../measurement/simulator.ts';
import { completed } from '../../numerics/cache.ts';
import { eigenvalues } from '../../numerics/eigen.ts';
import { linspace } from '../../numerics/grid.ts';
import { Random } from '../../numerics/random.ts';
import { parseValues } from '../../parameters/parameter.ts';
import { fidelity } from '../../quantum/comparison.ts';
import { levelsHolding, photonProbabilities } from '../../quantum/density-matrix.ts';
import { comparedWith, observables } from '../../quantum/observables.ts';
import { buildState } from '../../quantum/states/build.ts';
import { inlinePool } from '../tasks.ts';
import { maxlik } from './index.ts';
import { chooseLevels } from './levels.ts';
import { climb } from './maximise.ts';
import scipy from './scipy-maximum.json';
import { solve } from './solve.ts';

const readings = (spec, n, eta, more = {}) =>
  simulateReadings(buildState(spec), { n, eta, seed: 1, ...more });
const named = Object.fromEntries(observables.map((observable) => [observable.name, observable]));

function start(data, options = {}, more = {}) {
  const problem = { data, grid: { extent: 5, size: 21 }, pool: inlinePool, live: false, ...more };
  return solve(problem, parseValues(maxlik.parameters, options));
}

async function stages(...given) {
  const estimates = [];
  for await (const estimate of start(...given)) if (estimate) estimates.push(estimate);
  return estimates;
}

const answer = async (data, options) => (await stages(data, { bootstrap: 0, ...options })).at(-1);

describe('the maximum', () => {
  it("is the one that SciPy's L-BFGS finds", () => {
    const { counts, width, eta, levels } = scipy;
    const rows = counts.flatMap((row, k) =>
      row.flatMap((count, bin) =>
        Array(count).fill([(k * Math.PI) / 9, (bin + 0.5 - row.length / 2) * width]),
      ),
    );
    const [phase, quadrature] = [0, 1].map((column) => Float64Array.from(rows, (row) => row[column]));
    const cells = cellsOf({ phase, quadrature, eta }, levels);
    const { rho, logLikelihood } = completed(climb(likelihoodOf(cells, levels), { gap: 0.001 }));
    expect(cells.width).toBe(width);
    expect(logLikelihood).toBeCloseTo(scipy.logLikelihood, 3);
    for (const part of ['re', 'im']) scipy[part].forEach((x, i) => expect(rho[part][i]).toBeCloseTo(x, 4));
  });

  it.each([
    ['cat', 200_000, 0.9, 16],
    ['thermal:nbar=2', 3000, 0.5, 14],
    ['squeezed', 50, 1, 10],
    ['fock:n=2', 20_000, 0.1, 6],
  ])('of %s lies within the gap that it claims', (spec, n, eta, levels) => {
    const cells = cellsOf(readings(spec, n, eta), levels);
    const [loose, tight] = [5, 0.001].map((gap) => completed(climb(likelihoodOf(cells, levels), { gap })));
    expect([loose.converged, tight.converged]).toEqual([true, true]);
    expect(tight.logLikelihood - loose.logLikelihood).toBeLessThanOrEqual(loose.gap + 1e-6);
    expect(tight.logLikelihood).toBeGreaterThan(loose.logLikelihood - 0.001);
    expect(likelihoodOf(cells, levels).ofState(tight.rho)).toBeCloseTo(tight.logLikelihood, 5);
  });

  it('keeps to a rank, and then claims no certificate', async () => {
    const { rho, diagnostics, converged } = await answer(readings('cat', 20_000, 0.9), { rank: 1 });
    expect(eigenvalues(rho)[0]).toBeCloseTo(1, 10);
    expect(fidelity(rho, buildState('cat'))).toBeGreaterThan(0.995);
    expect([converged, diagnostics.certified]).toEqual([true, false]);
  });

  it('brings a photon back negative from η = 0.3', async () => {
    const { measure } = await answer(readings('fock:n=1', 10_000, 0.3));
    expect(measure(named.wignerOrigin).value).toBeLessThan(-0.1);
  });
});

describe('automatic levels', () => {
  it.each(['coherent:q=6,p=8', 'superposition:c0=1,c9=0.2', 'cat:q0=5,legs=6'])(
    'hold all of %s',
    async (spec) => {
      const { rho, warnings } = await answer(readings(spec, 10_000, 0.95));
      expect(rho.size).toBeGreaterThanOrEqual(levelsHolding(photonProbabilities(buildState(spec)), 0.005));
      expect(warnings).toEqual([]);
    },
  );

  it('end where a Fock state does', () => {
    expect(completed(chooseLevels(readings('fock:n=3', 5000, 0.9)))).toEqual({ levels: 4, sharp: true });
  });

  it.each([13.5, 15, 30])('refuse a coherent state of radius %f', (radius) => {
    const { phase, quadrature } = readings('vacuum', 2000, 1);
    const displaced = {
      phase,
      quadrature: quadrature.map((y, i) => y + radius * Math.cos(phase[i])),
      eta: 1,
    };
    expect(() => completed(chooseLevels(displaced))).toThrow(/limit of 100 Fock levels/);
  });

  it('pass over a glitch, and say so', async () => {
    const data = readings('fock:n=1', 5000, 0.9);
    const { rho, warnings } = await answer({ ...data, quadrature: data.quadrature.with(7, 25) });
    expect(fidelity(rho, buildState('fock:n=1'))).toBeGreaterThan(0.97);
    expect(warnings).toEqual([expect.stringMatching(/^One reading lies/)]);
  });
});

describe('warnings', () => {
  it('name too few levels and too few phases', async () => {
    expect((await answer(readings('cat', 5000, 0.9), { levels: 5 })).warnings.join()).toMatch(
      /Use more levels/,
    );
    expect((await answer(readings('cat', 5000, 0.9, { phaseCount: 3 }))).warnings.join()).toMatch(
      /3 phases do not determine every state on more than 3 levels/,
    );
  });
});

describe('a run', () => {
  const fresh = () => readings('coherent:q=1,p=0.5', 2000, 0.8);
  const intervals = ({ measure }) => observables.map((observable) => measure(observable));
  const options = { bootstrap: 80 };

  it('previews, answers, and only then fills in its error bars', async () => {
    const [preview, first, ...rest] = await stages(fresh(), options, { live: true });
    const last = rest.at(-1);
    expect([preview.stage, first.stage, last.stage]).toEqual(['preview', 'answer', 'complete']);
    expect(first.measure(named.purity).interval).toBeUndefined();
    expect(last.wigner).toEqual(first.wigner);
    expect(Math.max(...last.uncertainty)).toBeGreaterThan(0.002);
    for (const { value, interval } of intervals(last))
      expect(interval[0] <= value && value <= interval[1]).toBe(true);
    const { value, low, high } = last.marginal(0.4, linspace(-3, 3, 13));
    expect(value.every((density, i) => low[i] >= 0 && low[i] <= density && density < high[i])).toBe(true);
  });

  it('previews a state that the last answer does not resemble', async () => {
    const more = { live: true, previous: buildState('cat:q0=2,phase=180') };
    const [preview] = await stages(readings('cat:q0=3.5', 50_000, 0.9), { bootstrap: 0 }, more);
    expect(fidelity(preview.rho, buildState('cat:q0=3.5'))).toBeGreaterThan(0.9);
  });

  it('depends on neither the last answer, the pool, an interruption nor how its levels were chosen', async () => {
    const plain = (await stages(fresh(), options)).at(-1);
    const random = Random.keyed('delays');
    const late = async (...task) => {
      await new Promise((resolve) => setTimeout(resolve, 10 * random.uniform()));
      return inlinePool.run(...task);
    };
    const data = fresh();
    const fixed = { ...options, levels: plain.resolved.levels };
    const more = { live: true, previous: buildState('fock:n=4'), pool: { size: 3, run: late } };
    let tasks = 0;
    const counting = { size: 1, run: (...task) => (tasks++, inlinePool.run(...task)) };
    const dropped = start(data, fixed, { ...more, pool: counting });
    while (tasks < 2) await dropped.next();
    const resumed = (await stages(data, fixed, more)).at(-1);
    expect(resumed.rho).toEqual(plain.rho);
    expect(intervals(resumed)).toEqual(intervals(plain));
    expect(resumed.uncertainty).toEqual(plain.uncertainty);
  });

  it('claims negativity for a photon, and none for a coherent state', async () => {
    const coherent = (await stages(fresh(), options)).at(-1);
    const photon = (await stages(readings('fock:n=1', 2000, 0.8), options)).at(-1);
    expect(coherent.measure(named.negativeVolume).value).toBeGreaterThan(0);
    expect(coherent.measure(named.negativeVolume).interval[0]).toBe(0);
    expect(coherent.measure(named.wignerMinimum).interval[1]).toBe(0);
    expect(photon.measure(named.wignerMinimum).interval[1]).toBeLessThan(0);
    expect(photon.measure(named.wignerMinimum).interval[0]).toBeCloseTo(-1 / Math.PI, 5);
    expect(photon.measure(comparedWith(buildState('vacuum'))[1]).interval[0]).toBeGreaterThan(0.9);
  });
});
