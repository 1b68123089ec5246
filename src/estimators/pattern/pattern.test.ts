import { expect, test } from 'vitest';
import { reconstruct, simulate, state } from '../../index.ts';
import { eigenvalues } from '../../numerics/eigen.ts';
import { zeroMatrix } from '../../numerics/matrix.ts';
import { nearestState } from './cleanup.ts';

const lopsided = 'superposition:c0=1,c1=1,arg1=90,c2=0.7,arg2=30,c3=0.5,arg3=-100,loss=0.1';
const patterns = (data, options) => reconstruct(data, { method: 'pattern', grid: 32, ...options });
const factorial = (n) => (n ? n * factorial(n - 1) : 1);

/** f_jk(z) for j ≥ k from its definition, with the Laguerre polynomial written out. */
function exactPattern(j, k, eta) {
  const d = j - k;
  const nodes = Array.from({ length: 1500 }, (_, i) => (i + 0.5) / 60);
  const spectrum = nodes.map((t) => {
    let laguerre = 0;
    for (let i = 0; i <= k; i++)
      laguerre += (factorial(j) / factorial(k - i) / factorial(d + i) / factorial(i)) * ((-t * t) / 2) ** i;
    const decay = Math.exp(((1 - eta) / (4 * eta) - 1 / 4) * t * t);
    return Math.sqrt((2 ** -d * factorial(k)) / factorial(j)) * t ** (d + 1) * decay * laguerre;
  });
  return (z) =>
    nodes.reduce((sum, t, i) => sum + (spectrum[i] * Math.cos((d * Math.PI) / 2 - t * z)) / 60, 0);
}

test.each([
  [1, 0, 6],
  [0.7, 0, 6],
  [0.85, 3, 6],
  [0.9, 0, 21],
])(
  'at η = %d with %d fixed phases and %d levels, elements and their errors are those of the direct sum',
  async (eta, phaseCount, levels) => {
    const n = 600;
    const data = simulate(lopsided, { n, eta, phaseCount });
    const { rho, rhoErrors } = await patterns(data, { levels });
    for (const [j, k] of [
      [0, 0],
      [1, 0],
      [3, 1],
      [3, 0],
      [5, 1],
      [5, 4],
      [5, 5],
      [levels - 1, 0],
      [levels - 1, 3],
    ]) {
      const share = !phaseCount || j - k < phaseCount ? 1 : j - k === phaseCount ? 0.5 : 0;
      const values = data.quadrature.map((y) => y / Math.sqrt(eta)).map(exactPattern(j, k, eta));
      for (const [part, wave] of [
        ['re', Math.cos],
        ['im', Math.sin],
      ]) {
        const terms = values.map((f, i) => share * f * wave((j - k) * data.phase[i]));
        const mean = terms.reduce((sum, term) => sum + term) / n;
        const error = Math.hypot(...terms.map((term) => term - mean)) / n;
        expect(Math.abs(rho[part][j][k] - mean)).toBeLessThan(0.02 * error + 1e-4);
        expect(Math.abs(rhoErrors[part][j][k] - error)).toBeLessThan(0.1 * error + 0.005);
      }
    }
  },
);

test('the errors of the vacuum’s ρ₁₉,₁₉ are 0.15 at η = 0.9 and 39 at 0.8', async () => {
  for (const [eta, expected] of [
    [0.9, 0.15],
    [0.8, 39],
  ]) {
    const { rhoErrors } = await patterns(simulate('vacuum', { eta }), { levels: 20 });
    expect(rhoErrors.re[19][19] / expected).toBeCloseTo(1, 1);
  }
});

test('automatic levels hold the cat, and say so when they cannot hold a state', async () => {
  const cat = await patterns(simulate('cat:q0=3'), { target: 'cat:q0=3' });
  expect(Math.abs(cat.observables.fidelity.value - 1)).toBeLessThan(0.02);
  expect(cat.warnings).toEqual([]);
  const far = await patterns(simulate('coherent:q=10', { n: 20_000 }));
  expect(far.warnings.join()).toMatch(/hold only/);
  expect(far.observables.meanPhotons.value).toBeCloseTo(50, -0.5);
});

test.each([
  ['cat:q0=2,rotate=30', 0.6],
  ['squeezed:db=6', 0.8],
])('intervals allow for the levels that are left out of %s at η = %d', async (target, eta) => {
  const { warnings, observables } = await patterns(simulate(target, { n: 100_000, eta }), {
    target,
    levels: 3,
  });
  expect(warnings.join()).toMatch(/hold only/);
  expect(observables.fidelity.value).toBeLessThan(0.95);
  expect(observables.fidelity.interval[1]).toBeGreaterThanOrEqual(1);
});

test('at η ≤ ½ the functions are cut off, and the result says so', async () => {
  const result = await patterns(simulate('fock:n=1', { n: 200_000, eta: 0.45 }));
  expect(result.warnings.join()).toMatch(/cut off/);
  expect(result.rho.re[1][1]).toBeGreaterThan(0.6);
});

test('thresholding keeps the real elements only, and projection gives a state', async () => {
  const data = simulate('superposition:c0=1,c2=1', { n: 20_000 });
  const { rho } = await patterns(data, { levels: 6, cleanup: 'threshold' });
  expect(rho.re.flatMap((row) => [...row].map(Boolean)).filter(Boolean)).toHaveLength(4);
  const projected = await patterns(data, { levels: 6, cleanup: 'project' });
  const flat = (rows) => Float64Array.from(rows.flatMap((row) => [...row]));
  const values = eigenvalues({ size: 6, re: flat(projected.rho.re), im: flat(projected.rho.im) });
  expect(values.reduce((sum, value) => sum + value)).toBeCloseTo(1, 12);
  expect(values.at(-1)).toBeGreaterThan(-1e-12);
});

test('the nearest state shifts the eigenvalues, and leaves a state alone', () => {
  const matrix = zeroMatrix(3);
  [matrix.re[0], matrix.re[4], matrix.re[8]] = [0.8, 0.4, -0.2];
  [0.7, 0.3, 0].forEach((expected, n) => expect(nearestState(matrix).re[4 * n]).toBeCloseTo(expected, 12));
  const rho = state(lopsided);
  nearestState(rho).im.forEach((value, i) => expect(value).toBeCloseTo(rho.im[i], 10));
});

test('the photon number without loss correction is that of the readings, however few the levels', async () => {
  const data = simulate('thermal:nbar=1', { n: 20_000, eta: 0.8 });
  const detected = data.quadrature.reduce((sum, y) => sum + y * y, 0) / data.quadrature.length - 1 / 2;
  const { uncorrected } = (await patterns(data, { levels: 3 })).observables.meanPhotons;
  expect(uncorrected).toBeCloseTo(detected, 2);
});
