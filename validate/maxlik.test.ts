import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chooseLevels } from '../src/estimators/maxlik/levels.ts';
import { climb } from '../src/estimators/maxlik/maximise.ts';
import { reconstructFiles, simulate, state } from '../src/index.ts';
import { cellsOf } from '../src/measurement/cells.ts';
import { goodnessOfFit } from '../src/measurement/fit.ts';
import { likelihoodOf } from '../src/measurement/likelihood.ts';
import { completed } from '../src/numerics/cache.ts';
import { Lbfgs } from '../src/numerics/lbfgs.ts';
import { fidelity } from '../src/quantum/comparison.ts';
import { levelsHolding, photonProbabilities } from '../src/quantum/density-matrix.ts';
import { factorOfState, stateOfFactor } from '../src/quantum/factor.ts';
import { hermiteFunctions } from '../src/quantum/hermite.ts';
import { lossAmplitudes } from '../src/quantum/loss.ts';

const fitted = (data, levels = completed(chooseLevels(data)).levels) =>
  completed(climb(likelihoodOf(cellsOf(data, levels), levels), {})).rho;
const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test('automatic levels do nearly as well as the best fixed number', () => {
  const specs = 'fock coherent squeezed thermal cat kitten photon-added gkp superposition'.split(' ');
  const ratios = specs.flatMap((spec) =>
    [2000, 50_000].map((n) => {
      const rho = state(spec);
      const sets = seeds(12).map((seed) => simulate(rho, { n, eta: 0.85, seed }));
      const loss = (levels) => 1 / n + mean(sets.map((data) => 1 - fidelity(fitted(data, levels), rho)));
      const fewest = levelsHolding(photonProbabilities(rho), 1e-3);
      return loss() / Math.min(...[0, 1, 2, 3, 4, 6].map((more) => loss(fewest + more)));
    }),
  );
  const overall = Math.exp(mean(ratios.map(Math.log)));
  console.log(`levels: geometric mean ${overall.toFixed(3)}, worst ${Math.max(...ratios).toFixed(2)}`);
  expect(overall).toBeLessThan(1.2);
});

/** Σ log p(y|φ) over the readings themselves, from the Kraus operators, climbed from `start`. */
function unbinnedMaximum({ phase, quadrature, eta }, start) {
  const { size } = start;
  const n = phase.length;
  const psi = hermiteFunctions(size, quadrature);
  const kraus = lossAmplitudes(size, eta);
  const effects = Array.from(phase, (angle, i) => {
    const effect = new Float64Array(2 * size * size);
    for (let at = 0; at < size * size; at++) {
      const [j, k] = [Math.floor(at / size), at % size];
      let sum = 0;
      for (let lost = 0; lost <= Math.min(j, k); lost++) {
        sum +=
          kraus[lost * size + j] * kraus[lost * size + k] * psi[(j - lost) * n + i] * psi[(k - lost) * n + i];
      }
      effect[2 * at] = sum * Math.cos((j - k) * angle);
      effect[2 * at + 1] = sum * Math.sin((j - k) * angle);
    }
    return effect;
  });
  const objective = (factor, gradient) => {
    const { re, im } = stateOfFactor(factor, size);
    const slope = new Float64Array(2 * size * size);
    let value = 0;
    for (const effect of effects) {
      let density = 0;
      for (let at = 0; at < re.length; at++) density += effect[2 * at] * re[at] + effect[2 * at + 1] * im[at];
      for (let at = 0; at < slope.length; at++) slope[at] += effect[at] / density;
      value += Math.log(density);
    }
    const scale = 2 / factor.reduce((sum, x) => sum + x * x, 0);
    for (let at = 0; at < size * size; at++) {
      const [j, c] = [Math.floor(at / size), at % size];
      let [real, imaginary] = [-n * factor[2 * at], -n * factor[2 * at + 1]];
      for (let k = 0; k < size; k++) {
        const [r, a] = [2 * (j * size + k), 2 * (k * size + c)];
        real += slope[r] * factor[a] - slope[r + 1] * factor[a + 1];
        imaginary += slope[r] * factor[a + 1] + slope[r + 1] * factor[a];
      }
      gradient.set([scale * real, scale * imaginary], 2 * at);
    }
    return value;
  };
  const optimiser = new Lbfgs(objective, factorOfState(start, size, 1e-3));
  while (optimiser.step() && Math.hypot(...optimiser.gradient) > 0.02);
  return stateOfFactor(optimiser.point, size);
}

const squaredDistance = (a, b) =>
  a.re.reduce((sum, x, i) => sum + (x - b.re[i]) ** 2 + (a.im[i] - b.im[i]) ** 2, 0);

test.each([
  ['fock:n=1,loss=0.2', 0.5, 5],
  ['cat:q0=2,phase=40,loss=0.1', 0.9, 10],
  ['squeezed:rotate=20', 1, 12],
])('cells move the estimate of %s by a small part of its standard error', (spec, eta, levels) => {
  const pairs = seeds(8).map((seed) => {
    const data = simulate(spec, { n: 3000, eta, seed });
    const binned = fitted(data, levels);
    return { binned, exact: unbinnedMaximum(data, binned) };
  });
  const variance = mean(pairs.map(({ exact }, i) => squaredDistance(exact, pairs.at(i - 1).exact))) / 2;
  const share = Math.sqrt(mean(pairs.map(({ binned, exact }) => squaredDistance(binned, exact))) / variance);
  console.log(`${spec}: binned less unbinned is ${share.toFixed(2)} standard errors`);
  expect(share).toBeLessThan(0.25);
});

describe('the check of fit', () => {
  const pValues = (count, make) =>
    seeds(count)
      .map((seed) => make(seed))
      .map((data) => goodnessOfFit(data, fitted(data)).pValue);
  const below = (values, level) => mean(values.map((value) => Number(value < level)));

  test('raises few false alarms', () => {
    const values = [
      ['fock', { n: 300, eta: 0.85 }],
      ['fock:n=1,loss=0.3', { n: 100_000, eta: 0.6 }],
      ['cat', { n: 2000, eta: 0.9 }],
      ['cat:q0=2,loss=0.1', { n: 20_000, eta: 1, phaseCount: 6 }],
      ['thermal', { n: 5000, eta: 0.85 }],
      ['squeezed', { n: 5000, eta: 0.7 }],
    ].flatMap(([spec, options]) => pValues(100, (seed) => simulate(spec, { ...options, seed })));
    const rates = [0.01, 0.05, 0.5].map((level) => below(values, level));
    console.log(
      `fit: p below 0.01, 0.05 and 0.5 in ${rates.map((rate) => `${(100 * rate).toFixed(1)}%`).join(', ')}`,
    );
    expect(rates[0]).toBeLessThan(0.022);
    expect(rates[1]).toBeLessThan(0.077);
    expect(rates[2]).toBeGreaterThan(0.3);
  });

  test.each([
    [
      'an offset drifting by 0.3',
      (data) => ({ quadrature: data.quadrature.map((y, i) => y + (0.3 * data.phase[i]) / Math.PI) }),
    ],
    ['a gain 10% low', (data) => ({ quadrature: data.quadrature.map((y) => 0.9 * y) })],
    ['phases 10% short', (data) => ({ phase: data.phase.map((phase) => 0.9 * phase) })],
    ['η taken as 0.7', () => ({ eta: 0.7 })],
  ])('notices %s', (name, spoil) => {
    const values = pValues(20, (seed) => {
      const data = simulate('cat:q0=2,rotate=45', { n: 50_000, eta: 0.9, seed });
      return { ...data, ...spoil(data) };
    });
    console.log(`fit: ${name} is noticed in ${100 * below(values, 0.01)}%`);
    expect(below(values, 0.01)).toBeGreaterThan(0.8);
  });
});

const real = process.env.REAL_DATA_DIR;

describe.skipIf(!real)('the matrices that Drahi and others published', () => {
  test.each([
    ['Data_Canonical_V.txt', 'Data_Canonical_V_rho_corr.txt', 0.02],
    ['Data_Circular_Plus.txt', 'Data_Circular_Plus_rho_corr.txt', 0.01],
    ['Data_Diagonal_Plus.txt', 'Data_Diagonal_Plus_rho_corr.txt', 0.01],
  ])('%s', async (name, published, tolerance) => {
    const read = (file) => readFileSync(join(real, 'drahi-qubits', file));
    const { rho } = await reconstructFiles([{ name, bytes: read(name) }], {
      method: 'maxlik',
      eta: 0.5,
      vacuumVariance: 0.5,
      levels: 5,
      reversePhase: true,
      offset: 0,
      bootstrap: 0,
    });
    const numbers = String(read(published)).trim().split(/\s+/).map(Number);
    const differences = rho.re.flatMap((row, j) =>
      Array.from(row, (re, k) =>
        Math.hypot(re - numbers[10 * j + 2 * k], rho.im[j][k] - numbers[10 * j + 2 * k + 1]),
      ),
    );
    console.log(`${name}: largest difference ${Math.max(...differences).toFixed(4)}`);
    expect(Math.max(...differences)).toBeLessThan(tolerance);
  });
});
