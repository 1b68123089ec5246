import { describe, expect, test } from 'vitest';
import { estimators } from '../src/estimators/registry.ts';
import { InputError, reconstruct, simulate } from '../src/index.ts';
import { modifiers, states } from '../src/quantum/states/catalogue.ts';

const brief = { bootstrap: 4, chains: 1, draws: 10 };

const isFinite = (part) =>
  typeof part === 'number'
    ? Number.isFinite(part)
    : typeof part !== 'object' || Object.values(part).every(isFinite);

async function expectFiniteOrRefused(method, readings, options = {}) {
  const own = Object.entries(brief).filter(([key]) => key in estimators[method].parameters);
  try {
    const result = await reconstruct(readings(), {
      method,
      grid: 16,
      ...Object.fromEntries(own),
      ...options,
    });
    expect(Object.keys(result).filter((key) => !isFinite(result[key]))).toEqual([]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).not.toMatch(/NaN|undefined/);
  }
}

const endsOf = (parameters) =>
  Object.entries(parameters).flatMap(([key, { kind, min, max }]) =>
    kind === 'number' ? [min, max].map((end) => [key, end]) : [],
  );

const specs = Object.entries(states).flatMap(([name, { parameters }]) =>
  endsOf(name === 'cat' ? { ...parameters, ...modifiers } : parameters)
    .filter(([key]) => !/^(c|arg)[1-8]$/.test(key))
    .map(([key, end]) => `${name}:${key}=${end}`),
);

const photon = simulate('fock:n=1', { n: 300, eta: 0.8 });
const awkward = {
  'one reading': { phase: [0.3], quadrature: [0.5] },
  'identical readings': { phase: Array(100).fill(1), quadrature: Array(100).fill(0.7) },
  'nothing but zeros': { ...photon, quadrature: photon.phase.map(() => 0) },
  'one phase': { ...photon, phase: photon.phase.map(() => 0) },
  'one huge outlier': { ...photon, quadrature: photon.quadrature.with(7, 39) },
};

describe.each(Object.keys(estimators))('%s gives a finite result or a refusal', (method) => {
  test.each(specs.map((spec, i) => [spec, i % 4 < 2 ? 0.1 : 1]))('for %s at η = %d', (spec, eta) =>
    expectFiniteOrRefused(method, () => simulate(spec, { n: 300, eta })),
  );

  test.each(Object.keys(awkward).flatMap((name) => [0.1, 1].map((eta) => [name, eta])))(
    'for %s at η = %d',
    (name, eta) => expectFiniteOrRefused(method, () => ({ ...awkward[name], eta })),
  );

  // The upper ends of these only take longer.
  const ends = endsOf(estimators[method].parameters).filter(([key, end]) => !(key in brief && end > 10));
  test.each(ends)('with %s = %d', (key, end) => expectFiniteOrRefused(method, () => photon, { [key]: end }));
});
