import { describe, expect, test } from 'vitest';
import { reconstruct, simulate, wigner } from '../../index.ts';
import { sinogramOf } from '../../measurement/sinogram.ts';
import { completed } from '../../numerics/cache.ts';
import { normalQuantile } from '../../numerics/special.ts';
import { directSum, exactKernel, shareOfTolerance } from '../../../validate/direct-sum.ts';
import { KernelFit } from './kernel-fit.ts';
import { lepskiGrid } from './lepski.ts';

const phaseWeightsOf = (data) => sinogramOf(data, 64, 0.5).phaseWeights;

const lopsided = 'cat:q0=2,phase=90,rotate=20';
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const supDistance = (a, b) =>
  Math.max(...a.wigner.map((row, i) => Math.max(...row.map((w, j) => Math.abs(w - b.wigner[i][j])))));
const keep = ({ phase, quadrature, eta }, wanted) => ({
  phase: phase.filter((_, i) => wanted(phase[i], i)),
  quadrature: quadrature.filter((_, i) => wanted(phase[i], i)),
  eta,
});

describe('the fast route stays within 0.001 of the direct sum', () => {
  test.each([
    [lopsided, 100, 1, 0.1, 6, 'hard'],
    [lopsided, 100, 0.5, 0.1, 6, 'hard'],
    [lopsided, 1000, 0.7, 0.4, 2, 'hard'],
    [lopsided, 10_000, 0.9, 0.25, 6, 'smooth'],
    ['fock:n=1', 10_000, 0.5, 0.3, 6, 'hard'],
    ['squeezed:db=10', 10_000, 1, 0.05, 6, 'hard'],
    ['coherent:q=7,p=-7', 300, 0.8, 0.15, 13, 'hard'],
    ['coherent:q=5.8,p=5.8', 100, 0.6, 0.1, 6, 'hard'],
    ['coherent:q=10', 20_000, 0.9, 0.2, 4, 'hard'],
    ['cat:q0=3', 1_000_000, 0.9, 0.12, 6, 'hard'],
  ])('%s, n = %d, η = %d, h = %d, extent %d, %s', async (spec, n, eta, bandwidth, extent, window) => {
    const data = simulate(spec, { n, eta });
    const result = await reconstruct(data, { bandwidth, extent, window });
    const kernel = exactKernel(bandwidth, eta, window);
    expect(shareOfTolerance(result, (points) => directSum(data, kernel, points))).toBeLessThan(1);
  });

  test('for readings that reach ever farther', async () => {
    const data = simulate('thermal:nbar=3', { n: 30_001 });
    const order = Array.from(data.phase.keys()).sort(
      (a, b) => Math.abs(data.quadrature[a]) - Math.abs(data.quadrature[b]),
    );
    const sorted = {
      eta: data.eta,
      phase: order.map((i) => data.phase[i]),
      quadrature: order.map((i) => data.quadrature[i]),
    };
    const result = await reconstruct(sorted, { bandwidth: 0.15, extent: 6 });
    expect(
      shareOfTolerance(result, (points) => directSum(data, exactKernel(0.15, 0.9), points)),
    ).toBeLessThan(1);
  });

  test('for phases outside [0, π)', async () => {
    const data = simulate(lopsided, { n: 2000 });
    data.phase.forEach((_, i) => {
      const turns = (i % 41) - 20;
      data.phase[i] += turns * Math.PI;
      data.quadrature[i] *= (-1) ** turns;
    });
    const result = await reconstruct(data, { bandwidth: 0.2, extent: 6 });
    expect(shareOfTolerance(result, (points) => directSum(data, exactKernel(0.2, 0.9), points))).toBeLessThan(
      1,
    );
  });

  test('for a few uneven phases, each weighted by its angle over its count', async () => {
    const steps = [0, 1, 3, 4, 8, 11];
    const angles = [1, 1.5, 1.5, 2.5, 3.5, 2].map((width) => width / 12);
    const slot = (phase) => steps.indexOf(Math.round((12 * phase) / Math.PI));
    const data = keep(
      simulate(lopsided, { n: 12_000, phaseCount: 12 }),
      (phase, i) => slot(phase) >= 0 && (phase < 1 || i < 6000),
    );
    const weightOf = (i) => angles[slot(data.phase[i])] / (data.phase[i] < 1 ? 1000 : 500);
    const result = await reconstruct(data, { bandwidth: 0.25, extent: 6 });
    expect(
      shareOfTolerance(result, (points) => directSum(data, exactKernel(0.25, 0.9), points, weightOf)),
    ).toBeLessThan(1);
  });

  test('for K even phases, interpolated trigonometrically', async () => {
    const [count, fine] = [5, 300];
    const data = simulate(lopsided, { n: 500, phaseCount: count });
    const spread = {
      phase: Float64Array.from({ length: 500 * fine }, (_, i) => (2 * Math.PI * (i % fine)) / fine),
      quadrature: Float64Array.from({ length: 500 * fine }, (_, i) => data.quadrature[Math.floor(i / fine)]),
      eta: data.eta,
    };
    const weightOf = (i) => {
      const turn = spread.phase[i] - data.phase[Math.floor(i / fine)];
      const dirichlet =
        Math.abs(Math.sin(turn / 2)) < 1e-9 ? 2 * count : Math.sin(count * turn) / Math.tan(turn / 2);
      return dirichlet / (500 * fine);
    };
    const result = await reconstruct(data, { bandwidth: 0.25, extent: 6 });
    expect(
      shareOfTolerance(result, (points) => directSum(spread, exactKernel(0.25, 0.9), points, weightOf)),
    ).toBeLessThan(1);
  });
});

test('exact vacuum marginals at 1/h = 4 give W(0,0) = (1 − e⁻⁴)/π', async () => {
  const quadrature = Float64Array.from(
    { length: 80_000 },
    (_, i) => normalQuantile(((i >> 2) + 0.5) / 20_000) / Math.SQRT2,
  );
  const phase = quadrature.map((_, i) => ((i & 3) * Math.PI) / 4);
  const result = await reconstruct({ phase, quadrature, eta: 1 }, { bandwidth: 0.25, grid: 5 });
  expect(result.wigner[2][2]).toBeCloseTo(0.31248, 3);
  expect(result.observables.wignerOrigin.value).toBeCloseTo(0.31248, 3);
});

describe('phase weights', () => {
  test.each([30, 2000, 200_000])('%d uniform phases keep the weights 1/n', (n) => {
    for (let seed = 1; seed <= 10; seed++)
      expect(phaseWeightsOf(simulate('vacuum', { n, seed })).route).toBe('uniform');
  });

  test.each([1, 2, 6, 19, 180])('%d even phases are recognised', (phaseCount) => {
    expect(phaseWeightsOf(simulate('vacuum', { n: 5000, phaseCount })).evenPhases).toBe(phaseCount);
  });

  test('a scan that lingers on some phases does not distort the state', async () => {
    const data = keep(simulate('squeezed:db=4,q=1', { n: 400_000 }), (phase, i) => phase < 1 || i % 5 === 0);
    const truth = wigner('squeezed:db=4,q=1', { extent: 6 });
    expect(supDistance(await reconstruct(data, { extent: 6 }), truth)).toBeLessThan(0.025);
  });
});

describe('bandwidth rules', () => {
  test.each([
    ['fock:n=1', 100_000, 0.05],
    ['cat:q0=3', 500_000, 0.11],
  ])('by default %s from %d readings is within %d of its peak', async (spec, n, limit) => {
    const truth = wigner(spec, { extent: 6 });
    const errors = [];
    for (let seed = 1; seed <= 9; seed++) {
      errors.push(
        Math.PI * supDistance(await reconstruct(simulate(spec, { n, seed }), { extent: 6 }), truth),
      );
    }
    expect(median(errors)).toBeLessThan(limit);
  });

  test('the automatic rule follows a far-displaced state', async () => {
    const result = await reconstruct(simulate('coherent:q=8,p=6', { n: 200_000 }));
    const truth = wigner('coherent:q=8,p=6', { extent: result.settings.extent });
    expect(supDistance(result, truth)).toBeLessThan(0.03);
  });

  test('minimax picks 1/h = 4.9 for the paper’s cat, and solves (28) for r < 2', async () => {
    const data = simulate('cat:q0=3');
    expect(1 / (await reconstruct(data, { bandwidth: 'minimax' })).settings.bandwidth).toBeCloseTo(4.9, 1);
    const cutOff =
      1 / (await reconstruct(data, { bandwidth: 'minimax', beta: 0.5, r: 1 })).settings.bandwidth;
    expect(cutOff ** 2 / 36 + cutOff / 2).toBeCloseTo(Math.log(500_000) / 2, 1);
  });

  test('Lepski’s grid is (38), finite at η = 1, and stops before noise swamps it', () => {
    const span = Math.sqrt(18 * Math.log(1e5));
    const cutOffs = lepskiGrid(1e5, 1 / 36);
    cutOffs.forEach((cutOff, m) => expect(1 / cutOff).toBeCloseTo((1 - m / span) / 2, 12));
    expect(cutOffs).toHaveLength(13);
    expect(lepskiGrid(1e5, 0).length).toBeLessThanOrEqual(32);
    expect(lepskiGrid(1, 2)).toEqual([2]);
  });

  test('Lepski’s rule minimises (34)', async () => {
    const [n, gamma, grid] = [20_000, 1 / 36, { extent: 6, grid: 64 }];
    const data = simulate('fock:n=1', { n });
    const cutOffs = lepskiGrid(n, gamma);
    const fields = await Promise.all(
      cutOffs.map((cutOff) => reconstruct(data, { ...grid, bandwidth: 1 / cutOff })),
    );
    const penalty = (m) =>
      2 * Math.exp(gamma * cutOffs[m] ** 2) * Math.sqrt((1 + 2 * Math.log(cutOffs.length)) / n);
    const functional = fields.map(
      (field, m) =>
        Math.max(0, ...fields.map((finer, j) => (j > m ? supDistance(field, finer) - penalty(j) : 0))) +
        penalty(m),
    );
    const { settings } = await reconstruct(data, { ...grid, bandwidth: 'lepski' });
    expect(1 / settings.bandwidth).toBeCloseTo(cutOffs[functional.indexOf(Math.min(...functional))], 2);
  });

  test('the oracle needs a truth, and an overflowing bandwidth is refused', async () => {
    const data = simulate('vacuum', { n: 100, eta: 0.1 });
    await expect(reconstruct(data, { bandwidth: 'oracle' })).rejects.toThrow(/needs the true state/);
    await expect(reconstruct(data, { bandwidth: 0.03 })).rejects.toThrow(/at least 0.168/);
    expect((await reconstruct(data, { bandwidth: 0.168 })).wigner[0].every(Number.isFinite)).toBe(true);
  });
});

test.each([0, 6])(
  'the map of standard errors matches the scatter of repeated data sets, with %d fixed phases',
  (phaseCount) => {
    const [grid, repeats] = [{ extent: 3, size: 7 }, 200];
    const fits = Array.from(
      { length: repeats },
      (_, seed) =>
        new KernelFit(simulate(lopsided, { n: 3000, seed, phaseCount }), grid, { cutOff: 4, window: 'hard' }),
    );
    completed(fits[0].uncertainty()).forEach((predicted, at) => {
      const mean = fits.reduce((sum, fit) => sum + fit.wigner[at], 0) / repeats;
      const spread = Math.sqrt(
        fits.reduce((sum, fit) => sum + (fit.wigner[at] - mean) ** 2, 0) / (repeats - 1),
      );
      expect(Math.abs(predicted / spread - 1)).toBeLessThan(0.25);
    });
  },
);

test('the estimated marginal is the density of the readings', () => {
  const data = simulate('coherent:q=0,p=1', { n: 200_000, eta: 0.8 });
  const y = Float64Array.of(-1, 0, 0.9, 2);
  const density = new KernelFit(data, { extent: 6, size: 8 }, { cutOff: 5, window: 'hard' }).marginal(
    Math.PI / 2,
    y,
  );
  y.forEach((at, i) =>
    expect(Math.abs(density[i] - Math.exp(-((at - Math.sqrt(0.8)) ** 2)) / Math.sqrt(Math.PI))).toBeLessThan(
      0.02,
    ),
  );
});

test('it says so when smoothing hides much of the state, and only then', async () => {
  expect((await reconstruct(simulate('fock:n=1', { n: 2000, eta: 0.5 }))).warnings.join()).toMatch(
    /towards zero/,
  );
  expect((await reconstruct(simulate('cat:q0=3'))).warnings).toEqual([]);
});

test.each([
  ['quadrature', NaN],
  ['quadrature', -Infinity],
  ['quadrature', 40.00001],
  ['phase', NaN],
  ['phase', -1e6],
])('a %s of %d is refused wherever it lies', async (column, value) => {
  for (const at of [0, 8191, 9000, 20_002]) {
    const data = simulate('vacuum', { n: 20_003 });
    data.quadrature[1] = 39.999;
    data[column][at] = value;
    await expect(reconstruct(data, { bandwidth: 0.3, extent: 4 })).rejects.toThrow(
      `Reading ${at + 1} cannot`,
    );
  }
});
