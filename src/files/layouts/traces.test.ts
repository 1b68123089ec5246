import { describe, expect, test } from 'vitest';
import {
  allPhases,
  allReadings,
  DEGREES,
  eachPhase,
  flipped,
  lists,
  normals,
  open,
  random,
} from '../fixtures/tables.ts';

describe('raw traces', () => {
  const mode = [0, 0.1, 0.5, 0.7, 0.5, 0];
  /** The reading in the mode, and noise at right angles to it. */
  const traceOf = (reading) => {
    const noise = normals(mode.length);
    const along = noise.reduce((sum, value, k) => sum + value * mode[k], 0);
    return noise.map((value, k) => value + (reading - along) * mode[k]);
  };
  const traces = allReadings.map(traceOf);
  const supplied = {
    mode: { f: mode.map((weight, k) => [k * 1e-9, 3 * weight]).toSpliced(0, 0, ['time', 'mode']) },
  };
  const cube = lists.map((list) => list.map(traceOf));

  test.each([
    ['rows', { x: traces, phases: allPhases }, {}, supplied],
    ['columns', { x: flipped(traces), phases: allPhases }, {}, supplied],
    [
      'rows after their phases',
      { a: traces.map((trace, i) => [allPhases[i], ...trace]) },
      { layout: 'traces' },
      supplied,
    ],
    [
      'a file for each phase',
      eachPhase(
        (k) => `t_${DEGREES[k]}deg`,
        (_, k) => cube[k],
      ),
      {},
      supplied,
    ],
    [
      'three dimensions',
      { 'a.npz:traces': cube, 'a.npz:phases': DEGREES, 'a.npz:f': mode },
      { modeFrom: 'f' },
      {},
    ],
  ])('as %s are projected on the mode', async (_, tables, settings, beside) => {
    const { phase, quadrature } = (await open(tables, settings, beside)).recording;
    expect([...phase!]).toEqual(allPhases);
    expect(Math.max(...quadrature.map((x, i) => Math.abs(x - allReadings[i])))).toBeLessThan(1e-9);
  });

  test('give their own mode, on which the vacuum is projected too', async () => {
    const found = await open(
      { a: allReadings.map((x) => traceOf(2 * x)) },
      { layout: 'traces', phaseAveraged: true },
      { vacuum: { b: normals(2000).map(traceOf) } },
    );
    expect(found.mode!.reduce((sum, weight, k) => sum + weight * mode[k], 0)).toBeGreaterThan(0.998);
    expect(found.vacuum!.quadrature).toHaveLength(2000);
  });

  test('are refused when no mode stands out, or the mode has another length', async () => {
    const noise = { a: Array.from({ length: 1000 }, () => normals(40)) };
    await expect(open(noise, { layout: 'traces', phaseAveraged: true })).rejects.toThrow(
      'No temporal mode stands out',
    );
    await expect(open(noise, { phaseAveraged: true }, supplied)).rejects.toThrow(
      'have 40 samples, and the mode in f has 6',
    );
  });
});

describe('a scan', () => {
  const times = Array.from({ length: 2001 }, (_, i) => i / 2000);
  const trace = normals(times.length);

  test('ramps between the given phases, in time or with a drive voltage', async () => {
    const { recording } = await open({ a: flipped([times, trace]) }, { scan: true, phases: '0:360' });
    expect([recording.phase![500], recording.quadrature[500]]).toEqual([90, trace[500]]);
    const driven = {
      a: [['piezo', 'signal'], ...flipped([times.map((t) => 5 + 20 * Math.abs(t - 0.5)), trace])],
    };
    const { phase } = (await open(driven, { scan: true, phases: '0:180', referenceColumn: 'piezo' }))
      .recording;
    expect([phase![0], phase![500], phase![1000], phase![2000]]).toEqual([180, 90, 0, 180]);
  });

  test('follows a reference fringe', async () => {
    const phaseAt = (t) => 1 + 20 * t + 6 * t * t;
    const rows = times.map((t, i) => [t, trace[i], 2 + Math.cos(phaseAt(t)) + 0.02 * random.normal()]);
    const { phase, quadrature } = (
      await open({ a: [['time', 'signal', 'reference'], ...rows] }, { scan: true })
    ).recording;
    expect([...quadrature]).toEqual(trace);
    expect(Math.min(...times.map((t, i) => Math.cos(phase![i] - phaseAt(t))))).toBeGreaterThan(
      Math.cos(0.02),
    );
  });
});
