import { expect, test } from 'vitest';
import { studyCsv, studySnapshots } from '../index.ts';
import { NORMS } from '../studies/tally.ts';
import { biasFigure, studyErrorFigure } from './study-error.ts';
import { findingsOf } from './study-findings.ts';

const small = { grid: 33, extent: 4, repeats: 2 };

async function snapshotsOf(options) {
  const snapshots = [];
  for await (const snapshot of studySnapshots('fock', { ...small, ...options })) snapshots.push(snapshot);
  return snapshots;
}

test.each([
  { against: 'bandwidth', n: 2000, points: 6 },
  { against: 'n', methods: 'kernel,pattern', to: 9000, points: 3 },
  { against: 'eta', methods: 'kernel', n: 2000, points: 3 },
  { against: 'kappa', n: 2000, points: 4 },
  { against: 'negativity', methods: 'kernel' },
])(
  'a study against $against can be shown from its first snapshot, and ends with an answer',
  async (options) => {
    const snapshots = await snapshotsOf(options);
    for (const study of snapshots) {
      for (const norm of NORMS.slice(0, 2)) {
        const findings = findingsOf(study, norm);
        expect(JSON.stringify(findings)).not.toMatch(/NaN|undefined|Infinity/);
        expect(findings.rows.every(({ cells }) => cells.length === findings.columns.length - 1)).toBe(true);
        for (const { y } of [studyErrorFigure(study, norm), biasFigure(study)])
          expect(y.range[1]).toBeGreaterThan(y.range[0]);
      }
    }
    expect(findingsOf(snapshots[0], 'sup').answer).toBeUndefined();
    expect(findingsOf(snapshots.at(-1), 'sup').answer).toMatch(/\d/);
  },
);

test('the measured slope stands beside the theory’s, where there is one', async () => {
  const answerAt = async (eta, norm) =>
    findingsOf(
      (await snapshotsOf({ against: 'n', methods: 'kernel', to: 9000, points: 3, eta })).at(-1),
      norm,
    ).answer;
  expect(await answerAt(0.8, 'sup')).toMatch(
    /slope of −0\.(\d\d ± 0\.\d\d|\d{3} ± 0\.\d{3}) .* The theory’s is −0\.40\.$/,
  );
  expect(await answerAt(0.8, 'l2')).toMatch(/The theory’s lower bound is −0\.40\.$/);
  expect(await answerAt(0.5, 'sup')).toMatch(/no rate/);
});

test('a file’s name starts no line or cell of the CSV', async () => {
  const study = (await snapshotsOf({ n: 500, points: 2 })).at(-1);
  const state = 'matrix:file=a\n+b;@c.npy,data=AAAA';
  expect(studyCsv({ ...study, settings: { state } })).toContain('\n# state = matrix:file=a_+b_@c.npy\n');
});
