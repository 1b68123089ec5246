import { expect, test } from 'vitest';
import { reconstructFiles } from '../index.ts';
import { calibrate } from '../measurement/calibration/calibrate.ts';
import { misscaled } from '../measurement/fixtures/misscaled.ts';
import { fitter } from './fitter.ts';

const lossy = { eta: 0.9, vacuumVariance: 0.5, phaseUnit: 'rad' } as const;
const warningsOf = (recording, options = {}) =>
  calibrate(recording, { ...lossy, fitter, acceptFaults: true, ...options }).warnings;
const factorIn = (warnings: string[]) => Number(/about ([\d.]+) times/.exec(warnings.join())?.[1]);

test.each(['gkp:rotate=-70', 'gkp:rotate=-55', 'gkp:delta=0.3,rotate=55'])(
  '%s, whose moments hide the scale of half a circle, shows it to fitted states',
  (spec) => {
    for (const scale of [0.8, 0.9, 1.1, 1.2]) {
      const recording = misscaled(spec, { n: 15_000, scale });
      expect(() => calibrate(recording, { ...lossy, fitter })).toThrow('Doubtful phases');
      expect(Math.abs(factorIn(warningsOf(recording)) - scale)).toBeLessThan(0.04);
    }
    expect(warningsOf(misscaled(spec, { n: 15_000, scale: 1.3 })).join()).toContain('Doubtful phases');
    expect(warningsOf(misscaled(spec, { n: 15_000 }))).toEqual([]);
  },
);

test('such a file is refused by default, in volts and wrapped degrees, whatever its efficiency', async () => {
  const { phase, quadrature } = misscaled('gkp:rotate=-70', { n: 10_000, scale: 1.1 });
  const rows = Array.from(phase, (angle, i) => [
    ((angle * 180) / Math.PI + 270) % 360,
    quadrature[i] / 10 + 3,
  ]);
  const files = [{ name: 'run.csv', bytes: new TextEncoder().encode(rows.join('\n')) }];
  const options = { eta: 0.7, vacuumVariance: 0.005, phaseUnit: 'deg', grid: 8 } as const;
  await expect(reconstructFiles(files, options)).rejects.toThrow(/about 1\.(09|10|11) times.*accept-faults/);
  const { warnings } = await reconstructFiles(files, { ...options, acceptFaults: true });
  expect(warnings.join()).toContain('Doubtful phases');
});

test('an offset that stays in the readings is not taken for a scale', () => {
  for (let seed = 1; seed <= 5; seed++)
    for (const spec of ['cat:q0=4,legs=3,rotate=25', 'photon-added']) {
      const { quadrature, ...rest } = misscaled(spec, { n: 2000, seed });
      const recording = { ...rest, quadrature: quadrature.map((y) => y + 0.7) };
      expect(warningsOf(recording, { offset: 0 })).toEqual([]);
    }
});

test.each(['fock:n=20', 'superposition:c0=1,c9=0.15'])(
  '%s, which says little of the scale, raises no alarm, digitised or not',
  (spec) => {
    for (let seed = 1; seed <= 12; seed++) {
      const { quadrature, ...rest } = misscaled(spec, { n: seed % 3 ? 1000 : 20_000, eta: 1, seed });
      const readings = seed % 2 ? quadrature : quadrature.map((y) => Math.round(4 * y) / 4);
      expect(warningsOf({ ...rest, quadrature: readings })).toEqual([]);
    }
  },
);
