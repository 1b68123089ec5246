import { expect, test } from 'vitest';
import { dealtOverPhase } from './phase-averaged.ts';
import { summarise } from './summary.ts';
import { calibrate } from './calibrate.ts';
import { gaussian, known } from '../fixtures/gaussian.ts';

const { PI } = Math;

const state = { q: 2, squeeze: 0.4 };
const warningsOf = (recording) =>
  calibrate(recording, { ...known, vacuumVariance: 0.25, acceptFaults: true }).warnings.join(' ');
const changed = (change, recording = gaussian(state)) => ({
  ...recording,
  quadrature: recording.quadrature.map(change),
});
const inPhaseOrder = ({ phase, quadrature, ...rest }) => {
  const order = [...phase.keys()].sort((a, b) => phase[a] - phase[b]);
  return {
    ...rest,
    phase: Float64Array.from(order, (i) => phase[i]),
    quadrature: Float64Array.from(order, (i) => quadrature[i]),
  };
};

test.each([{}, { q: 9 }, { squeeze: 0.1, n: 1000 }, { ...state, phases: 4, span: PI }])(
  'are not found in %j, in any order or digitised',
  (clean) => {
    for (let seed = 1; seed <= 4; seed++) {
      const recording = gaussian({ n: 5000, ...clean, seed });
      for (const variant of [
        recording,
        inPhaseOrder(recording),
        changed((y) => Math.round(4 * y) / 4, recording),
      ])
        expect(calibrate(variant, { ...known, vacuumVariance: 0.25, phaseUnit: 'rad' }).warnings).toEqual([]);
    }
  },
);

test('correlation is named, with the factor by which intervals are too narrow', () => {
  // For y_i = x_i + x_{i−1} the variance of the mean is twice that of independent readings.
  const warning = warningsOf(changed((y, i, all) => y + (all[i - 1] ?? 0), gaussian()));
  expect(warning).toMatch(/^Correlated readings.*0\.(49|5|51)\. .*about 1\.4\./);
  expect(warning).not.toContain('Drift');
});

test.each([
  ['Clipping: .* exactly 3.5,', changed((y) => Math.min(y, 3.5))],
  ['Drift: .* mean moves by 0.[34]', changed((y, i) => y + (0.3 * i) / 20_000)],
  ['Drift: .* variance changes', changed((y, i) => y * (1 + (0.15 * i) / 20_000), gaussian())],
  [
    'Drift: .* phase slips by about 1[0-3]°',
    {
      ...gaussian(state),
      phase: gaussian(state).phase.map((angle, i) => angle + (0.2 * i) / 20_000 - 0.2),
    },
  ],
  [
    'Poor phase coverage',
    { ...gaussian(), phase: gaussian().phase.map((angle, i) => (i < 20 ? angle : angle / 4)) },
  ],
])('%s', (pattern, recording) => expect(warningsOf(recording)).toMatch(new RegExp(pattern)));

/** Phases that wobble about the true ones, as no scale would make them. */
const wobbling = (size: number, from) => {
  const { phase, ...rest } = gaussian({ n: 100_000, ...from });
  return {
    ...rest,
    stated: { phaseUnit: 'rad' },
    phase: phase.map((angle) => angle + size * Math.cos(3 * angle)),
  };
};

test.each([
  [{ q: 2 }, 'mean'],
  [{ squeeze: 0.3 }, 'variance'],
])('bent phases are named for %j', (state, moment) =>
  expect(warningsOf(wobbling(0.25, state))).toContain(`Doubtful phases: the ${moment}`),
);

const along = (i: number) => i / 20_000 - 0.5;
const slipping = (radians: number, recording = gaussian(state)) => {
  return { ...recording, phase: recording.phase.map((angle, i) => angle + radians * along(i)) };
};
const filtered = (width: number) =>
  changed((_, i, all) => all.subarray(i, i + width).reduce((a, b) => a + b) / Math.sqrt(width), gaussian());
const coarseSweep = (step: number) => {
  const { phase, ...rest } = inPhaseOrder(gaussian({ n: 60_000, q: 7 }));
  return { ...rest, phase: phase.map((angle) => step * Math.round(angle / step)) };
};
const vacuumWith = (change) => ({ vacuum: changed(change, gaussian({ seed: 2 })), vacuumVariance: 'stated' });

test.each([
  ['Doubtful phases: the mean', 0.05, 0.25, (size) => [wobbling(size, { q: 2 })]],
  ['Doubtful phases: the variance', 0.08, 0.25, (size) => [wobbling(size, { squeeze: 0.3 })]],
  ['times those given', 0.97, 0.93, (phaseScale) => [gaussian({ n: 100_000, q: 2, phaseScale })]],
  ['mean moves', 0.2, 0.7, (size) => [changed((y, i) => y + size * along(i))]],
  ['variance changes', 0.15, 0.6, (size) => [changed((y, i) => y * (1 + size * along(i)), gaussian())]],
  ['phase slips', 0.2, 0.8, (radians) => [slipping(radians)]],
  ['phase slips', 0.08, 0.2, (radians) => [slipping(radians, gaussian({ q: 8 }))]],
  ['phase slips', 0.16, 0.35, (radians) => [slipping(radians, gaussian({ squeeze: 0.1 }))]],
  ['Rounded phases', 0.09, 0.3, (step) => [coarseSweep(step)]],
  ['Correlated readings', 2, 8, (width) => [filtered(width)]],
  ['Clipping', 3.2, 2.2, (limit) => [changed((y) => Math.min(y, limit))]],
  ['standard deviations of the vacuum wide', 0.32, 0.5, (binWidth) => [{ ...gaussian(), binWidth }]],
  [
    'vacuum readings .* mean moves',
    0.25,
    1,
    (size) => [gaussian({ gain: 2 }), vacuumWith((y, i) => y + size * along(i))],
  ],
  [
    'longer vacuum recording(: at least 200| would)',
    2000,
    150,
    (n) => [gaussian({ gain: 2 }), { ...vacuumWith(Number), vacuum: gaussian({ n }) }],
  ],
])('%s: %d is warned of, and %d refused unless it is accepted', (pattern, slight, grave, make) => {
  const warningsAt = (size: number, acceptFaults = false) => {
    const [recording, options] = make(size);
    return calibrate(recording, {
      eta: 1,
      vacuumVariance: 0.25,
      phaseUnit: 'rad',
      acceptFaults,
      ...options,
    }).warnings.join();
  };
  expect(warningsAt(slight)).toMatch(new RegExp(pattern));
  expect(() => warningsAt(grave)).toThrow(new RegExp(`${pattern}.* set accept-faults`));
  expect(warningsAt(grave, true)).toMatch(new RegExp(pattern));
});

test('a vacuum whose variance drifts is refused', () => {
  const options = { eta: 1, ...vacuumWith((y, i) => y * (1 + 0.15 * along(i))) };
  expect(() => calibrate(gaussian(state), options)).toThrow('the units that they give are in doubt');
});

test('an order that is no fault is not taken for one', () => {
  const squeezed = gaussian({ squeeze: 0.1, phases: 4, n: 6000 });
  const sorted = gaussian({ n: 6000 });
  const warningsOf = (recording) => calibrate(recording, { ...known, phaseUnit: 'rad' }).warnings;
  expect(warningsOf({ ...sorted, quadrature: sorted.quadrature.toSorted() })).toEqual([]);
  expect(warningsOf({ ...squeezed, ...dealtOverPhase(squeezed.quadrature) })).toEqual([]);
  expect(warningsOf(inPhaseOrder(squeezed))).toEqual([expect.stringContaining('Poor phase coverage')]);
  expect(() => warningsOf({ ...inPhaseOrder(squeezed), phase: undefined })).not.toThrow();
});

test('a clearer slight drift does not hide a grave one', () => {
  // The mean's drift is the more significant, but only the variance's would spoil the units.
  const vacuum = vacuumWith((y, i) => y * (1 + 0.2 * along(i)) + 0.45 * along(i));
  expect(() => calibrate(gaussian({ gain: 2 }), { eta: 1, ...vacuum })).toThrow('variance changes');
});

test('rounded phases are not taken for correlation, nor repeated readings for rounding', () => {
  expect(warningsOf(coarseSweep(PI / 36))).toMatch(/^Rounded phases.* steps of 5°[^:]*$/);
  const bright = gaussian({ q: 7 });
  const repeated = (values: Float64Array) => values.map((_, i) => values[i - (i % 6)]);
  expect(
    warningsOf({ ...bright, phase: repeated(bright.phase), quadrature: repeated(bright.quadrature) }),
  ).toMatch(/^Correlated readings.*thin them/);
});

test('isolated far readings are named, and a heavy tail is not', () => {
  const spiked = (spikes, from) => changed((y, i) => spikes[i] ?? y, gaussian(from));
  expect(warningsOf(spiked({ 777: 25 }, {}))).toMatch(/^Possible glitches: one .*reading 778 is 25\)/);
  expect(warningsOf(spiked({ 5: 15, 9: -16 }, { q: 8 }))).toContain('Possible glitches: 2 readings');
  expect(warningsOf(changed((y) => y + y ** 3, gaussian()))).not.toContain('glitches');
});

const clipped = (limit: number, from = { q: 2.7 }) =>
  changed((y) => Math.max(-limit, Math.min(y, limit)), gaussian({ n: 60_000, ...from }));

test('readings that a fault has narrowed keep their true units', () => {
  const narrow = /uncertainty principle allows\. That may come from the clipping/;
  expect(calibrate(clipped(3.5), known).warnings.join()).toMatch(narrow);
  for (const recording of [clipped(3.2), clipped(2.6), clipped(1.2, { q: 0 })]) {
    expect(() => calibrate(recording, known)).toThrow(/^Clipping.* set accept-faults/);
    expect(calibrate(recording, { ...known, acceptFaults: true }).warnings.join()).toMatch(narrow);
    expect(summarise(recording).conventions[1].possible).toBe(true);
  }
  const averaged = changed((y, i, all) => (y + (all[i - 1] ?? 0)) / 2, gaussian());
  expect(() => calibrate(averaged, known)).toThrow(/may come from a filter.* set accept-faults/);
  expect(() => calibrate(averaged, { ...known, acceptFaults: true })).not.toThrow();
});

test('units that no fault explains are refused, with no advice to accept faults', () => {
  const drifting = changed((y, i) => y + along(i), gaussian());
  for (const recording of [clipped(3.8), clipped(3.2), drifting]) {
    expect(summarise(recording).conventions[2].possible).toBe(false);
    for (const acceptFaults of [false, true])
      expect(() => calibrate(recording, { eta: 1, vacuumVariance: 1, acceptFaults })).toThrow(
        /^(?!.*accept-faults).*at most about/,
      );
  }
});
