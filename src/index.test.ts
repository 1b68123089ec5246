import { describe, expect, test } from 'vitest';
import { estimators } from './estimators/registry.ts';
import { reconstruct, simulate, state, stateResult, wigner } from './index.ts';

/** Short runs, for the methods that have these options. */
const brief = (method) =>
  Object.fromEntries(
    Object.entries({ chains: 1, draws: 60, bootstrap: 20 }).filter(
      ([key]) => key in estimators[method].parameters,
    ),
  );

describe.each(Object.keys(estimators))('%s', (method) => {
  const options = { method, extent: 5, grid: 41, ...brief(method) };

  test('gives (|0⟩ + i|1⟩)/√2 the element ρ₀₁ = −i/2 and the mean p = +0.707', async () => {
    const { axis, wigner, rho } = await reconstruct(
      simulate('superposition:c0=1,c1=1,arg1=90', { n: 20_000 }),
      options,
    );
    let [weight, meanP] = [0, 0];
    wigner.forEach((row, i) =>
      row.forEach((w, j) => {
        if (Math.hypot(axis[i], axis[j]) > 3) return;
        weight += w;
        meanP += w * axis[i];
      }),
    );
    expect(Math.abs(meanP / weight - Math.SQRT1_2)).toBeLessThan(0.07);
    if (rho) expect(Math.abs(rho.im[0][1] + 0.5)).toBeLessThan(0.03);
  });

  test('repeats a result from the settings that it records', async () => {
    const data = simulate('fock:n=1', { n: 1000 });
    const first = await reconstruct(data, options);
    const again = await reconstruct(data, first.settings);
    expect(again.settings).toEqual(first.settings);
    expect(again.wigner).toEqual(first.wigner);
  });

  test.each([
    ['one reading', [0.3], [1]],
    ['identical readings', Array(50).fill(1), Array(50).fill(0)],
  ])('gives a finite result or a clear refusal for %s', async (_, phase, quadrature) => {
    const outcome = await reconstruct({ phase, quadrature, eta: 0.8 }, options).catch((error) => error);
    if (outcome instanceof Error) return expect(outcome.name).toBe('InputError');
    expect(outcome.wigner.every((row) => row.every(Number.isFinite))).toBe(true);
    for (const { interval = [] } of Object.values(outcome.observables))
      expect(interval.some(Number.isNaN)).toBe(false);
  });

  test.each([
    [[0, 1], [0, NaN], /Reading 2/],
    [[0, 1e8], [0, 1], /Reading 2.*phase/],
    [[0, 1], [1e9, 1], /Reading 1.*limit/],
    [[0], [0, 1], /2 quadratures but 1 phases/],
    [[], [], /no readings/],
  ])('refuses the readings %j, %j', async (phase, quadrature, message) => {
    await expect(reconstruct({ phase, quadrature, eta: 1 }, options)).rejects.toThrow(message);
  });
});

describe.each(['kernel', 'pattern'])('the intervals of %s', (method) => {
  test('hold the true moments about 95% of the time', async () => {
    const spec = 'squeezed:db=4,q=1,p=0.5,rotate=25,loss=0.1';
    const truth = stateResult(spec).observables;
    const held = { meanPhotons: 0, g2: 0, squeezingDb: 0, squeezingAngle: 0 };
    for (let seed = 0; seed < 200; seed++) {
      const { observables } = await reconstruct(simulate(spec, { n: 20_000, seed }), { method, grid: 8 });
      for (const name in held) {
        const [low, high] = observables[name].interval;
        held[name] += low < truth[name].value && truth[name].value < high;
      }
    }
    for (const count of Object.values(held)) expect(Math.abs(count - 190)).toBeLessThan(10);
  });
});

describe('a matrix of the caller’s own', () => {
  const matrix = (...re) => ({
    size: Math.sqrt(re.length),
    re: Float64Array.from(re),
    im: new Float64Array(re.length),
  });

  test.each([
    [[], /must be a spec/],
    [[NaN, 0, 0, 1], /not a number/],
    [[0, 0, 0, 0], /trace is 0/],
    [[2, 0, 0, -1], /negative eigenvalues/],
    [[0.5, 0.5, 0, 0.5], /not the conjugate/],
  ])('gives no readings if it is %j', (re, message) => {
    expect(() => simulate(matrix(...re), { n: 5 })).toThrow(message);
  });

  test('gives the readings of its spec', () => {
    for (const spec of ['cat', 'squeezed:db=10,p=4'])
      expect(simulate(state(spec), { n: 5 })).toEqual(simulate(spec, { n: 5 }));
  });

  test('has a Wigner function whenever it is finite, as a linear estimate is', () => {
    expect(wigner(matrix(2, 0, 0, -1), { grid: 17 }).wigner[8][8]).toBeCloseTo(3 / Math.PI);
    expect(() => wigner(matrix(NaN, 0, 0, 1))).toThrow('not a number');
  });
});

test('an uncertain η adds the values at the two ends of its range', async () => {
  const data = simulate('fock:n=1', { n: 20_000, eta: 0.8 });
  const { value, systematic, uncorrected } = (await reconstruct(data, { method: 'pattern', etaError: 0.05 }))
    .observables.meanPhotons;
  expect(systematic[0]).toBeCloseTo((value * 0.8) / 0.85, 3);
  expect(systematic[1]).toBeCloseTo((value * 0.8) / 0.75, 3);
  expect(uncorrected).toBeCloseTo(0.8, 1);
});

test('readings with no phase give a symmetric state', async () => {
  const { quadrature } = simulate('fock:n=1', { n: 20_000, eta: 0.8 });
  const { rho } = await reconstruct({ quadrature, eta: 0.8 }, { method: 'pattern', phaseAveraged: true });
  expect(rho.re[1][1]).toBeCloseTo(1, 1);
  expect(Math.hypot(rho.re[0][1], rho.im[0][1], rho.re[0][2])).toBeLessThan(1e-3);
});

test('changing the arrays between calls changes the result', async () => {
  const data = simulate('vacuum', { n: 2000 });
  await reconstruct(data);
  data.quadrature.set(simulate('fock:n=1', { n: 2000 }).quadrature);
  expect((await reconstruct(data)).observables.wignerOrigin.value).toBeLessThan(-0.1);
});

test.each([
  [{ method: 'magic' }, /method must be kernel/],
  [{ grid: 2048 }, /from 2 to 1024/],
  [{ bandwith: 1 }, /no setting "bandwith"/],
  [{ levels: 5 }, /levels does not apply/],
  [{ target: 'cat:q0=0,phase=180' }, /zero norm/],
])('the options %j are refused', async (options, message) => {
  await expect(reconstruct(simulate('vacuum', { n: 100 }), options)).rejects.toThrow(message);
});

test('the seconds reported include the time between snapshots, when a pool is at work', async () => {
  const onProgress = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
  const options = { method: 'maxlik', levels: 2, bootstrap: 4, grid: 2 };
  const { seconds } = await reconstruct(simulate('vacuum', { n: 100 }), options, { onProgress });
  expect(seconds).toBeGreaterThan(0.5);
});

test('a caller’s arrays are checked for their units', async () => {
  const { phase, quadrature, eta } = simulate('coherent:q=2', { n: 5000 });
  const own = (changed, options = {}) =>
    reconstruct({ phase, quadrature: [...quadrature], eta, ...changed }, { grid: 2, ...options });
  expect((await own({})).warnings).toEqual([]);
  const degrees = phase.map((angle) => (180 * angle) / Math.PI);
  await expect(own({ phase: degrees })).rejects.toThrow('follow them as degrees');
  const round = await own({ phase: degrees, quadrature: simulate('vacuum', { n: 5000 }).quadrature });
  expect(round.warnings[0]).toContain('as degrees do');
  const manyTurns = phase.map((angle, i) => angle + 2 * Math.PI * (i % 40));
  expect((await own({ phase: manyTurns })).warnings).toEqual([]);
  await expect(own({ quadrature: quadrature.map((y) => y / Math.SQRT2) })).rejects.toThrow(
    'uncertainty principle',
  );
  const averaged = await own(
    { quadrature: simulate('vacuum', { n: 5000 }).quadrature },
    { phaseAveraged: true },
  );
  expect(averaged.warnings).toEqual([]);
});

test('takes the vacuum although its first sample of readings is narrow by chance', async () => {
  const data = simulate('vacuum', { n: 3000, eta: 0.8, seed: 427 });
  expect((await reconstruct(data, { grid: 16 })).warnings).toEqual([]);
});
