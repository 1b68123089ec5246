import { expect, test } from 'vitest';
import { buildState } from '../../quantum/states/build.ts';
import { gaussian, known } from '../fixtures/gaussian.ts';
import { simulateReadings } from '../simulator.ts';
import { calibrate } from './calibrate.ts';

const options = { ...known, phaseUnit: 'rad' } as const;

test.each(['fock', 'cat:q0=4', 'squeezed:db=10'])(
  'few clean readings of %s show no offset and no fault',
  (spec) => {
    const all = simulateReadings(buildState(spec), { n: 10_000, eta: 1, seed: 1 });
    for (const n of [3, 4, 6, 10, 20, 50]) {
      for (let run = 0; run < 200; run++) {
        const [phase, quadrature] = [all.phase, all.quadrature].map((values) =>
          values.slice(run * n, (run + 1) * n),
        );
        const { resolved, warnings } = calibrate({ ...gaussian({ n }), phase, quadrature }, options);
        expect([resolved.offset, warnings.filter((text) => !text.startsWith('Poor phase'))]).toEqual([0, []]);
      }
    }
  },
);

test('a plain offset, wrong units and a dead detector are still found in few readings', () => {
  expect(calibrate(gaussian({ n: 20, offset: 10 }), options).resolved.offset).toBeCloseTo(10, 0);
  expect(calibrate(gaussian({ n: 20, gain: 0.01 }), options).warnings.join()).toContain(
    'uncertainty principle',
  );
  for (const n of [3, 20])
    expect(() => calibrate(gaussian({ n, gain: 0, offset: 1 }), options)).toThrow('do not vary');
});
