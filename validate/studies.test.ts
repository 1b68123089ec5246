import { expect, test } from 'vitest';
import { reconstruct, simulate, study } from '../src/index.ts';

// The theory gives the exponent up to logarithms, which these values of n still feel, so it is met to within 0.1.
test.each([
  ['vacuum', 0.9],
  ['fock:n=1', 0.9],
  ['fock:n=1', 0.7],
  ['thermal:nbar=1', 0.7],
  ['squeezed:db=6', 0.9],
])('the slope of the kernel’s sup error for %s at η = %d', async (spec, eta) => {
  const { series, rates } = await study(spec, {
    against: 'n',
    methods: 'kernel',
    eta,
    from: 1e4,
    to: 3e6,
    points: 6,
    grid: 128,
  });
  const { value, error } = series[0].slopes.sup;
  const theory = rates.find(({ method }) => method === 'kernel').slope;
  console.log(
    `${spec}, η = ${eta}: slope ${value.toFixed(3)} ± ${error.toFixed(3)}, theory ${theory.toFixed(3)}`,
  );
  expect(Math.abs(value - theory)).toBeLessThan(0.1);
});

test('a cat’s error falls more slowly than the theory’s rate, while its fringes are being resolved', async () => {
  const { series, rates } = await study('cat:q0=3', { against: 'n', methods: 'kernel', eta: 0.9, grid: 128 });
  const { value, error } = series[0].slopes.sup;
  console.log(
    `cat, η = 0.9: slope ${value.toFixed(3)} ± ${error.toFixed(3)}, theory ${rates[0].slope.toFixed(3)}`,
  );
  expect(value).toBeGreaterThan(rates[0].slope);
  expect(value).toBeLessThan(-0.2);
});

test('the readings that a study asks for show negativity in about nine fresh data sets in ten', async () => {
  const { series } = await study('fock:n=1', {
    against: 'negativity',
    methods: 'pattern',
    eta: 0.7,
    repeats: 100,
    grid: 65,
  });
  const { n } = series[0].needed;
  let seen = 0;
  for (let seed = 1000; seed < 1200; seed++) {
    const { observables } = await reconstruct(simulate('fock:n=1', { n, eta: 0.7, seed }), {
      method: 'pattern',
      grid: 65,
    });
    if (observables.wignerMinimum.interval[1] < 0) seen++;
  }
  console.log(`one photon, η = 0.7: ${n} readings, which show it in ${seen} of 200 fresh data sets`);
  expect(seen).toBeGreaterThanOrEqual(166);
  expect(seen).toBeLessThan(198);
});
