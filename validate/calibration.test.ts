// False alarms on clean readings, and the intervals of readings that were binned or had no phase.
import { expect, test } from 'vitest';
import { reconstructFiles, simulate, stateResult } from '../src/index.ts';
import { fitter } from '../src/engine/fitter.ts';
import { faultsOf, likeliestScale } from '../src/measurement/calibration/survey.ts';
import { misscaled } from '../src/measurement/fixtures/misscaled.ts';

const recordingOf = (quadrature, phase) => ({
  name: 'run',
  phase,
  quadrature,
  stated: {},
  dropped: 0,
  notes: [],
});

/** With the check that needs units, for readings that are in the code's. */
const allFaultsOf = (recording) =>
  faultsOf(recording, 'rad', false, likeliestScale(recording, 'rad', 0, 1, fitter));

test('clean readings are seldom faulted, in any order or digitised', () => {
  const states = [
    'vacuum',
    'fock:n=3',
    'coherent:q=8,p=4',
    'squeezed:db=10,q=2',
    'cat:q0=5',
    'gkp',
    'thermal:nbar=3',
  ];
  const alarms: { text: string; grave?: boolean }[] = [];
  let tried = 0;
  for (const spec of states) {
    for (let seed = 0; seed < 54; seed++) {
      const n = [600, 2000, 5000, 60_000, 1000, 20_000][seed % 6];
      const phaseCount = [0, 3, 12][Math.floor(seed / 6) % 3];
      const { phase, quadrature } = simulate(spec, {
        n,
        eta: seed < 18 ? 1 : 0.7,
        seed: 100 + seed,
        phaseCount,
      });
      const order = [...phase.keys()].sort((a, b) => phase[a] - phase[b]);
      const [phases, readings] = [phase, quadrature].map((values) =>
        Float64Array.from(order, (i) => values[i]),
      );
      const digitised = readings.map((y) => Math.round(8 * y) / 8);
      for (const recording of [
        recordingOf(quadrature, phase),
        recordingOf(readings, phases),
        recordingOf(digitised, phases),
      ]) {
        alarms.push(...allFaultsOf(recording));
        tried++;
      }
    }
  }
  console.log(`${alarms.length} false alarms in ${tried} recordings`, alarms);
  expect(alarms.length).toBeLessThan(tried / 200);
  expect(alarms.filter(({ grave }) => grave)).toEqual([]);
});

const PHASES = 12;

/** Bins 0.25 wide, in a column for each phase. */
function throughHistograms({ quadrature }) {
  const rows = Array.from({ length: 64 }, (_, k) => [(k + 0.5) / 4 - 8, ...Array(PHASES).fill(0)]);
  quadrature.forEach((y, i) => rows[Math.floor(4 * (y + 8))][1 + (i % PHASES)]++);
  return { rows, phases: '0:165' };
}

const withoutPhases = ({ quadrature }) => ({ rows: quadrature, phaseAveraged: true });

test.each([
  ['without phases', 'fock:n=1,loss=0.3', withoutPhases],
  ['without phases', 'thermal:nbar=0.5', withoutPhases],
  ['from histograms', 'kitten:db=3,loss=0.2', throughHistograms],
  ['from histograms', 'squeezed:db=4,loss=0.2', throughHistograms],
])('intervals %s hold the truth of %s', async (how, spec, convert) => {
  const truth = stateResult(spec, { grid: 8 }).observables;
  const held = { meanPhotons: 0, parity: 0, purity: 0 };
  for (let seed = 0; seed < 200; seed++) {
    const { rows, ...layout } = convert(simulate(spec, { n: 24_000, eta: 0.9, seed, phaseCount: PHASES }));
    const file = { name: 'run', bytes: new TextEncoder().encode(rows.join('\n')) };
    const options = { ...layout, method: 'pattern', grid: 8, eta: 0.9, vacuumVariance: 0.5 };
    const { observables } = await reconstructFiles([file], options);
    for (const name in held) {
      const [low, high] = observables[name].interval!;
      held[name] += Number(low <= truth[name].value && truth[name].value <= high);
    }
  }
  console.log(how, spec, held);
  for (const count of Object.values(held)) expect(count).toBeGreaterThanOrEqual(180);
});

test('phases on a wrong scale are refused, and true ones are not', () => {
  const refused = (spec: string, n: number, scale: number, span = 180) =>
    Array.from({ length: 20 }, (_, seed) => misscaled(spec, { n, scale, span, seed: 500 + seed })).filter(
      (recording) => allFaultsOf(recording).some(({ grave }) => grave),
    ).length;
  const spoilt = (spec: string, n: number, span?: number) =>
    refused(spec, n, 0.9, span) + refused(spec, n, 1.1, span);
  for (const spec of ['squeezed:db=6', 'coherent:q=3', 'cat:q0=3,legs=4', 'gkp', 'gkp:rotate=-70']) {
    const [few, many, round] = [spoilt(spec, 5000), spoilt(spec, 20_000), spoilt(spec, 5000, 360)];
    console.log(spec, 'refused of 40:', { few, many, round });
    expect(round).toBeGreaterThanOrEqual(36);
    expect(few).toBeGreaterThanOrEqual(24);
    expect(many).toBeGreaterThanOrEqual(36);
    expect(refused(spec, 5000, 1) + refused(spec, 20_000, 1) + refused(spec, 5000, 1, 360)).toBe(0);
  }
});
