import { expect, test } from 'vitest';
import { dealtOverPhase } from './calibration-phases.ts';
import { calibrate } from './calibration.ts';
import { gaussian, known } from './fixtures/gaussian.ts';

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

test.each([
  [{ q: 2 }, 'mean'],
  [{ squeeze: 0.3 }, 'variance'],
])('phases on a wrong scale are named for %j', (state, moment) => {
  const { notes, warnings } = calibrate(gaussian({ ...state, phaseScale: 0.8 }), {
    ...known,
    acceptFaults: true,
  });
  expect(warnings.join()).toContain(`Doubtful phases: the ${moment}`);
  expect(notes).toContain('Took the phases as radians, since they run from 0 to 5.03.');
  expect(calibrate(gaussian(state), known).warnings).toEqual([]);
});

const along = (i: number) => i / 20_000 - 0.5;
const slipping = (radians: number) => {
  const recording = gaussian(state);
  return { ...recording, phase: recording.phase.map((angle, i) => angle + radians * along(i)) };
};
const filtered = (width: number) =>
  changed((_, i, all) => all.subarray(i, i + width).reduce((a, b) => a + b) / Math.sqrt(width), gaussian());
const vacuumWith = (change) => ({ vacuum: changed(change, gaussian({ seed: 2 })), vacuumVariance: 'stated' });

test.each([
  ['Doubtful phases', 0.95, 0.8, (phaseScale) => [gaussian({ n: 100_000, q: 2, phaseScale })]],
  ['Doubtful phases', 0.95, 0.85, (phaseScale) => [gaussian({ n: 100_000, squeeze: 0.3, phaseScale })]],
  ['mean moves', 0.2, 0.7, (size) => [changed((y, i) => y + size * along(i))]],
  ['variance changes', 0.15, 0.6, (size) => [changed((y, i) => y * (1 + size * along(i)), gaussian())]],
  ['phase slips', 0.2, 0.8, (radians) => [slipping(radians)]],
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
    'longer vacuum',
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
