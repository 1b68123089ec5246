import { describe, expect, it } from 'vitest';
import {
  calibration,
  estimatesOf,
  mean,
  NO_DATA,
  posteriorOf,
  priorErrors,
  runOn,
} from '../../../../validate/bayes-trials.ts';
import { cellsOf } from '../../../measurement/cells.ts';
import type { DataSet } from '../../../measurement/data-set.ts';
import { Likelihood } from '../../../measurement/likelihood.ts';
import { simulateReadings } from '../../../measurement/simulator.ts';
import { completed } from '../../../numerics/cache.ts';
import { zeroMatrix } from '../../../numerics/matrix.ts';
import { Random } from '../../../numerics/random.ts';
import { fidelity, traceDistance } from '../../../quantum/comparison.ts';
import { type DensityMatrix, projector, rotated } from '../../../quantum/density-matrix.ts';
import { afterLoss } from '../../../quantum/loss.ts';
import { observables, photonProbability } from '../../../quantum/observables.ts';
import { buildState } from '../../../quantum/states/build.ts';
import { climb } from '../../maxlik/maximise.ts';
import { addState, samplerOf } from '../chain.ts';
import { roughEstimate } from '../rough.ts';
import type { Sampler } from '../sampler.ts';
import { Chart } from './chart.ts';
import { SeriesDensity } from './density.ts';
import { JITTER, latentOf, LOSS } from './flaws.ts';
import { Hierarchy } from './hierarchy.ts';
import { widenedSectors } from './sectors.ts';
import type { Series } from './series.ts';

const readingsOf = (spec: string, n: number) => simulateReadings(buildState(spec), { n, eta: 0.85, seed: 1 });
const readings = readingsOf('cat:q0=2,rotate=20,loss=0.1', 200);
const purity = observables.find(({ name }) => name === 'purity')!;
const BRIEF = { chains: 2, draws: 100 };

it('spoils all kets alike, and then mixes in stray light without its phase', async () => {
  const sampler = await samplerOf(runOn('fock-series', { admixtures: 2 }, readings, 8));
  const random = Random.keyed('factor');
  const factor = new Float64Array(2 * 8 * 4).map(() => random.normal());
  const expected = zeroMatrix(8);
  for (let k = 0; k < 4; k++) {
    const [re, im] = [0, 1].map((part) => factor.filter((_, at) => at >> 4 === k && at % 2 === part));
    const rho = projector({ re, im });
    const spoiled = k === 1 ? rotated(rho, 0, 100) : rotated(afterLoss(rho, Math.exp(-0.3)), 0, 0.2);
    addState(expected, spoiled, Math.hypot(...re, ...im) ** 2 / Math.hypot(...factor) ** 2);
  }
  const point = sampler.fromPrior(random) as Series;
  point.latents.set([latentOf(LOSS, 0.3), 0, latentOf(JITTER, 0.04), 1, 1]);
  expect(traceDistance(sampler.state({ ...point, factor }), expected)).toBeLessThan(1e-9);
});

it.each([
  [200, 7],
  [5000, 13],
  [1_000_000, 16],
])('has the likelihood of double precision, for %i readings on %i levels', async (n, levels) => {
  const data = readingsOf('cat:q0=2,rotate=20,loss=0.1,dephasing=5', n);
  const { model, ...run } = runOn('fock-series', {}, data, levels);
  const sampler = await samplerOf({ model, ...run });
  const random = Random.keyed('starts');
  const start = completed(sampler.prepare(completed(roughEstimate(data))));
  const hierarchy = new Hierarchy(levels, 4, true);
  const [informed, blank] = [model.cells, cellsOf(NO_DATA, levels)].map(
    (cells) => new SeriesDensity(cells, hierarchy),
  );
  const exact = new Likelihood(model.cells, levels);
  const offsets = Array.from({ length: 8 }, () => {
    const point = sampler.start(start, random) as Series;
    const [whole, prior] = [informed, blank].map((density) => {
      const chart = new Chart(density, point.outlook, Array<number>(hierarchy.columns).fill(n));
      return chart.logDensity(chart.positionOf(point));
    });
    return whole - prior - exact.ofState(sampler.state(point));
  });
  expect(Math.max(...offsets) - Math.min(...offsets)).toBeLessThan(0.01);
});

it('widens sectors only where the readings are spread evenly over them', () => {
  const data = readingsOf('coherent:q=1', 20_000);
  const fine = cellsOf(data, 4);
  const wide = widenedSectors(fine);
  expect([...wide.spreads]).toEqual(Array(fine.phases.length / 2).fill(2 * fine.spreads[0]));
  expect(wide.phases[0]).toBeCloseTo(fine.spreads[0], 12);
  expect(wide.counts.reduce((sum, count) => sum + count)).toBe(20_000);
  const uneven = { ...fine, counts: fine.counts.slice().fill(0, 0, 2 * fine.bins) };
  expect(widenedSectors(uneven).phases.subarray(0, 2)).toEqual(fine.phases.subarray(0, 2));
  const exact = cellsOf(readings, 4);
  expect(widenedSectors(exact)).toEqual(exact);
});

function expectExactGradient(sampler: Sampler, point: Series, random: Random) {
  const landscape = sampler.landscape(point, sampler.firstStiffness!, random);
  const { position } = landscape;
  const [gradient, ignored] = [position.slice(), position.slice()];
  landscape.logDensity(position, gradient);
  // The density is in single precision, so the step is long and the difference of fourth order.
  position.forEach((value, i) => {
    const [short, long] = [4e-3, 8e-3].map((step) => {
      const [below, above] = [-step, step].map((shift) =>
        landscape.logDensity(position.with(i, value + shift), ignored),
      );
      return (above - below) / (2 * step);
    });
    expect(Math.abs((4 * short - long) / 3 - gradient[i])).toBeLessThan(0.01 * (10 + Math.abs(gradient[i])));
  });
}

it('has the gradient that finite differences give near thermal light, in either gait', async () => {
  const data = readingsOf('thermal:nbar=1', 200);
  const sampler = await samplerOf(runOn('fock-series', {}, data, 7));
  const random = Random.keyed('thermal');
  const start = completed(sampler.prepare(completed(roughEstimate(data))));
  for (let trial = 0; trial < 4; trial++) {
    const point = sampler.start(start, random) as Series;
    point.latents[LOSS] = 2.3;
    expectExactGradient(sampler, point, random);
  }
});

describe.each([{}, { rank: 1 }, { rank: 3 }])('the sampler with %o', (options) => {
  it('has the gradient that finite differences give', async () => {
    const sampler = await samplerOf(runOn('fock-series', options, readings, 7));
    const random = Random.keyed('points');
    for (let trial = 0; trial < 8; trial++) {
      const outlook = { peaks: [], ridge: { from: 0.1, pivot: 2, slope: 0.7, variance: 1.5 } };
      expectExactGradient(sampler, { ...(sampler.fromPrior(random) as Series), outlook }, random);
    }
  });

  it('returns its prior with no readings', async () => {
    for (const [name, error] of Object.entries(await priorErrors('fock-series', options, 4000))) {
      expect(Math.abs(error), name).toBeLessThan(4);
    }
  });
});

it('ranks the truth evenly among its draws', async () => {
  const { chances } = await calibration('fock-series', {}, { trials: 25, n: 60, levels: 5, draws: 99 });
  expect(Math.min(...Object.values(chances))).toBeGreaterThan(1e-4);
});

describe('the posterior', () => {
  it('does not fade a slightly lossy cat to a pure one', async () => {
    const data = simulateReadings(buildState('cat:q0=1.8,phase=90,loss=0.05'), {
      n: 3000,
      eta: 0.8,
      seed: 402,
    });
    // The truth is 0.86. These draws doubt the loss, and with no floor their lesser weights would fade to 0.999.
    expect((await posteriorOf('fock-series', BRIEF, data)).measure(purity)!.value).toBeLessThan(0.98);
  });

  it('says when the phases are too few for the state', async () => {
    const truth = buildState('superposition:c0=1,c3=1');
    const data = simulateReadings(truth, { n: 3000, eta: 0.8, seed: 1, phaseCount: 3 });
    expect((await posteriorOf('fock-series', BRIEF, data)).warnings.join()).toMatch(/3 phases do not/);
  });

  it('keeps the sign of an imaginary coherence, and gives a pure state a one-sided interval', async () => {
    const { rho, measure } = await posteriorOf(
      'fock-series',
      BRIEF,
      readingsOf('superposition:c0=1,c1=1,arg1=90', 20_000),
    );
    expect(rho!.im[1]).toBeCloseTo(-0.5, 1);
    const [low, high] = measure(purity)!.interval!;
    expect(low).toBeGreaterThan(0.9);
    expect(high).toBeCloseTo(1, 12);
  });

  it('reports maximum likelihood’s state of a coherent qubit, and its purity of a lossy photon', async () => {
    const fitOf = (data: DataSet) => completed(climb(new Likelihood(cellsOf(data, 2), 2), {})).rho;
    const qubit = readingsOf('superposition:c0=2,c1=3,arg1=50,loss=0.1', 3000);
    const { rho, measure } = await posteriorOf('fock-series', BRIEF, qubit);
    expect(traceDistance(rho!, fitOf(qubit))).toBeLessThan(1e-12);
    const { value, interval } = measure(purity)!;
    expect(interval![0]).toBeLessThan(value - 0.01);

    const photon = readingsOf('fock:n=1,loss=0.1', 3000);
    const coherence = ({ re, im }: DensityMatrix) => Math.hypot(re[1], im[1]);
    const reported = (await posteriorOf('fock-series', BRIEF, photon)).rho!;
    expect(coherence(reported)).toBeLessThan(coherence(fitOf(photon)));
    expect(purity.of(reported)).toBeCloseTo(purity.of(fitOf(photon)), 9);
  });

  it.each([1, 2, 3])('samples a pure qubit with no warning of divergence, on seed %i', async (seed) => {
    const data = simulateReadings(buildState('superposition'), { n: 50_000, eta: 0.8, seed });
    expect((await posteriorOf('fock-series', {}, data)).warnings).toEqual([]);
  });

  it('gives the same spread of W outside the page as in it', async () => {
    const data = readingsOf('cat:q0=2', 3000);
    const [plain, live] = await Promise.all(
      [false, true].map(async (live) => (await estimatesOf('fock-series', BRIEF, data, { live })).at(-1)!),
    );
    expect(mean(plain.uncertainty!) / mean(live.uncertainty!)).toBeCloseTo(1, 0.5);
  });

  it('finds the loss behind a mixed state, and converges', async () => {
    const { diagnostics, converged } = await posteriorOf(
      'fock-series',
      {},
      readingsOf('kitten:db=3,loss=0.3', 20_000),
    );
    expect(converged).toBe(true);
    expect(diagnostics.kind === 'bayes' && diagnostics.averages.Loss).toBeCloseTo(0.3, 1);
  });

  it('reports nothing past a cliff, yet doubts it in the intervals', async () => {
    const { measure } = await posteriorOf('fock-series', BRIEF, readingsOf('fock:n=1,loss=0.4', 2000));
    const { value, interval } = measure(photonProbability(2))!;
    expect(value).toBe(0);
    expect(interval![1]).toBeGreaterThan(1e-4);
  });

  it('gives a pure state at rank 1', async () => {
    const { rho } = await posteriorOf(
      'fock-series',
      { ...BRIEF, rank: 1 },
      readingsOf('squeezed:db=3', 5000),
    );
    expect(purity.of(rho!)).toBeGreaterThan(0.999);
    expect(fidelity(rho!, buildState('squeezed:db=3'))).toBeGreaterThan(0.99);
  });

  it.each([
    { levels: 1 },
    { levels: 2, admixtures: 5 },
    { admixtures: 0 },
    { rank: 50 },
    { priorOnly: true },
  ])('gives states from the first preview on with %o', async (options) => {
    const estimates = await estimatesOf('fock-series', { chains: 2, draws: 10, ...options }, readings, {
      live: true,
    });
    for (const { rho } of estimates) {
      expect(rho!.re.reduce((sum, value, at) => (at % (rho!.size + 1) ? sum : sum + value), 0)).toBeCloseTo(
        1,
        9,
      );
    }
  });
});
