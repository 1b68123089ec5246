import { expect, test } from 'vitest';
import { countsFrom, spreadOverBins } from '../../measurement/histograms.ts';
import { COUNT, DEGREES, eachPhase, flipped, lists, open, pairs, range } from '../fixtures/tables.ts';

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
  await expect(open({ a: [header, ...long.with(50, [30, 0, 'n/a'])] })).rejects.toThrow('line 52, column 3');
  await expect(open({ a: [header, ...long].map((row) => row.slice(0, 2)) })).rejects.toThrow(
    'positions of bins',
  );
});

test('one that is cut off is a grave fault', async () => {
  const faultsOf = async (rows) =>
    (await open({ a: rows }, { ...range, layout: 'histogram' })).recording.faults;
  expect(await faultsOf(beside)).toEqual([]);
  expect(await faultsOf(beside.slice(14))).toMatchObject([
    { text: expect.stringContaining('outermost bins'), grave: true },
  ]);
  expect(await faultsOf(beside.slice(12))).toHaveLength(1);
});

test('a converter’s counts are readings', async () => {
  const rows = pairs.map(([phase, x]) => [phase, Math.round(128 + 20 * x)]);
  expect([...(await open({ a: [['phase', 'counts'], ...rows] })).recording.quadrature]).toEqual(
    rows.map(([, x]) => x),
  );
});

test('readings spread over coarse bins keep the variance that the bins’ centres would raise', () => {
  const edges = Float64Array.from({ length: 25 }, (_, k) => k / 2 - 6);
  const bell = (x: number) => Math.exp((-x * x) / 2);
  const weights = edges.subarray(1).map((edge) => bell(edge - 0.5) + 4 * bell(edge - 0.25) + bell(edge));
  const readings = spreadOverBins(edges, countsFrom(weights, 200_000));
  expect(readings).toHaveLength(200_000);
  expect(Math.abs(readings.reduce((sum, y) => sum + y * y, 0) / 200_000 - 1)).toBeLessThan(0.5 ** 2 / 12 / 5);
});
