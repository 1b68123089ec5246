import { expect, test } from 'vitest';
import { Random } from '../../numerics/random.ts';
import { gaussian, known } from '../fixtures/gaussian.ts';
import { calibrate } from './calibrate.ts';

const { PI } = Math;

/** One lock after another. Each is logged with an error of `degrees` r.m.s. or exactly, and as 1 / `scale` of what it is. */
function locked({ degrees = 1, scale = 1, phases = 12, span = PI, seed = 1, exactly = false, ...state }) {
  const n = 12_000;
  const drawn = gaussian({ ...state, n, phases, span: span * scale, seed });
  const random = Random.keyed(seed, 'locks');
  const errors = Array.from({ length: phases }, () => random.normal()).map(
    (z) => ((exactly ? Math.sign(z) : z) * degrees * PI) / 180,
  );
  const order = [...drawn.phase.keys()].sort((a, b) => drawn.phase[a] - drawn.phase[b]);
  return {
    ...drawn,
    phase: Float64Array.from(order, (i) => drawn.phase[i] / scale + errors[i % phases]),
    quadrature: Float64Array.from(order, (i) => drawn.quadrature[i]),
  };
}

const refusalsOf20 = (settings) =>
  Array.from({ length: 20 }, (_, seed) => locked({ ...settings, seed })).flatMap((recording) => {
    try {
      calibrate(recording, { ...known, phaseUnit: 'rad' });
      return [];
    } catch (error) {
      return (error as Error).message;
    }
  });

// An error of τ r.m.s. costs n photons about n τ² of their fidelity: at most 1.3% here.
test.each([{ q: 4, p: 3 }, { q: 7, p: -6 }, { q: 7, p: -6, degrees: 0.5 }, { squeeze: 0.1 }])(
  'harmless errors of locked phases are not refused in %j',
  (state) => {
    for (const phases of [6, 12])
      for (const span of [PI, 2 * PI]) expect(refusalsOf20({ ...state, phases, span })).toEqual([]);
  },
);

test('errors that cost a fifth of the fidelity are refused', () => {
  expect(refusalsOf20({ q: 8, p: -6, degrees: 4, exactly: true })).toHaveLength(20);
});

test.each([{ q: 3, span: 2 * PI }, { squeeze: 0.25 }])('a wrong scale shows through them in %j', (state) => {
  for (const scale of [0.9, 1.1]) {
    const named = refusalsOf20({ ...state, scale }).filter((text) => text.includes('times those given'));
    expect(named.length).toBeGreaterThanOrEqual(18);
  }
});

test('a scale of 3%, which the ends’ own errors could give, is named but not refused', () => {
  const recording = locked({ squeeze: 0.1, degrees: 0, scale: 1.03, phases: 24 });
  expect(calibrate(recording, known).warnings.join()).toMatch(/about 1\.0[234] times/);
});

test('a drifting offset is not put down to the locks of a faint state', () => {
  const { quadrature, ...rest } = locked({ q: 1, span: 2 * PI });
  const drifting = { ...rest, quadrature: quadrature.map((y, i) => y + (0.8 * i) / quadrature.length) };
  expect(() => calibrate(drifting, known)).toThrow('mean moves');
});
