import { describe, expect, test } from 'vitest';
import { Random } from '../../numerics/random.ts';
import { buildState } from '../../quantum/states/build.ts';
import { fitPhaseDependence } from './phase-fit.ts';
import { summarise } from './summary.ts';
import { calibrate } from './calibrate.ts';
import { gaussian, known } from '../fixtures/gaussian.ts';

const { PI, cos, sin, sqrt } = Math;

test('the standard errors of the offset and the determinant are their true scatter', () => {
  const fits = Array.from({ length: 400 }, (_, seed) => {
    const { phase, quadrature } = gaussian({ n: 3000, q: 3, squeeze: 0.3, span: PI, offset: 100, seed });
    return fitPhaseDependence(phase, quadrature, 1);
  });
  for (const [key, truth] of [
    ['offset', 100],
    ['determinant', 0.25],
  ] as const) {
    const meanSquare =
      fits.reduce((sum, fit) => sum + ((fit[key]!.value - truth) / fit[key]!.error) ** 2, 0) / fits.length;
    expect(Math.abs(meanSquare - 1)).toBeLessThan(4 * sqrt(2 / fits.length));
  }
});

describe('units', () => {
  test('neither they nor η are guessed, and an option beats the file', () => {
    const recording = gaussian();
    expect(() => calibrate(recording, { eta: 1 })).toThrow(
      expect.objectContaining({ setting: 'vacuumVariance' }),
    );
    expect(() => calibrate(recording, { vacuumVariance: 0.5 })).toThrow(
      expect.objectContaining({ setting: 'eta' }),
    );
    const stating = { ...recording, stated: { eta: 0.8, vacuumVariance: 0.5 } };
    expect(calibrate(stating).resolved).toMatchObject({ eta: 0.8, vacuumVariance: 0.5 });
    const { data } = calibrate(stating, { eta: 0.6, vacuumVariance: 0.125 });
    expect([data.eta, data.quadrature[7]]).toEqual([0.6, 2 * recording.quadrature[7]]);
  });

  test.each([{}, { squeeze: 0.1 }, { q: 10, span: PI }, { squeeze: 0.25, q: 3, phases: 3, span: PI }])(
    'the pure state %j passes in its own units and fails in larger ones',
    (state) => {
      expect(calibrate(gaussian(state), { ...known, phaseUnit: 'rad' }).warnings).toEqual([]);
      const narrow = gaussian({ ...state, n: 200_000, gain: sqrt(0.5) });
      expect(() => calibrate(narrow, { ...known, phaseUnit: 'rad' })).toThrow('uncertainty principle');
    },
  );

  test('with few readings that is a warning, unless they are far too narrow', () => {
    expect(calibrate(gaussian({ n: 99, gain: 0.5 }), known).warnings.join()).toContain(
      'uncertainty principle',
    );
    expect(() => calibrate(gaussian({ n: 400, gain: sqrt(0.5) }), known)).toThrow('uncertainty principle');
  });

  test('readings far too large for the units are refused', () => {
    expect(() => calibrate(gaussian({ gain: 1000 }), known)).toThrow('past the limit');
  });

  test('a vacuum recording gives the units and the offset, and its own error is allowed for', () => {
    const detector = { gain: 0.003, offset: 0.002 };
    const recording = gaussian({ ...detector, n: 500_000, q: 4, span: PI });
    for (let seed = 2; seed < 12; seed++) {
      const { resolved, warnings } = calibrate(recording, {
        eta: 1,
        vacuum: gaussian({ ...detector, n: 2000, seed }),
      });
      expect(Math.abs(resolved.vacuumVariance / 4.5e-6 - 1)).toBeLessThan(4 * sqrt(2 / 2000));
      expect(Math.abs(resolved.offset - 0.002)).toBeLessThan(4 * sqrt(4.5e-6 / 2000));
      expect(warnings.join()).toMatch(/The 2,000 vacuum .* variance \d(\.\d+)?×10⁻⁶, known to 3\.2%/);
    }
    expect(() => calibrate(recording, { ...known, vacuum: recording })).toThrow('not both');
  });

  test('the summary gives the photon number under each convention', () => {
    const { conventions } = summarise(gaussian({ n: 200_000, q: 2, span: PI }));
    expect(conventions.map(({ possible }) => possible)).toEqual([true, true, false]);
    [4.5, 2, 0.75].forEach((photons, k) => expect(conventions[k].meanPhotons).toBeCloseTo(photons, 1));
  });
});

describe('offset', () => {
  test('a coherent state on half a circle keeps its mean', () => {
    const recording = gaussian({ q: 3, span: PI });
    expect(calibrate(recording, known).data.quadrature).toEqual(recording.quadrature);
  });

  test.each([{ span: PI }, { q: 3 }, { span: PI, phases: 6 }])('is removed from %j', (state) => {
    const recording = gaussian({ ...state, offset: -0.3 });
    const { resolved, data, notes } = calibrate(recording, known);
    expect(resolved.offset).toBeCloseTo(-0.3, 1);
    expect(data.quadrature[0]).toBe(recording.quadrature[0] - resolved.offset);
    expect(notes.join()).toContain('Removed a detector offset');
    expect(calibrate(recording, { ...known, offset: 0 }).data.quadrature).toEqual(recording.quadrature);
  });

  test.each([
    [{ p: 5, span: PI, phaseScale: 1.02, n: 200_000 }, 'half a circle'],
    [{ span: PI / 2, offset: 0.25, n: 200_000 }, 'determine it poorly'],
  ])('is only warned of in %j', (state, reason) => {
    const { resolved, warnings } = calibrate(gaussian(state), { ...known, phaseUnit: 'rad' });
    expect(resolved.offset).toBe(0);
    expect(warnings.join()).toContain(reason);
  });

  test('is asked for when it is large and in doubt', () => {
    const recording = gaussian({ q: 3, span: PI, offset: 0.6 });
    const message = expect.stringMatching(
      /Set offset to 0\.[56]\d* if it is real, or give a vacuum recording/,
    );
    expect(() => calibrate(recording, known)).toThrow(
      expect.objectContaining({ message, setting: 'offset' }),
    );
    const vacuum = gaussian({ offset: 0.6, seed: 2 });
    expect(calibrate(recording, { eta: 1, vacuum }).warnings).toEqual([]);
    expect(calibrate(recording, { ...known, offset: 0.6 }).warnings).toEqual([]);
  });
});

describe('phases', () => {
  test('are radians only when they clearly are', () => {
    expect(summarise(gaussian({ span: PI })).phaseUnit).toBe('rad');
    const volts = { ...gaussian(), foreignPhaseUnit: 'V' };
    for (const recording of [gaussian({ span: 100 * PI }), gaussian({ span: 2 }), volts]) {
      expect(() => calibrate(recording, known)).toThrow(expect.objectContaining({ setting: 'phaseUnit' }));
    }
  });

  test('are converted and reversed', () => {
    const recording = gaussian({ phases: 4, span: PI, phaseScale: 180 / PI });
    const { data } = calibrate(recording, { ...known, phaseUnit: 'deg', reversePhase: true });
    expect(data.phase[2]).toBeCloseTo(-PI / 2, 14);
  });

  test('radians read as degrees leave a gap that is warned of', () => {
    expect(calibrate(gaussian(), { ...known, phaseUnit: 'deg' }).warnings.join()).toContain('174°');
  });
});

test('a new η reuses the readings', () => {
  const recording = gaussian({ gain: 2 });
  const [first, second] = [0.9, 0.8].map((eta) => calibrate(recording, { eta, vacuumVariance: 2 }).data);
  expect(second.quadrature).toBe(first.quadrature);
});

test('electronic noise is the loss that gives the same readings', () => {
  // A coherent state at η = 0.8, under electronic noise that is a fifth of the measured vacuum's variance.
  const recording = gaussian({ q: 3 * sqrt(0.8), n: 100_000 });
  const random = Random.keyed('electronics');
  const quadrature = recording.quadrature.map((y) => y + sqrt(0.125) * random.normal());
  const { data, resolved } = calibrate(
    { ...recording, quadrature },
    { eta: 0.8, vacuumVariance: 0.625, clearance: 10 * Math.log10(5) },
  );
  expect(fitPhaseDependence(data.phase, data.quadrature, 1).amplitude / sqrt(data.eta)).toBeCloseTo(3, 1);
  expect([resolved.eta, Number(data.eta.toFixed(9))]).toEqual([0.8, 0.64]);
  expect(() => calibrate(recording, { ...known, eta: 0.3, clearance: 1 })).toThrow('the limit is 0.1');
});

describe('turning the state', () => {
  test('is counter-clockwise, after any reversal', () => {
    const { data } = calibrate(gaussian({ p: 2 }), { ...known, reversePhase: true, phaseShift: 90 });
    const [, q, p] = fitPhaseDependence(data.phase, data.quadrature, 1).meanCurve!;
    expect([Math.round(q), Math.abs(Math.round(p))]).toEqual([2, 0]);
  });

  test.each([
    ['coherent:q=2', { q: -1, p: -sqrt(3), span: PI }, 120],
    ['squeezed:db=6,rotate=-25', { squeeze: 0.3, phases: 6, span: PI }, -25],
    ['fock:n=1', { q: 1 }, 0],
  ])('lines it up with %s', (target, state, degrees) => {
    const options = { ...known, phaseShift: 'target', targetState: buildState(target) } as const;
    expect(Math.abs(calibrate(gaussian(state), options).resolved.phaseShift - degrees)).toBeLessThan(1);
  });
});

describe('phase-averaged readings', () => {
  const phaseless = (state) => ({ ...gaussian(state), phase: undefined });

  test('keep their sizes, lose their offset, and show nothing at any harmonic of the phase', () => {
    const recording = phaseless({ q: 2, offset: 0.5 });
    const { data, resolved, warnings } = calibrate(recording, known);
    expect([Number(resolved.offset.toFixed(1)), warnings]).toEqual([0.5, []]);
    expect(data.quadrature.map(Math.abs).sort()).toEqual(
      recording.quadrature.map((y) => Math.abs(y - resolved.offset)).sort(),
    );
    for (const m of [1, 2, 3, 4]) {
      const wave = m % 2 ? sin : cos;
      const sum = data.phase.reduce(
        (total, phase, i) => total + cos(m * phase) * wave(2 * data.quadrature[i]),
        0,
      );
      expect(Math.abs(sum)).toBeLessThan(sqrt(20_000) / 10); // Random phases would give about √n / 2.
    }
  });

  test('that are lopsided are warned of, and keep their mean', () => {
    const { resolved, warnings } = calibrate(phaseless({ p: 3, span: PI }), known);
    expect([resolved.offset, warnings.join()]).toEqual([0, expect.stringContaining('lopsided')]);
  });
});
