import { expect, test } from 'vitest';
import { Random } from '../../numerics/random.ts';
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
  expect(found).toMatchObject({ note: expect.stringContaining(`to the ${signal}`), faults: [] });
});

test('less than a fringe is a fault, and much less a grave one', () => {
  const faultsOver = (turns: number) => fitted(scanOf({ q: 2, turns }).values).faults;
  const text = expect.stringContaining('less than one fringe');
  expect([faultsOver(0.5), faultsOver(0.3)]).toMatchObject([
    [{ text, grave: false }],
    [{ text, grave: true }],
  ]);
});

test('a state with no phase is refused, and so is a sweep that turns back', () => {
  expect(() => fitted(scanOf({}).values)).toThrow('No fringes');
  expect(() => fitted(scanOf({ q: 2, back: 0.58 }).values)).toThrow('one smooth sweep');
});

/** The r.m.s. error in degrees, for the better of the two directions and any origin. */
function phaseError(truth: Float64Array, found: Float64Array) {
  const agreement = (sign: number) =>
    Math.hypot(
      ...[cos, sin].map((wave) => truth.reduce((sum, angle, i) => sum + wave(angle - sign * found[i]), 0)),
    );
  return (Math.acos(Math.max(agreement(1), agreement(-1)) / truth.length) * 180) / PI;
}

test.each<[string, (t: number) => number, number]>([
  ['never', (t) => 26 * t, 0],
  ['at the top of a fringe', (t) => -26 * Math.abs(t - 0.6), 1],
  ['just short of the bottom', (t) => 3 - 26 * Math.abs(t - 0.3), 1],
  ['at an end of the variance’s fringe', (t) => 0.6 + PI / 2 - 26 * Math.abs(t - 0.6), 1],
  ['again and again', (t) => 4 * PI * Math.abs(((3 * t + 0.2) % 1) * 2 - 1), 6],
])('a state unlike its mirror image keeps its phases when the sweep turns %s', (_, course, turns) => {
  const random = Random.keyed('scan');
  const phase = new Float64Array(30_000).map((_, i) => course(i / 30_000));
  const deviation = (angle: number) => sqrt(cos(angle) ** 2 / 4 + sin(angle) ** 2);
  const found = fitted(phase.map((angle) => 1.6 * cos(angle) + deviation(angle - 0.6) * random.normal()));
  expect(phaseError(phase, found.phase)).toBeLessThan(2);
  expect(/near reading ([^,]*)/.exec(found.note)?.[1].split(' and ') ?? []).toHaveLength(turns);
});

/** The quadratures of |α⟩ + i|−α⟩ with q₀ = 3 at η = 0.9, by rejection from the two peaks alone. */
function catAt(phase: Float64Array, random: Random) {
  const [size, visibility] = [3 * sqrt(0.9), Math.exp(-0.9)];
  return phase.map((angle) => {
    const [q, p] = [size * cos(angle), size * sin(angle)];
    for (;;) {
      const y = (random.uniform() < 0.5 ? q : -q) + random.normal() / Math.SQRT2;
      if (2 * random.uniform() < 1 + (visibility * sin(2 * p * y)) / Math.cosh(2 * q * y)) return y;
    }
  });
}

test.each([
  ['goes on', (t: number) => 20 * t],
  ['turns', (t: number) => -20 * Math.abs(t - 0.5)],
  ['turns thrice', (t: number) => 2 * PI * Math.abs(((1.5 * t + 0.25) % 1) * 2 - 1)],
])(
  'a cat that only faint interference tells from its mirror image keeps its phases when the sweep %s',
  (_, course) => {
    const phase = new Float64Array(5000).map((_, i) => course(i / 5000));
    for (let seed = 1; seed <= 5; seed++) {
      const found = fitted(catAt(phase, Random.keyed(seed, 'scan'))).phase;
      // The fitted phase is 0 where the variance is least, and the fringes there change sign with its cosine.
      const agreement =
        phase.reduce((sum, angle, i) => sum + 2 * sin(angle) * cos(found[i]), 0) / phase.length;
      expect(Math.abs(agreement)).toBeGreaterThan(0.9);
    }
  },
);

test('the phases’ error round a turn just short of a fringe’s end is not taken for more turns', () => {
  const phase = new Float64Array(5000).map((_, i) => PI / 2 - 0.25 - 30 * Math.abs(i / 5000 - 0.65));
  for (let seed = 1; seed <= 5; seed++)
    expect(fitted(catAt(phase, Random.keyed(seed, 'scan'))).note).not.toMatch(/reading \d+ and/);
});

test('a turn that the reference hides is found from the readings', () => {
  const random = Random.keyed('scan');
  const phase = new Float64Array(30_000).map((_, i) => -26 * Math.abs(i / 30_000 - 0.6));
  const readings = phase.map((angle) => sin(angle) + random.normal());
  const found = fitScan('trace', phase.map(cos), ['reference'], readings);
  expect(phaseError(phase, found.phase)).toBeLessThan(2);
  expect(found.note).toContain('near reading 18000');
});
