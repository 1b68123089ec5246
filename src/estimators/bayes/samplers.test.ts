import { describe, expect, it } from 'vitest';
import { calibration, mean, NO_DATA, priorErrors, runOn, SAMPLERS } from '../../../validate/bayes-trials.ts';
import { simulateReadings } from '../../measurement/simulator.ts';
import { resized } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { projector, rotated } from '../../quantum/density-matrix.ts';
import { afterLoss } from '../../quantum/loss.ts';
import { buildState } from '../../quantum/states/build.ts';
import { samplerOf } from './chain.ts';
import { hamiltonianMove } from './hamiltonian.ts';
import { Imperfections } from './imperfections.ts';

const readings = simulateReadings(buildState('cat:q0=2,rotate=20,loss=0.1'), { n: 200, eta: 0.8, seed: 1 });

describe.each([...SAMPLERS, ['mixture', { rank: 3 }] as const])('%s %o', (prior, options) => {
  async function landscapes() {
    const sampler = await samplerOf(runOn(prior, options, readings, 14));
    const random = Random.keyed('points');
    const stiffness = Array<number>(sampler.learned).fill(300);
    return Array.from({ length: 6 }, () => sampler.landscape(sampler.fromPrior(random), stiffness, random));
  }

  it('has the gradient that finite differences give', async () => {
    for (const landscape of await landscapes()) {
      const { position, mass } = landscape;
      const [gradient, ignored] = [position.slice(), position.slice()];
      landscape.logDensity(position, gradient);
      position.forEach((_, i) => {
        const step = 1e-4 / Math.sqrt(mass[i]);
        const [below, above] = [-step, step].map((shift) =>
          landscape.logDensity(position.with(i, position[i] + shift), ignored),
        );
        expect(Math.abs((above - below) / 2 - step * gradient[i])).toBeLessThan(
          1e-8 + 1e-5 * Math.abs(above - below),
        );
      });
    }
  });

  it('conserves energy along a trajectory of small steps', async () => {
    for (const landscape of await landscapes()) {
      expect(hamiltonianMove(landscape, 0.002, 300, Random.keyed('momentum')).acceptance).toBeGreaterThan(
        0.99,
      );
    }
  });

  it('returns its prior with no readings', async () => {
    for (const [name, error] of Object.entries(await priorErrors(prior, options, 2000))) {
      expect(Math.abs(error), name).toBeLessThan(4);
    }
  });
});

it.each(SAMPLERS)('%s %o ranks the truth evenly among its draws', async (prior, options) => {
  const { chances } = await calibration(prior, options, { trials: 25, n: 60, levels: 6, draws: 49 });
  expect(Math.min(...Object.values(chances))).toBeGreaterThan(1e-4);
});

it('draws as many atoms as a Gamma process has jumps above a hundredth', async () => {
  const sampler = await samplerOf(runOn('mixture', { rank: 1, concentration: 2 }, NO_DATA, 4));
  const random = Random.keyed('atoms');
  const counts = Array.from({ length: 4000 }, () => sampler.parts(sampler.fromPrior(random)).Atoms);
  // The exponential integral E₁(0.01) is 4.038.
  expect(Math.abs(mean(counts) - 2 * 4.038)).toBeLessThan(0.18);
});

describe('imperfections', () => {
  const ket = { re: Float64Array.of(0.3, 0.5, -0.2, 0.6), im: Float64Array.of(0, 0.4, 0.1, -0.3) };
  const column = new Float64Array(80).map((_, i) => (i % 2 ? ket.im : ket.re)[i >> 1] ?? 0);

  it('lose photons and blur the phase as the states of the catalogue do', () => {
    const found = new Imperfections(40).apply([column], [0.4, 0, 0.09]);
    const expected = resized(rotated(afterLoss(projector(ket), Math.exp(-0.4)), 0, 0.3), 40);
    for (const part of ['re', 'im'] as const)
      found[part].forEach((value, i) => expect(value).toBeCloseTo(expected[part][i], 9));
  });

  it('amplify the vacuum into thermal light', () => {
    const { re } = new Imperfections(40).apply([column.map((_, i) => Number(i === 0))], [0, Math.log(2), 0]);
    for (let n = 0; n < 20; n++) expect(re[41 * n]).toBeCloseTo(2 ** -(n + 1), 9);
  });
});
