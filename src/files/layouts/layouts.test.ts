import { describe, expect, test } from 'vitest';
import {
  allPhases,
  allReadings,
  COUNT,
  DEGREES,
  eachPhase,
  flipped,
  lists,
  normals,
  open,
  pairs,
  range,
} from '../fixtures/tables.ts';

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

test('a column that sorts the rows into kinds is a fault, and a grave one if it surely does', async () => {
  const faultsWith = async (name, kind) =>
    (await open({ a: [['phase', 'x', name], ...pairs.map((pair, i) => [...pair, kind(i)])] })).recording
      .faults;
  const mixed = (grave: boolean) => [
    expect.objectContaining({ text: expect.stringContaining('Mixed rows'), grave }),
  ];
  expect(await faultsWith('shutter', () => 1)).toEqual([]);
  expect(await faultsWith('shutter', (i) => i % 2)).toEqual(mixed(true));
  expect(await faultsWith('shutter', (i) => (i < 1200 ? 'open' : 'closed'))).toEqual(mixed(true));
  expect(await faultsWith('channel', () => 1)).toEqual([]);
  expect(await faultsWith('amplitude', () => 0.5)).toEqual([]);
  expect(await faultsWith('channel', (i) => i % 2)).toEqual(mixed(true));
  await expect(faultsWith('channel', Math.sin)).rejects.toThrow('not clear which');
  expect(await faultsWith('herald time', (i) => 7 * i)).toEqual(mixed(false));
  expect(await faultsWith('label', (i) => i % 2)).toEqual(mixed(false));
});

test('zeros that pad the columns are left out and counted, but not those of sorted readings', async () => {
  const padded = lists.map((list, k) => [...list, ...Array(60).fill(0)].fill(0, k === 2 ? COUNT - 5 : COUNT));
  const { recording } = await open({ a: flipped(padded) }, { ...range, layout: 'columns' });
  expect([...recording.quadrature]).toEqual(allReadings.toSpliced(3 * COUNT - 5, 5));
  expect([...recording.phase!]).toEqual(allPhases.toSpliced(3 * COUNT - 5, 5));
  expect(recording).toMatchObject({
    dropped: 365,
    notes: expect.arrayContaining([expect.stringContaining('365')]),
  });
  const sorted = allReadings.map(Math.round).sort((a, b) => a - b);
  expect((await open({ a: sorted }, { phaseAveraged: true })).recording.dropped).toBe(0);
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
  expect(recording.notes.join()).toMatch(/Skipped 2 of 2,400.*Dropped 1 of 2,400/);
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
