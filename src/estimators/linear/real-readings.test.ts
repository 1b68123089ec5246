import { describe, expect, test } from 'vitest';
import { directSum, exactKernel, shareOfTolerance } from '../../../validate/direct-sum.ts';
import { reconstruct, simulate, wigner } from '../../index.ts';
import { latticeStepOf } from '../../measurement/digitiser.ts';
import { Random } from '../../numerics/random.ts';

const grid = { extent: 6, grid: 48 };

async function supError(data, spec, options = {}) {
  const truth = wigner(spec, grid).wigner;
  const result = await reconstruct(data, { ...grid, ...options });
  return Math.max(...result.wigner.flatMap((row, i) => [...row].map((w, j) => Math.abs(w - truth[i][j]))));
}

const digitised = (data, step) => ({
  ...data,
  quadrature: data.quadrature.map((y) => Number((step * (Math.round(y / step + 0.3) - 0.3)).toFixed(3))),
});

describe('digitised readings', () => {
  const photon = simulate('fock:n=1', { n: 100_000, eta: 0.95 });

  test('show their step, and others show none', () => {
    for (const step of [0.001, 0.02, 0.1337, 0.39])
      expect(latticeStepOf(digitised(photon, step)) / step).toBeCloseTo(1, 2);
    for (let n = 1; n < 300; n += 3) expect(latticeStepOf(simulate('fock', { n, seed: n }))).toBe(0);
  });

  test.each([{}, { window: 'smooth' }, { bandwidth: 'lepski' }, { method: 'pattern' }])(
    'give a photon as well as their rounding allows, with %o',
    async (options) => {
      const unrounded = await supError(photon, 'fock:n=1', options);
      for (const step of [0.14, 0.3]) {
        // Rounding adds a variance of step²/12, which lifts the dip at the origin by half that times ∇²W = 8/π.
        const blur = ((step ** 2 / 12 / 0.95 / 2) * 8) / Math.PI;
        expect(await supError(digitised(photon, step), 'fock:n=1', options)).toBeLessThan(
          1.5 * unrounded + blur,
        );
      }
    },
  );

  test.each([0.01, 0.07, 0.13, 0.3])(
    'in steps of %d give maximum likelihood the same state, which fits',
    async (step) => {
      const data = simulate('kitten:db=5,loss=0.1', { n: 100_000 });
      const options = { method: 'maxlik', bootstrap: 0, levels: 14, grid: 8 };
      const [exact, rounded] = [
        await reconstruct(data, options),
        await reconstruct(digitised(data, step), options),
      ];
      expect(rounded.fit.verdict).toBe('good');
      // Uncorrected, rounding to 0.3 would add 0.008.
      expect(
        Math.abs(rounded.observables.meanPhotons.value - exact.observables.meanPhotons.value),
      ).toBeLessThan(0.005);
    },
  );

  test('meet the direct sum, where the bins could have folded their spectrum', async () => {
    const data = digitised(simulate('coherent:q=2,p=-1', { n: 400_000, eta: 0.3 }), 0.125);
    const result = await reconstruct(data, { bandwidth: 0.3, extent: 6 });
    expect(shareOfTolerance(result, (points) => directSum(data, exactKernel(0.3, 0.3), points))).toBeLessThan(
      1,
    );
  });

  test('warn of a bandwidth finer than their steps', async () => {
    const warningsAt = async (bandwidth) =>
      (await reconstruct(digitised(photon, 0.3), { ...grid, bandwidth })).warnings.join();
    expect(await warningsAt(0.08)).toMatch(/no frequency above 10.2/);
    expect(await warningsAt(0.15)).not.toMatch(/rounded/);
  });
});

test.each([
  [12, 0.5],
  [12, 3],
  [4, 5],
  [40, 0.3],
])('%d locked phases that jitter by %d° do as well as steady ones', async (phaseCount, degrees) => {
  const steady = simulate('fock:n=1', { n: 100_000, phaseCount });
  const random = Random.keyed('jitter');
  const phase = steady.phase.map((value) => value + (random.normal() * degrees * Math.PI) / 180);
  expect(await supError({ ...steady, phase }, 'fock:n=1')).toBeLessThan(
    1.3 * (await supError(steady, 'fock:n=1')),
  );
});

test.each([
  ['coherent:q=6', 12, true],
  ['squeezed:db=10', 10, true],
  ['coherent:q=6', 48, false],
  ['fock:n=2', 10, false],
])('%s at %d phases: a warning of gaps is %s', async (spec, phaseCount, warned) => {
  const { warnings } = await reconstruct(simulate(spec, { n: 100_000, phaseCount }), grid);
  expect(warnings.some((warning) => warning.includes('gaps'))).toBe(warned);
});

test.each(['', ' ', true, null])('%j is not taken for a reading', async (value) => {
  await expect(reconstruct({ phase: [0, 1, 2], quadrature: [0.3, value, '1.5'], eta: 1 })).rejects.toThrow(
    'Reading 2',
  );
});
