import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { axisOf, spacingOf } from '../../numerics/grid.ts';
import { photonProbabilities } from '../density-matrix.ts';
import { hermiteFunctions } from '../hermite.ts';
import { afterLoss } from '../loss.ts';
import { quadratureDensity } from '../marginal.ts';
import { wignerOn } from '../wigner.ts';
import { buildState } from './build.ts';
import { modifiers, states } from './catalogue.ts';
import { WORKING_LEVELS } from './kets.ts';
import reference from './qutip-values.json';
import { formatState, parseState } from './spec.ts';

const within = (actual, expected, tolerance) => expect(Math.abs(actual - expected)).toBeLessThan(tolerance);

/** W at a point whose coordinates are multiples of 0.05 within ±3. */
function wignerAt(rho, q, p) {
  const index = (x) => Math.round((x + 3) / 0.05);
  return wignerOn(rho, { extent: 3, size: 121 })[index(p) * 121 + index(q)];
}

function gridMoments(rho, grid) {
  const [field, axis] = [wignerOn(rho, grid), axisOf(grid)];
  const mean = (f) =>
    field.reduce((sum, w, i) => sum + w * f(axis[i % grid.size], axis[Math.floor(i / grid.size)], w), 0) *
    spacingOf(grid) ** 2;
  return {
    total: mean(() => 1),
    meanQ: mean((q) => q),
    meanP: mean((_, p) => p),
    meanPhotons: mean((q, p) => (q * q + p * p - 1) / 2),
    purity: mean((_q, _p, w) => 2 * Math.PI * w),
  };
}

describe.each(reference)('$state agrees with QuTiP', (row) => {
  const rho = buildState(row.state);

  test('in its Wigner function', () => {
    for (const [q, p, w] of row['wigner [q, p, W]']) within(wignerAt(rho, q, p), w, 1e-5);
  });

  test('in the density of readings', () => {
    for (const [phase, y, eta, density] of row['density [phase, y, eta, p(y|phase)]']) {
      within(quadratureDensity(afterLoss(rho, eta), phase, Float64Array.of(y))[0], density, 1e-5);
    }
  });

  test('in photon numbers, and in the moments of its W grid', () => {
    const probabilities = photonProbabilities(rho);
    row.photonProbabilities.forEach((expected, n) => within(probabilities[n] ?? 0, expected, 1e-5));
    const moments = gridMoments(rho, { extent: 14, size: 256 });
    within(moments.total, 1, 1e-5);
    for (const key of ['meanQ', 'meanP', 'meanPhotons', 'purity']) within(moments[key], row[key], 1e-5);
  });
});

describe('the usual bugs', () => {
  test('W is neither transposed nor mirrored', () => {
    within(wignerAt(buildState('coherent:q=2,p=0'), 0, 2), 1.0678e-4, 1e-7);
    const above = buildState('coherent:q=0,p=1');
    within(wignerAt(above, 0, 1), 1 / Math.PI, 1e-6);
    within(quadratureDensity(above, Math.PI / 2, Float64Array.of(1))[0], Math.PI ** -0.5, 1e-6);
  });

  test('no conjugate is lost, and no level', () => {
    const rho = buildState('superposition:c0=1,c1=1,arg1=90');
    expect(rho.size).toBe(2);
    within(rho.im[1], -0.5, 1e-12);
  });

  test('recursions are stable', () => {
    within(hermiteFunctions(48, Float64Array.of(1))[47], 0.0769879, 1e-7);
    within(hermiteFunctions(201, Float64Array.of(0))[200], 0.1783009, 1e-7);
    within(wignerOn(buildState('coherent:q=9.899495'), { extent: 9.899495, size: 3 })[5], 1 / Math.PI, 1e-6);
  });

  test('the odd cat has density 0 at the origin, and never less', () => {
    const density = quadratureDensity(buildState('cat:q0=2,phase=180'), 1, axisOf({ extent: 8, size: 401 }));
    within(density[200], 0, 1e-12);
    expect(Math.min(...density)).toBeGreaterThanOrEqual(0);
  });

  test('loss fills in a photon', () => {
    within(wignerAt(afterLoss(buildState('fock:n=1'), 0.55), 0, 0), -0.031831, 1e-6);
  });
});

test.each([
  ['squeezed:db=10,q=4,p=4', 4, 4, 0.05, 5],
  ['coherent:q=-10,p=10', -10, 10, 0.5, 0.5],
  ['thermal:nbar=6', 0, 0, 6.5, 6.5],
])('%s, the largest of its kind, is its Gaussian everywhere', (spec, q0, p0, varianceQ, varianceP) => {
  const [rho, grid] = [buildState(spec), { extent: 16, size: 129 }];
  expect(rho.size).toBeLessThan(WORKING_LEVELS - 20);
  const axis = axisOf(grid);
  const errors = wignerOn(rho, grid).map((w, i) => {
    const exponent =
      (axis[i % 129] - q0) ** 2 / varianceQ + (axis[Math.floor(i / 129)] - p0) ** 2 / varianceP;
    return Math.abs(w - Math.exp(-exponent / 2) / (2 * Math.PI * Math.sqrt(varianceQ * varianceP)));
  });
  expect(Math.max(...errors)).toBeLessThan(1e-5);
});

test.each(Object.keys(states))('any %s has trace 1 and |W| ≤ 1/π, and its spec reads back', (name) => {
  const table = Object.entries({ ...states[name].parameters, ...modifiers });
  const anyValues = fc.record(
    Object.fromEntries(
      table.map(([key, { min, max, integer }]) => [
        key,
        integer
          ? fc.integer({ min, max })
          : fc.integer({ min: 1, max: 97 }).map((k) => min + ((max - min) * k) / 97),
      ]),
    ),
  );
  const property = fc.property(anyValues, (values) => {
    const text = formatState({ name, values });
    expect(parseState(text)).toEqual({ name, values: { ...values } });
    const rho = buildState(text);
    within(
      photonProbabilities(rho).reduce((sum, p) => sum + p),
      1,
      1e-9,
    );
    expect(Math.max(...wignerOn(rho, { extent: 8, size: 33 }).map(Math.abs))).toBeLessThan(
      1 / Math.PI + 1e-9,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test.each([
  ['dog', /no state "dog"/],
  ['constructor', /no state/],
  ['cat:size=3', /no setting "size"/],
  ['cat:q0', /not key=value/],
  ['cat:q0=1,q0=2', /twice/],
  ['fock:n=1.5', /whole number/],
  ['cat:q0=8', /from 0 to 7/],
  ['cat:q0=0,phase=180', /zero norm/],
  ['kitten:db=0', /zero norm/],
  ['superposition:c0=0', /zero norm/],
])('%s is refused', (spec, message) => {
  expect(() => buildState(spec)).toThrow(message);
});

test('a bare superposition keeps its meaning under a modifier', () => {
  within(buildState('superposition:rotate=90').im[1], -0.5, 1e-12);
});
