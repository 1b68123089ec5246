import { describe, expect, test } from 'vitest';
import { inlinePool } from '../../estimators/tasks.ts';
import { rayFigure, wignerImage } from '../../figures/watch.ts';
import { axisOf, distances } from '../../numerics/grid.ts';
import { analyse, type Snapshot } from '../analysis.ts';
import { parseSettings } from '../settings.ts';
import { Simulation, type Source } from '../sources.ts';
import { scenePicture } from './scenes.ts';
import { sweepEnds } from './sweeps.ts';

async function snapshotOf(given: object, alter = (source: Source) => source): Promise<Snapshot> {
  const settings = parseSettings({ grid: 65, eta: 0.8, n: 20_000, ...given });
  const source = alter(new Simulation().source(settings));
  let last: Snapshot | undefined;
  for await (const step of analyse(source, settings, { pool: inlinePool, live: false })) last = step ?? last;
  return last!;
}

const gap = (a: Float64Array, b: Float64Array, { frame }: Snapshot) => distances(a, b, frame.grid).sup;

/** It has no symmetry, so that a mirrored or turned picture shows. */
const COHERENT = 'coherent:q=2,p=1';
const centreAt = (phi: number) => 2 * Math.cos((phi * Math.PI) / 180) + Math.sin((phi * Math.PI) / 180);

describe('readings', () => {
  const after = (snapshot: Snapshot, arrived: number, dealt = false) =>
    scenePicture(snapshot, 'readings', { arrived, dealt });

  test('the sweeps end at round counts, and at n', () => {
    expect(sweepEnds(1)).toEqual([0, 1]);
    expect(sweepEnds(300)).toEqual([0, 30, 100, 300]);
    expect(sweepEnds(5000)).toEqual([0, 30, 100, 300, 1000, 3000, 5000]);
  });

  test.each([{}, { bandwidth: 'oracle' }, { assumedEta: 1, phaseCount: 12, window: 'smooth' }])(
    'at the end of a sweep the estimate is that of an experiment of that size: %o',
    async (settings) => {
      const [whole, part] = await Promise.all([20_000, 3000].map((n) => snapshotOf({ ...settings, n })));
      const { wigner, bandwidth } = after(whole, 3000);
      expect(bandwidth).toBe(part.frame.resolved.bandwidth);
      expect(gap(wigner, part.frame.wigner, part)).toBeLessThan(1e-5);
    },
  );

  test('the phase turns up, and then back', async () => {
    const { phase } = after(await snapshotOf({}), 100).latest;
    const steps = Array.from(phase.subarray(1), (next, i) => next - phase[i]);
    expect(Math.min(...steps.slice(0, 29))).toBeGreaterThan(-Math.PI / 2048);
    expect(Math.max(...steps.slice(30))).toBeLessThan(Math.PI / 2048);
  });

  test('a file that is sorted by phase is dealt out evenly, each reading once', async () => {
    const sorted = ({ data, key }: Source) => ({ key, data: { ...data, phase: data.phase.toSorted() } });
    const snapshot = await snapshotOf({ n: 3000 }, sorted);
    const { phase } = after(snapshot, 100, true).latest;
    expect(new Set(phase.map((angle) => Math.floor((10 * angle) / Math.PI))).size).toBe(10);
    expect(after(snapshot, 2e7, true).latest.quadrature.toSorted()).toEqual(
      snapshot.data.quadrature.toSorted(),
    );
  });

  test.each(['auto', 'lepski', 'minimax'])('the %s rule copes with the first few', async (bandwidth) => {
    const snapshot = await snapshotOf({ bandwidth, n: 200 });
    for (const count of [1, 2, 7, 45])
      expect(after(snapshot, count).wigner.every(Number.isFinite)).toBe(true);
  });
});

test('the area along a ray is the height of the shadow, which for a coherent state is a Gaussian', async () => {
  const snapshot = await snapshotOf({ state: COHERENT, grid: 257 });
  const image = wignerImage(snapshot.frame.reference!.wigner, snapshot.frame.grid, 1);
  for (const phi of [0, 35, 140]) {
    const { x, density, radius } = scenePicture(snapshot, 'shadow', { phi });
    for (let i = 0; i < x.length; i += 40) {
      const exact = Math.exp(-((x[i] - centreAt(phi)) ** 2)) / Math.sqrt(Math.PI);
      expect(density[i]).toBeCloseTo(exact, 4);
      const ray = rayFigure(image, radius, phi, x[i]).marks.find((mark) => mark.kind === 'line')!;
      const area = Array.from(ray.y).reduce((sum, value) => sum + value * (ray.x[1] - ray.x[0]), 0);
      expect(area).toBeCloseTo(exact, 2);
    }
  }
});

describe('back-projection', () => {
  const projected = (snapshot: Snapshot, swept: number, angles: number, filtered = true) =>
    scenePicture(snapshot, 'projection', { swept, angles, filtered });

  test('with enough angles it is the sum of the kernel over the readings', async () => {
    const snapshot = await snapshotOf({ state: COHERENT, n: 2000, bandwidth: 0.25 });
    const { phase, quadrature, eta } = snapshot.data;
    const kernel = (u: number) => {
      let sum = 0;
      for (let t = 0.01; t < 4; t += 0.02)
        sum += t * Math.exp(((1 - eta) / (4 * eta)) * t * t) * Math.cos(u * t);
      return (0.02 * sum) / (2 * Math.PI);
    };
    const { mean, grid } = projected(snapshot, 180, 90);
    const axis = axisOf(grid);
    for (const [q, p] of [
      [45, 38],
      [32, 32],
      [0, 64],
      [20, 50],
    ]) {
      const offset = (angle: number, i: number) =>
        axis[q] * Math.cos(angle) + axis[p] * Math.sin(angle) - quadrature[i] / Math.sqrt(eta);
      const direct = phase.reduce((sum, angle, i) => sum + kernel(offset(angle, i)), 0) / phase.length;
      expect(Math.abs(mean[p * grid.size + q] - direct)).toBeLessThan(1e-3);
    }
  });

  test.each([{}, { state: 'gkp', window: 'smooth', eta: 0.95 }, { phaseCount: 9, assumedEta: 0.9 }])(
    'all 180 angles give the estimate: %o',
    async (settings) => {
      const snapshot = await snapshotOf(settings);
      expect(gap(projected(snapshot, 180, 180).mean, snapshot.frame.wigner, snapshot)).toBeLessThan(1e-3);
    },
  );

  test('unfiltered, the curve is the density of the scaled readings, and the fringes are lost', async () => {
    const { x, profile, phi } = projected(await snapshotOf({ state: COHERENT, n: 1e6 }), 50, 4, false);
    const exact = x.map((at) => Math.sqrt(0.8 / Math.PI) * Math.exp(-0.8 * (at - centreAt(45)) ** 2));
    expect(phi).toBe(45);
    expect(Math.max(...profile.map((value, i) => Math.abs(value - exact[i])))).toBeLessThan(0.05);
    const photon = await snapshotOf({ state: 'fock:n=1' });
    expect(projected(photon, 180, 36).mean[32 * 65 + 32]).toBeLessThan(-0.2);
    expect(projected(photon, 180, 36, false).mean[32 * 65 + 32]).toBeGreaterThan(0.05);
  });

  test('a moment does not depend on those before it', async () => {
    const [scrubbed, fresh] = await Promise.all([{}, {}].map((settings) => snapshotOf(settings)));
    for (const swept of [40, 170, 20]) projected(scrubbed, swept, 36);
    expect(projected(scrubbed, 100, 36).mean).toEqual(projected(fresh, 100, 36).mean);
  });
});

describe('the Fourier view', () => {
  test('a slice is the transform of the marginal, damped by the loss and then restored', async () => {
    const snapshot = await snapshotOf({ state: 'fock:n=1', n: 200_000 });
    const { t, exact, detected, corrected, noise } = scenePicture(snapshot, 'fourier', {
      swept: 180,
      phi: 30,
    }).slice;

    t.forEach((frequency, k) => {
      const size = Math.abs(1 - frequency ** 2 / 2) * Math.exp(-(frequency ** 2) / 4);
      expect(exact![k]).toBeCloseTo(size, 6);
      expect(detected[k]).toBeCloseTo(corrected[k] * Math.exp(-(frequency ** 2) / 16), 9);
      expect(Math.abs(corrected[k] - size)).toBeLessThan(4 * noise[k]);
    });
  });

  test('the band of noise is the r.m.s. of the slices where the state has nothing', async () => {
    const snapshot = await snapshotOf({ state: 'vacuum' });
    const squares = [0, 20, 40, 60, 80, 100, 120, 140, 160].flatMap((phi) => {
      const { t, corrected, noise } = scenePicture(snapshot, 'fourier', { swept: 180, phi }).slice;
      return [...corrected.map((size, k) => (size / noise[k]) ** 2).filter((_, k) => t[k] > 6)];
    });
    const ratio = Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
    expect(Math.abs(ratio - 1)).toBeLessThan(0.2);
  });

  test('a turned cat’s fringes lie along their own slice, which fills in only when it is swept', async () => {
    const snapshot = await snapshotOf({ state: 'cat:q0=2,rotate=30', n: 200_000 });
    const sizeAt = (swept: number, phi: number) => {
      const { plane, frequencies } = scenePicture(snapshot, 'fourier', { swept, phi });
      const index = (at: number) => Math.round(((at / frequencies.extent + 1) * (frequencies.size - 1)) / 2);
      const angle = (phi * Math.PI) / 180;
      return plane[index(4 * Math.sin(angle)) * frequencies.size + index(4 * Math.cos(angle))];
    };
    expect(sizeAt(180, 120)).toBeCloseTo(0.5, 1);
    expect(sizeAt(130, 300)).toBeCloseTo(0.5, 1);
    expect(sizeAt(180, 60)).toBeLessThan(0.1);
    expect(sizeAt(110, 120)).toBe(0);
  });
});
