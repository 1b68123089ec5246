import { describe, expect, test } from 'vitest';
import { linspace } from '../numerics/grid.ts';
import { chiSquareTail } from '../numerics/special.ts';
import { afterLoss } from '../quantum/loss.ts';
import { quadratureDensity } from '../quantum/marginal.ts';
import { buildState } from '../quantum/states/build.ts';
import { states } from '../quantum/states/catalogue.ts';
import { detected } from './chunks.ts';
import { detectorNoise, idealReadings, simulateReadings } from './simulator.ts';

const [REACH, BINS, SECTORS] = [16, 320, 8];

/** Pearson's test on cells of phase and quadrature, against the density of the state after loss. */
function pValue({ phase, quadrature }, lossy, fixed) {
  const counts = new Float64Array(SECTORS * BINS);
  phase.forEach((angle, i) => {
    counts[
      Math.floor((angle / Math.PI) * SECTORS + 1e-9) * BINS +
        Math.floor(((quadrature[i] + REACH) * BINS) / (2 * REACH))
    ]++;
  });
  const y = linspace(-REACH, REACH, 2 * BINS + 1);
  const simpson = fixed ? [1] : Array.from({ length: 17 }, (_, i) => (i % 16 === 0 ? 1 : i % 2 ? 4 : 2) / 48);
  let [chiSquare, cells, observed, expected] = [0, 0, 0, 0];
  for (let sector = 0; sector < SECTORS; sector++) {
    const density = new Float64Array(y.length);
    simpson.forEach((weight, i) =>
      quadratureDensity(lossy, ((sector + i / 16) * Math.PI) / SECTORS, y).forEach(
        (p, j) => (density[j] += weight * p),
      ),
    );
    for (let bin = 0; bin < BINS; bin++) {
      const mean = (density[2 * bin] + 4 * density[2 * bin + 1] + density[2 * bin + 2]) / 6;
      expected += (mean * 2 * REACH * phase.length) / (BINS * SECTORS);
      observed += counts[sector * BINS + bin];
      if (expected < 20) continue;
      chiSquare += (observed - expected) ** 2 / expected;
      [cells, observed, expected] = [cells + 1, 0, 0];
    }
  }
  return chiSquareTail(chiSquare, cells - 1);
}

const extremes = [
  'fock:n=30',
  'coherent:q=7,p=-7',
  'squeezed:db=10,q=2,rotate=40',
  'cat:q0=7,legs=3,phase=70',
  'gkp:delta=0.3',
];

describe.each([...Object.keys(states), ...extremes])('readings of %s follow the exact density', (spec) => {
  const rho = buildState(spec);
  test.each([
    [0.2, 0],
    [1, 0],
    [0.95, SECTORS],
  ])('at η = %d with %d fixed phases', (eta, phaseCount) => {
    const data = simulateReadings(rho, { n: 400_000, eta, seed: 1, phaseCount });
    expect(pValue(data, afterLoss(rho, eta), phaseCount)).toBeGreaterThan(1e-4);
  });
});

test('that test notices an efficiency that is off by 0.02', () => {
  const rho = buildState('cat');
  expect(pValue(simulateReadings(rho, { n: 400_000, eta: 0.9, seed: 1 }), afterLoss(rho, 0.92))).toBeLessThan(
    1e-9,
  );
});

test('a seed fixes the readings, a larger n extends them, and a nearby η or state moves them little', () => {
  const draw = (spec, options) =>
    simulateReadings(buildState(spec), { n: 1000, eta: 0.9, seed: 5, ...options }).quadrature;
  const base = draw('coherent:q=1');
  const meanShift = (other) => base.reduce((sum, y, i) => sum + Math.abs(y - other[i]), 0) / base.length;
  expect(draw('coherent:q=1', { n: 3000 }).subarray(0, 1000)).toEqual(base);
  expect(meanShift(draw('coherent:q=1', { seed: 6 }))).toBeGreaterThan(0.5);
  expect(meanShift(draw('coherent:q=1', { eta: 0.905 }))).toBeLessThan(0.01);
  expect(meanShift(draw('coherent:q=1.01'))).toBeLessThan(0.02);
});

test.each([0, 7])('the page’s stages give the same readings, with %d fixed phases', (phaseCount) => {
  const [rho, settings] = [buildState('cat'), { n: 20_001, eta: 0.8, seed: 3, phaseCount }];
  const staged = detected(idealReadings(rho, settings), detectorNoise(settings.n, 3), 0.8);
  expect(simulateReadings(rho, settings).quadrature).toEqual(staged.quadrature);
});
