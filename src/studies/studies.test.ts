import { expect, test } from 'vitest';
import { Session } from '../engine/session.ts';
import { parseSettings } from '../engine/settings.ts';
import { inlinePool } from '../estimators/tasks.ts';
import { reconstruct, simulate, state, study, studyCsv, studySnapshots, wigner } from '../index.ts';
import { axisOf, distances } from '../numerics/grid.ts';
import { Random } from '../numerics/random.ts';
import { fieldMoments } from '../quantum/observables.ts';
import { readingsNeeded } from './fits.ts';
import { methodNames } from './parameters.ts';
import { limitingBeta } from './rates.ts';
import { spreadOf, Tally } from './tally.ts';
import { inlineStudyPool } from './tasks.ts';
import { blurredNorm } from './trials.ts';

const small = { grid: 49, extent: 5, repeats: 3 };

/** Its tasks end in a scrambled order. */
function scrambledPool(size) {
  const pool = {
    size,
    started: 0,
    async run(name, input) {
      await new Promise((resolve) => setTimeout(resolve, (7 * ++pool.started) % 11));
      return inlineStudyPool.run(name, input);
    },
  };
  return pool;
}

test.each([
  { against: 'bandwidth', n: 2000, points: 5 },
  { against: 'n', to: 4000, points: 3 },
  { against: 'negativity', methods: 'kernel,pattern', repeats: 8 },
])('a study against $against does not depend on the number of threads', async (options) => {
  const alone = await study('fock', { ...small, ...options });
  const shared = await study('fock', { ...small, ...options }, { pool: scrambledPool(4) });
  expect({ ...shared, seconds: 0 }).toEqual({ ...alone, seconds: 0 });
});

test('leaving the loop starts no more trials', async () => {
  const pool = scrambledPool(2);
  for await (const { progress } of studySnapshots('fock', { ...small, n: 1000, repeats: 100 }, { pool }))
    if (progress > 0) break;
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(pool.started).toBe(3);
});

test.each(['kernel', 'pattern', 'maxlik'])(
  'the first data set gives the error that %s gives alone',
  async (method) => {
    const request = { ...small, against: 'eta', n: 3000, from: 0.8, points: 2, methods: method, seed: 5 };
    const [grid, options] = [
      { extent: 5, size: 49 },
      { extent: 5, grid: 49 },
    ];
    const flat = (field) => Float64Array.from(field.wigner.flatMap((row) => [...row]));
    const alone = await reconstruct(simulate('kitten', { n: 3000, eta: 0.8, seed: 5 }), {
      ...options,
      method,
    });
    for await (const { progress, series } of studySnapshots('kitten', request)) {
      if (progress === 0) continue;
      expect(series[0].points[0].sup.mean).toBe(
        distances(flat(alone), flat(wigner('kitten', options)), grid).sup,
      );
      return;
    }
    expect.unreachable();
  },
);

test('the bias and the noise of the kernel on the vacuum are those of the closed forms', async () => {
  const [n, extent] = [2000, 12];
  const found = await study('vacuum', {
    n,
    eta: 1,
    extent,
    grid: 65,
    from: 1.5,
    to: 7,
    points: 2,
    repeats: 60,
  });
  const [smooth, sharp] = found.series[0].points;
  // What the cut-off T removes from the spectrum exp(−t²/4) has the squared norm exp(−T²/2)/2π.
  expect(smooth.bias / Math.sqrt(Math.exp(-(1.5 ** 2) / 2) / (2 * Math.PI))).toBeCloseTo(1, 1);
  expect(sharp.bias).toBeNaN();
  // A reading's kernel has ∫K² = T³/12π across its line, and the line's mean length in the square is 1.122 sides.
  expect(sharp.noise / Math.sqrt(((7 ** 3 / (12 * Math.PI)) * 1.122 * 2 * extent) / n)).toBeCloseTo(1, 1);
});

test('a tally finds a bias well under the noise, and seldom one where there is none', () => {
  const grid = { extent: 24.5, size: 50 };
  const random = Random.keyed('tally');
  const summaries = (bias) =>
    Array.from({ length: 50 }, () => {
      const tally = new Tally(grid);
      for (let repeat = 0; repeat < 20; repeat++) {
        const residual = new Float32Array(2500).map(() => bias + random.normal());
        tally.add(repeat, { ...distances(residual, new Float64Array(2500), grid), residual });
      }
      return tally.summary;
    });
  // The plain mean of 20 residuals would give 0.3.
  const biased = summaries(0.2);
  expect(spreadOf(biased.map(({ bias }) => bias / 50)).mean).toBeCloseTo(0.2, 2);
  expect(spreadOf(biased.map(({ noise }) => noise / 50)).mean).toBeCloseTo(1, 2);
  expect(summaries(0).filter(({ bias }) => bias > 0).length).toBeLessThan(3);
});

test.each([0, 0.03, 0.25])('the blurred norm of the vacuum at γ = %d', (gamma) => {
  const grid = { extent: 8, size: 129 };
  const axis = axisOf(grid);
  const field = new Float32Array(129 ** 2).map(
    (_, at) => Math.exp(-(axis[at % 129] ** 2) - axis[Math.floor(at / 129)] ** 2) / Math.PI,
  );
  expect(blurredNorm(field, grid, gamma)).toBeCloseTo((4 * Math.PI * (0.5 + 2 * gamma)) ** -0.5, 5);
});

test.each(['coherent', 'squeezed:db=7,rotate=30', 'squeezed:db=5,loss=0.3', 'thermal:nbar=2,loss=0.5'])(
  'the β of %s is half its least variance',
  (spec) => {
    const { first, second, photons } = fieldMoments(state(spec));
    const [re, im] = first;
    const least =
      0.5 + photons - re * re - im * im - Math.hypot(second[0] - re * re + im * im, second[1] - 2 * re * im);
    expect(limitingBeta(spec)).toBeCloseTo(least / 2, 6);
  },
);

test('the β of a GKP state is how the peaks of its spectrum fall', () => {
  const { axis, wigner: rows } = wigner('gkp:delta=0.4', { extent: 10, grid: 401 });
  const marginal = axis.map((_, q) => rows.reduce((sum, row) => sum + row[q], 0));
  const spectrum = (t) => marginal.reduce((sum, value, q) => sum + value * Math.cos(t * axis[q]), 0);
  const beta = limitingBeta('gkp:delta=0.4');
  const t = 4 * Math.sqrt(Math.PI) * Math.cosh(0.16);
  expect(-Math.log(spectrum(t) / spectrum(0)) / t ** 2 / beta).toBeCloseTo(1, 1);
});

test('the rates are shown only where their theorems hold', async () => {
  const ratesOf = async (spec, options) => {
    for await (const { rates } of studySnapshots(spec, { against: 'n', ...options })) return rates;
  };
  const usual = await ratesOf('cat', { eta: 0.8 });
  expect(usual.find(({ method }) => method === 'kernel').slope).toBeCloseTo(-0.8 / 2, 10);
  expect((await ratesOf('cat', { eta: 0.5 })).map(({ norm }) => norm)).toEqual(['blurred']);
  expect(await ratesOf('cat', { phaseCount: 8 })).toEqual([]);
  expect(await ratesOf('cat', { assumedEta: 1 })).toEqual([]);
  const hasWilson = async (spec) =>
    (await ratesOf(spec, { methods: 'wilson' })).some(({ method }) => method === 'wilson');
  expect([await hasWilson('cat'), await hasWilson('thermal')]).toEqual([true, false]);
});

test('the readings needed come from the last crossing', () => {
  const needed = (...shares) =>
    readingsNeeded(
      [10, 100, 1000, 10_000],
      shares.map((seen) => ({ seen })),
    );
  expect(needed(0.95, 0.8, 1, 1)).toEqual({ relation: 'about', n: 320 });
  expect(needed(1, 1)).toEqual({ relation: 'at most', n: 10 });
  expect(needed(0, 0, 1, 0.5)).toEqual({ relation: 'more than', n: 10_000 });
});

test('the ringing of a cut-off is not taken for negativity', async () => {
  const options = {
    against: 'negativity',
    methods: 'kernel',
    bandwidth: 0.58,
    from: 1e4,
    to: 1e5,
    points: 2,
  };
  const ringing = await reconstruct(simulate('cat', { n: 1e5, eta: 0.9 }), { bandwidth: 0.58, grid: 49 });
  expect(ringing.observables.wignerMinimum.interval[1]).toBeLessThan(0);
  expect((await study('cat', { ...small, ...options })).series[0].needed).toEqual({
    relation: 'more than',
    n: 1e5,
  });
});

test('negativity takes more readings at a lower efficiency, and a search ends with its answer', async () => {
  const at = async (eta) =>
    (await study('fock', { ...small, repeats: 10, against: 'negativity', methods: 'kernel', eta })).series[0];
  const [good, poor] = [await at(0.9), await at(0.5)];
  expect(poor.needed.n).toBeGreaterThan(3 * good.needed.n);
  expect(good.points.at(-1).dataSets).toBe(0);
  expect(poor.points[0]).toMatchObject({ seen: 0, dataSets: 5 });
});

test('a search by maximum likelihood takes at most 40 resamples, and records that', async () => {
  const options = { ...small, against: 'negativity', methods: 'maxlik', from: 300, to: 600, points: 2 };
  const found = await study('fock', options);
  expect(found.series[0].needed).toEqual({ relation: 'at most', n: 300 });
  expect(studyCsv(found)).toContain('# bootstrap = 40\n');
  expect((await study('fock', { ...options, bootstrap: 10 })).settings.bootstrap).toBe(10);
});

test.each([
  ['coherent', { against: 'negativity' }, /nowhere negative/],
  ['fock', { against: 'negativity', eta: 0.45, assumedEta: 1 }, /not corrected for, is nowhere negative/],
  ['fock', { against: 'negativity', bootstrap: 0 }, /takes error bars/],
  ['fock', { against: 'eta', to: 2 }, /to must be from 0.1 to 1 for η/],
  ['fock', { against: 'n', from: 1e7 }, /from \(10000000\) must be below to/],
  ['fock', { eta: 0.1, to: 30 }, /to must be from 0.25 to 5.96 for 1\/h/],
  ['fock', { against: 'n', n: 100 }, /n does not apply/],
  ['fock', { methods: 'maxlik' }, /methods does not apply/],
  ['fock', { grid: 1024 }, /grid may be 915 at most/],
  [
    'fock',
    { against: 'eta', methods: 'kernel', bandwidth: 0.025, to: 0.5, n: 100, ...small },
    /noise would overflow/,
  ],
])('%s with %o is refused', (spec, options, message) =>
  expect(study(spec, options)).rejects.toThrow(message),
);

test('the CSV has a row for each method and value, and its settings repeat the study', async () => {
  const found = await study('fock', {
    ...small,
    against: 'n',
    methods: 'kernel,pattern',
    to: 9000,
    points: 3,
  });
  const lines = studyCsv(found).trim().split('\n');
  const [header, ...rows] = lines.filter((line) => !line.startsWith('#')).map((line) => line.split(','));
  expect(rows.map((row) => row.slice(0, 3).join())).toEqual(
    ['kernel', 'pattern'].flatMap((method) => [1000, 3000, 9000].map((n) => `${method},${n},3`)),
  );
  expect(rows.every((row) => row.length === header.length)).toBe(true);
  expect(Number(rows[4][header.indexOf('l2')])).toBeCloseTo(found.series[1].points[1].l2.mean, 6);
  expect(lines).toContain("# slope of sup in theory (kernel's rate): -0.450");
  expect((await study(found.settings.state, found.settings)).series).toEqual(found.series);
});

test.each(methodNames)('%s gives the marginal of W before loss', async (method) => {
  const session = new Session(inlinePool);
  const settings = parseSettings({
    state: 'fock',
    eta: 0.75,
    n: 20_000,
    grid: 16,
    method,
    bootstrap: 4,
    chains: 1,
    draws: 10,
    rank: 1,
  });
  for (let frame = await session.start({ settings }); frame;) frame = await session.next();
  const { y, estimate, reference } = session.idealMarginal(1);
  // With the loss left in, the density at the centre would be 0.14.
  expect(reference[y.length >> 1]).toBeCloseTo(0, 10);
  expect(Math.abs(estimate.value[y.length >> 1])).toBeLessThan(0.07);
});

test('a study that starts at one reading has finite theoretical slopes', async () => {
  const { rates } = await study('vacuum', {
    against: 'n',
    from: 1,
    to: 100,
    points: 3,
    repeats: 2,
    grid: 8,
    methods: 'kernel',
  });
  expect(rates.map(({ label }) => label)).toContain('lower bound');
  for (const { slope } of rates) expect(slope).toBeGreaterThan(-2);
});
