import { expect, test } from 'vitest';
import { calibrate } from './calibrate.ts';
import { gaussian, known } from '../fixtures/gaussian.ts';
import { misscaled } from '../fixtures/misscaled.ts';

const { PI } = Math;

test.each([0.8, 0.9, 1.1, 1.2])(
  'half a circle of phases that is truly %d of one is refused, with that factor',
  (scale) => {
    for (const [phases, start] of [
      [0, 0],
      [12, -PI / 2],
    ]) {
      const calibrated = (span: number) => {
        const { phase, ...rest } = gaussian({ squeeze: 0.25, span, phases, phaseScale: PI / span });
        return calibrate({ ...rest, phase: phase.map((angle) => angle + start) }, known);
      };
      const near = [-0.02, -0.01, 0, 0.01, 0.02].map((error) => (scale + error).toFixed(2)).join('|');
      expect(() => calibrated(scale * PI)).toThrow(new RegExp(`^Doubtful phases.* about (${near}) times`));
      expect(calibrated(PI).warnings).toEqual([]);
    }
  },
);

const lossy = { eta: 0.9, vacuumVariance: 0.5, phaseUnit: 'rad' } as const;

function factorNamed(recording, words: RegExp): number {
  expect(() => calibrate(recording, lossy)).toThrow(words);
  return Number(words.exec(calibrate(recording, { ...lossy, acceptFaults: true }).warnings.join())![1]);
}

test.each([
  ['gkp', 180],
  ['gkp:rotate=30', 360],
  ['cat:q0=3,legs=3', 180],
  ['cat:q0=3,legs=4', 180],
  ['coherent:q=4', 180],
])('%s, whose variance ignores the phase, shows the scale of %d°', (spec, span) => {
  for (const scale of [0.9, 1.1]) {
    const recording = misscaled(spec, { n: 30_000, scale, span });
    expect(Math.abs(factorNamed(recording, /Doubtful phases.*? about ([\d.]+) times/) - scale)).toBeLessThan(
      0.04,
    );
  }
  expect(calibrate(misscaled(spec, { n: 30_000, span }), lossy).warnings).toEqual([]);
});

test('the scale is found in degrees that wrap round, beside an offset', () => {
  const { phase, quadrature, ...rest } = misscaled('cat:q0=3,legs=3', { n: 20_000, scale: 0.9 });
  const recording = {
    ...rest,
    phase: phase.map((angle) => ((angle * 180) / PI + 270) % 360),
    quadrature: quadrature.map((y) => y + 2),
  };
  expect(() => calibrate(recording, { ...lossy, phaseUnit: 'deg' })).toThrow(/about 0\.(89|90|91) times/);
});

test.each([0.9, 1.1])('an offset that a scale of %d would explain is refused, naming both', (scale) => {
  const recording = misscaled('coherent:q=0,p=3', { n: 5000, scale });
  expect(Math.abs(factorNamed(recording, /Set offset.* about ([\d.]+) times/) - scale)).toBeLessThan(0.02);
});

test('the fitted offset’s error, which looks like a gap in the odd moments, raises no alarm', () => {
  for (let seed = 1; seed <= 150; seed++) {
    const recording = misscaled('gkp:delta=0.3', { n: 4000, eta: 1, seed });
    expect(calibrate(recording, { ...known, phaseUnit: 'rad' }).warnings).toEqual([]);
  }
});
