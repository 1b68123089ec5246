import { describe, expect, test } from 'vitest';
import { readingParameters } from '../measurement/calibration-parameters.ts';
import { Random } from '../numerics/random.ts';
import { parseValues } from '../parameters/parameter.ts';
import { labelsOf } from './file-names.ts';
import { interpret, readExperiment } from './recording.ts';
import { arrayTable } from './table.ts';

const DEGREES = [0, 30, 60, 90, 120, 150];
const COUNT = 400;
const random = Random.keyed('layouts');
const normals = (length: number) => Array.from({ length }, () => Number(random.normal().toFixed(5)));
const lists = DEGREES.map((degrees) => normals(COUNT).map((noise) => noise + Math.round(degrees / 60)));
const pairs = lists.flatMap((list, k) => list.map((reading) => [DEGREES[k], reading]));
const [allPhases, allReadings] = [pairs.map(([phase]) => phase), lists.flat()];

const flipped = (rows) => rows[0].map((_, k) => rows.map((row) => row[k]));
const csv = (rows) => rows.map((row) => [row].flat().join(',')).join('\n');
const filesOf = (tables) =>
  Object.entries(tables).map(([name, rows]) => ({ name, bytes: new TextEncoder().encode(csv(rows)) }));
const eachPhase = (name, content = (list) => list) =>
  Object.fromEntries(lists.map((list, k) => [name(k), content(list, k)]));

/** Text files by name; or, for names such as `run.npz:x`, the arrays that a container's reader would give. */
function open(tables, settings = {}, beside = {}) {
  if (!Object.keys(tables)[0].includes(':')) {
    const sides = Object.fromEntries(Object.entries(beside).map(([part, some]) => [part, filesOf(some)]));
    return readExperiment({ files: filesOf(tables), ...sides }, settings);
  }
  const shapeOf = (values) => (Array.isArray(values) ? [values.length, ...shapeOf(values[0])] : []);
  const stored = Object.entries(tables).map(([name, values]) => {
    const [file, array] = name.split(':');
    return { file, array, shape: shapeOf(values), values: [values].flat(3) };
  });
  const labels = labelsOf(stored);
  const sheets = stored.map((one, k) => ({ ...arrayTable(one), label: labels[k] }));
  return interpret({ files: { sheets, failures: [], notes: [] } }, parseValues(readingParameters, settings));
}

const range = { phases: '0:150' };

describe('the same readings come from', () => {
  test.each([
    ['two columns', { a: pairs }],
    [
      'chosen columns',
      { a: pairs.map(([phase, x], i) => [i, x, 7, phase]) },
      { phaseColumn: '4', quadratureColumn: '2' },
    ],
    [
      'one of two channels',
      { a: [['phase', 'CH1 (V)', 'CH2 (V)'], ...pairs.map(([phase, x]) => [phase, -x, x])] },
      { quadratureColumn: 'ch2' },
    ],
    ['numbered steps', { a: [['phase', 'x'], ...pairs.map(([phase, x]) => [1 + phase / 30, x])] }, range],
    ['a column for each phase', { a: flipped(lists) }, range],
    ['listed phases', { a: flipped(lists) }, { phases: DEGREES.join() }],
    ['columns under their phases', { a: [DEGREES, ...flipped(lists)] }],
    [
      'columns named for their phases',
      { a: [DEGREES.map((degrees) => `x_${degrees}deg`), ...flipped(lists)] },
    ],
    [
      'columns beside row numbers',
      { a: [['index', ...DEGREES.map((_, k) => `x${k}`)], ...flipped(lists).map((row, i) => [i, ...row])] },
      range,
    ],
    ['a row for each phase', { a: lists }, range],
    ['rows after their phases', { a: lists.map((list, k) => [DEGREES[k], ...list]) }],
    ['rows and a phase file', { x: lists, phases: DEGREES }],
    ['a file for each phase', eachPhase((k) => `x_${DEGREES[k]}deg.txt`)],
    ['files beside a note', { ...eachPhase((k) => `x_${DEGREES[k]}deg.txt`), 'settings.txt': [['gain', 3]] }],
    ['a folder for each phase', eachPhase((k) => `night/${DEGREES[k]}deg/trace.txt`)],
    [
      'an oscilloscope’s files',
      eachPhase(
        (k) => `C1trace${k}.csv`,
        (list) => [['Time (s)', 'CH1 (V)'], ...list.map((x, i) => [i / 1e6, x])],
      ),
      range,
    ],
    [
      'one series of a folder',
      {
        ...eachPhase((k) => `ch1_${k}`),
        ...eachPhase(
          (k) => `ch2_${k}`,
          () => [1, 2],
        ),
        'notes.txt': ['laser broken'],
      },
      { ...range, only: 'ch1_#' },
    ],
    ['two arrays', { 'a.npz:theta': allPhases, 'a.npz:x': allReadings }],
    ['two unnamed arrays', { 'a.npz:arr_0': allReadings, 'a.npz:arr_1': allPhases }],
    [
      'chosen arrays',
      { 'a.mat:lo': allPhases, 'a.mat:hd1': [1, 2], 'a.mat:hd2': allReadings },
      { phaseColumn: 'lo', quadratureColumn: 'hd2' },
    ],
    [
      'arrays among others',
      {
        'a.mat:eta': 0.5,
        'a.mat:phi': DEGREES,
        'a.mat:quadratures': lists,
        'a.mat:time': [1, 2, 3],
        'a.mat:vacuum': normals(COUNT),
      },
    ],
    [
      'two matrices',
      { 'a.h5:phase': lists.map((list, k) => list.map(() => DEGREES[k])), 'a.h5:x': lists },
      {},
      'in any order',
    ],
    ['arrays named by their degrees alone', eachPhase((k) => `a.json:${DEGREES[k]}`)],
    ['an array for each phase', eachPhase((k) => `a.npz:x_${DEGREES[k]}deg`)],
    [
      'a group for each phase',
      {
        ...eachPhase((k) => `a.h5:run${k}/x`),
        ...eachPhase(
          (k) => `a.h5:run${k}/phase`,
          (_, k) => DEGREES[k],
        ),
      },
    ],
    [
      'a pair of files for each run',
      {
        ...eachPhase((k) => `x${k}`),
        ...eachPhase(
          (k) => `theta${k}`,
          (list, k) => list.map(() => DEGREES[k]),
        ),
      },
    ],
  ])('%s', async (_, tables, settings = {}, anyOrder = '') => {
    const { phase, quadrature, stated } = (await open(tables, settings)).recording;
    const found = Array.from(phase!, (value, i) => [value, quadrature[i]]);
    expect(anyOrder ? found.sort(([a], [b]) => a - b) : found).toEqual(pairs);
    expect(stated.eta).toBeUndefined();
  });

  test('columns of different lengths', async () => {
    const rows = flipped(lists).map((row, i) => (i < COUNT - 3 ? row : row.with(2, '')));
    expect((await open({ a: rows }, range)).recording.quadrature).toHaveLength(pairs.length - 3);
  });
});

describe('what is unclear is asked about:', () => {
  const pulses = Array.from({ length: 300 }, () => normals(80));
  const smooth = Array.from({ length: 2000 }, () => normals(9)).map((row) =>
    row.slice(1).map((x, k) => x + row[k]),
  );
  test.each([
    ['a matrix', { a: pulses }, {}, 'layout'],
    ['a matrix with a range of phases', { a: pulses }, range, 'layout'],
    ['a matrix with no phase', { a: flipped(lists) }, { phaseAveraged: true }, 'layout'],
    [
      'a matrix with a phase for each of many rows',
      { x: flipped(lists), phases: normals(COUNT) },
      {},
      'layout',
    ],
    ['columns that go together, as samples do', { a: smooth }, range, 'layout'],
    ['three dimensions', { 'a.npz:x': [lists, lists] }, range, 'layout'],
    [
      'two channels',
      { a: [['phase', 'ch1', 'ch2'], ...pairs.map(([phase, x]) => [phase, x, x])] },
      {},
      'quadratureColumn',
    ],
    ['channels as phases', { a: [['ch1', 'ch2', 'ch3'], ...flipped(lists.slice(3))] }, range, 'layout'],
    [
      'a column of the vacuum',
      { a: [['x1', 'x2', 'vacuum'], ...flipped(lists.slice(3))] },
      range,
      'vacuumFrom',
    ],
    [
      'row numbers, phases and readings as a column for each phase',
      { a: pairs.map((pair, i) => [i, ...pair]) },
      range,
      'layout',
    ],
    ['a file of the vacuum', { ...eachPhase((k) => `x${k}`), shot_noise: normals(9) }, range, 'vacuumFrom'],
    [
      'two shutter states',
      { 'a.h5:phase': allPhases, 'a.h5:open': allReadings, 'a.h5:closed': allReadings },
      {},
      'only',
    ],
    ['two channels with phases', { ch1: pairs, ch2: pairs }, {}, 'only'],
    ['a pattern that matches nothing', { a: pairs }, { only: 'b*' }, 'only'],
    ['a column that is not there', { a: pairs }, { phaseColumn: '3' }, 'phaseColumn'],
    ['too few phases', { a: flipped(lists) }, { phases: '0,90' }, 'phases'],
    ['times where phases should be', { a: allReadings.map((x, i) => [i / 500, x]) }, {}, 'phaseColumn'],
    [
      'too few phases for the steps',
      { a: pairs.map(([phase, x]) => [phase / 30, x]) },
      { phases: '0,90' },
      'phases',
    ],
    ['a scan with phases', { a: [['phase', 'x'], ...pairs] }, { scan: true }, 'scan'],
  ])('%s', (_, tables, settings, setting) =>
    expect(open(tables, settings)).rejects.toMatchObject({ name: 'InputError', setting }),
  );
});

test.each([
  [
    'a line above the table',
    { a: [['# phase in units of pi'], ...pairs.map(([phase, x]) => [phase / 180, x])] },
  ],
  ['a header in turns', { a: [['phase/2pi', 'x'], ...pairs.map(([phase, x]) => [phase / 360, x])] }],
  ['names that hold fractions of π', eachPhase((k) => `x_${k}pi_6.txt`)],
])('the phases’ unit may come from %s', async (_, tables) => {
  const { phase, stated } = (await open(tables)).recording;
  expect(stated.phaseUnit).toBe('rad');
  phase!.forEach((angle, i) => expect(angle).toBeCloseTo((allPhases[i] * Math.PI) / 180, 12));
});

test('signs spelt m and p in names are read', async () => {
  const { phase } = (await open({ x_m30deg: lists[0], x_p30deg: lists[1] })).recording;
  expect([...new Set(phase)]).toEqual([-30, 30]);
});

test('a column that sorts the rows into kinds is warned of', async () => {
  const warningsWith = async (shutter) =>
    (await open({ a: [['phase', 'x', 'shutter'], ...pairs.map((pair, i) => [...pair, shutter(i)])] }))
      .recording.warnings;
  expect(await warningsWith(() => 1)).toEqual([]);
  for (const shutter of [(i) => i % 2, (i) => (i < 1200 ? 'open' : 'closed')])
    expect((await warningsWith(shutter))!.join()).toContain('Mixed rows');
});

test('a last line that is cut short is an error that can be skipped', async () => {
  const cut = { a: [...pairs, [150]] };
  await expect(open(cut)).rejects.toMatchObject({
    setting: 'skipBadRows',
    message: expect.stringContaining('line 2401'),
  });
  expect([...(await open(cut, { skipBadRows: true })).recording.quadrature]).toEqual(allReadings);
});

test('what is left out of a file is named, and its eta is not taken', async () => {
  const { recording } = await open({
    'a.mat:eta': 0.5,
    'a.mat:phi': allPhases,
    'a.mat:x': allReadings,
    'a.mat:x_vacuum': allReadings,
  });
  expect(recording.notes.join(' ')).toMatch(/Left out "x_vacuum".*Left out "eta" = 0.5/);
});

test('rows with no number are an error, or else are skipped and counted', async () => {
  const damaged = {
    a: [['phase', 'x'], ...pairs.with(4, [0, 'NaN']).with(9, ['n/a', 1]).with(20, [1e8, 1])],
  };
  await expect(open(damaged)).rejects.toThrow('a, line 11, column 1');
  const { recording } = await open(damaged, { skipBadRows: true });
  expect(recording).toMatchObject({ dropped: 3, quadrature: { length: pairs.length - 3 } });
  expect(recording.notes.join()).toMatch(/Skipped 2 of 2400.*Dropped 1 of 2400/);
});

test.each([
  [
    'a file beside the readings',
    { ...eachPhase((k) => `x${k}`), vacuum: lists[0] },
    { ...range, vacuumFrom: 'vacuum' },
    {},
  ],
  [
    'an array',
    { 'a.npz:theta': allPhases, 'a.npz:x': allReadings, 'a.npz:sn': lists[0] },
    { vacuumFrom: 'sn' },
    {},
  ],
  [
    'a column',
    { a: [['x1', 'vac', 'x2'], ...flipped([lists[1], lists[0], lists[2]])] },
    { ...range, vacuumFrom: 'vac' },
    {},
  ],
  [
    'a column of another file',
    { a: pairs },
    {},
    { vacuum: { b: [['signal', 'vacuum'], ...flipped([lists[1], lists[0]])] } },
  ],
  ['a file with times', { a: pairs }, {}, { vacuum: { b: lists[0].map((x, i) => [i / 10, x]) } }],
])('the vacuum may be %s', async (_, tables, settings, beside) => {
  const { recording, vacuum } = await open(tables, settings, beside);
  expect([...vacuum!.quadrature]).toEqual(lists[0]);
  expect(recording.quadrature.length % 800).toBe(0);
});

describe('histograms', () => {
  const edges = Array.from({ length: 41 }, (_, k) => k / 4 - 4);
  const centres = edges.slice(1).map((edge) => edge - 1 / 8);
  const binned = (list) =>
    centres.map((_, k) => [...list].filter((x) => x >= edges[k] && x < edges[k + 1]).length);
  const counts = lists.map(binned);
  const long = counts.flatMap((row, k) => row.map((count, j) => [DEGREES[k], centres[j], count]));
  const beside = flipped([centres, ...counts]);

  test.each([
    ['a long table', { a: [['phase', 'x', 'count'], ...long] }],
    [
      'a long table with no empty bins',
      {
        a: [
          ['counts', 'theta', 'bin centre'],
          ...long.filter((row) => row[2]).map(([phase, x, count]) => [count, phase, x]),
        ],
      },
    ],
    [
      'a long table with both edges',
      {
        a: [
          ['phase', 'left', 'right', 'count'],
          ...long.map(([phase, x, count]) => [phase, x - 1 / 8, x + 1 / 8, count]),
        ],
      },
    ],
    ['a long table with no header', { a: long }],
    [
      'three arrays',
      {
        'a.npz:phase': long.map((row) => row[0]),
        'a.npz:x': long.map((row) => row[1]),
        'a.npz:counts': long.map((row) => row[2]),
      },
    ],
    ['columns beside the positions', { a: beside }, range],
    ['columns named for their phases', { a: [['x', ...DEGREES.map((degrees) => `${degrees}°`)], ...beside] }],
    ['columns under their phases', { a: [[0, ...DEGREES], ...beside] }],
    ['rows under the positions', { a: flipped([[0, ...DEGREES], ...beside]) }],
    ['a matrix with its edges', { 'a.npz:phases': DEGREES, 'a.npz:edges': edges, 'a.npz:hist': counts }],
    ['a matrix with its centres', { 'a.mat:theta': DEGREES, 'a.mat:x': centres, 'a.mat:H': flipped(counts) }],
    [
      'a file for each phase',
      eachPhase(
        (k) => `h_${DEGREES[k]}deg`,
        (_, k) => flipped([centres, counts[k]]),
      ),
    ],
    [
      'densities',
      { a: flipped([centres, ...counts.map((row) => row.map((count) => count / 100))]) },
      { ...range, counts: COUNT },
    ],
  ])('%s gives readings with the same counts', async (_, tables, settings = {}) => {
    const { phase, quadrature } = (await open(tables, settings)).recording;
    expect(DEGREES.map((degrees) => binned(quadrature.filter((_, i) => phase![i] === degrees)))).toEqual(
      counts,
    );
  });

  test('densities need their number of readings, and counts their positions', async () => {
    await expect(
      open({ a: beside.map(([x, ...row]) => [x, ...row.map((count) => count / 99)]) }, range),
    ).rejects.toMatchObject({ setting: 'counts' });
    await expect(open({ a: flipped(counts) }, range)).rejects.toThrow('not the bins’ positions');
  });

  test('the positions are never taken for readings when the counts are damaged or missing', async () => {
    const header = ['phase', 'x', 'counts'];
    await expect(open({ a: [header, ...long.with(50, [30, 0, 'n/a'])] })).rejects.toThrow(
      'line 52, column 3',
    );
    await expect(open({ a: [header, ...long].map((row) => row.slice(0, 2)) })).rejects.toThrow(
      'positions of bins',
    );
  });

  test('one that is cut off is warned of', async () => {
    const warningsOf = async (rows) =>
      (await open({ a: rows }, { ...range, layout: 'histogram' })).recording.warnings;
    expect(await warningsOf(beside)).toEqual([]);
    expect((await warningsOf(beside.slice(12)))!.join()).toContain('outermost bins');
  });

  test('a converter’s counts are readings', async () => {
    const rows = pairs.map(([phase, x]) => [phase, Math.round(128 + 20 * x)]);
    expect([...(await open({ a: [['phase', 'counts'], ...rows] })).recording.quadrature]).toEqual(
      rows.map(([, x]) => x),
    );
  });
});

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
