import { expect, test } from 'vitest';
import { Random } from '../numerics/random.ts';
import { fitScan } from './scan.ts';

const { PI, cos, sin, sqrt } = Math;

/** A Gaussian state under a piezo that speeds up, and turns back after the share `back` of the trace. */
function scanOf({ q = 0, squeeze = 1, turns = 3, back = 1 }) {
  const random = Random.keyed('scan');
  const phase = Float64Array.from({ length: 30_000 }, (_, i) => {
    const t = back - Math.abs(back - i / 30_000);
    return 1 + 2 * PI * turns * t * (0.8 + 0.2 * t);
  });
  const deviation = (angle: number) => sqrt((squeeze * cos(angle) ** 2 + sin(angle) ** 2 / squeeze) / 2);
  return { phase, values: phase.map((angle) => 0.3 + q * cos(angle) + deviation(angle) * random.normal()) };
}

const fitted = (values: Float64Array) => fitScan('trace', values, ['mean', 'variance']);

test.each([
  [{ q: 1 }, 'mean', 1],
  [{ q: 1, turns: 25 }, 'mean', 1],
  [{ squeeze: 0.4 }, 'variance', 2],
  [{ squeeze: 0.1, turns: 0.6 }, 'variance', 2],
])('the phase of %j is found from its %s', (state, signal, harmonic) => {
  const { phase, values } = scanOf(state);
  const found = fitted(values);
  const agreement =
    phase.reduce((sum, angle, i) => sum + cos(harmonic * (angle - found.phase[i])), 0) / phase.length;
  expect((Math.acos(agreement) * 180) / PI / harmonic).toBeLessThan(2);
  expect(found).toMatchObject({ note: expect.stringContaining(`to the ${signal}`), warnings: [] });
});

test('less than a fringe is warned of', () => {
  expect(fitted(scanOf({ q: 2, turns: 0.5 }).values).warnings.join()).toContain('less than one fringe');
});

test('a state with no phase is refused, and so is a sweep that turns back', () => {
  expect(() => fitted(scanOf({}).values)).toThrow('No fringes');
  expect(() => fitted(scanOf({ q: 2, back: 0.58 }).values)).toThrow('one smooth sweep');
});
