import { describe, expect, test } from 'vitest';
import { checkFileSizes } from './limits.ts';
import { readRecording } from './fixtures/tables.ts';
import { readExperiment } from './recording.ts';

const filesOf = (texts: Record<string, string>) =>
  Object.entries(texts).map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) }));

/** Each reading as [phase, quadrature]. */
async function readings(files, phases = '') {
  const { phase, quadrature } = await readRecording(files, { phases });
  return [...phase!].map((value, i) => [value, quadrature[i]]);
}

/** A file for each name, which holds its own place in the list. */
const numbered = (names: string) =>
  filesOf(Object.fromEntries(names.split(' ').map((name, k) => [name, `${k}\n`])));

describe('a file for each phase', () => {
  test.each([
    ['q_30deg q_-60deg q_0deg', 'deg', [-60, 1, 0, 2, 30, 0]],
    ['q_-30deg q_-60deg', 'deg', [-60, 1, -30, 0]],
    ['-30° 22,5°', 'deg', [-30, 0, 22.5, 1]],
    ['X-theta-0.45.dat X-theta-2.69.dat', undefined, [0.45, 0, 2.69, 1]],
    ['theta-30 theta30', undefined, [-30, 0, 30, 1]],
    ['q-30deg q--30deg', 'deg', [-30, 1, 30, 0]],
    ['run1_0p5rad run2_0p25rad', 'rad', [0.25, 1, 0.5, 0]],
    ['x_30deg x_m30deg', 'deg', [-30, 1, 30, 0]],
    ['90deg/data.txt 0deg/data.txt', 'deg', [0, 1, 90, 0]],
    ['run1_0deg run2_0deg run1_90deg', 'deg', [0, 0, 0, 1, 90, 2]],
    ['a/x_0.5pi.txt a/x_1pi.txt', 'rad', [Math.PI / 2, 0, Math.PI, 1]],
  ])('%s', async (names, unit, expected) => {
    expect((await readings(numbered(names))).flat()).toEqual(expected);
    expect((await readRecording(numbered(names))).stated.phaseUnit).toBe(unit);
  });

  test('file 10 comes after file 9, and a licence is no data', async () => {
    const files = [
      ...numbered('s-10_eta0.5.dat s-8_eta0.5.dat s-9_eta0.5.dat'),
      ...filesOf({ LICENSE: 'MIT' }),
    ];
    expect((await readings(files, '0:180')).flat()).toEqual([0, 1, 90, 2, 180, 0]);
  });

  test('a phase file beats the names, and the setting beats both', async () => {
    const files = [...numbered('theta0.8 theta1.6'), ...filesOf({ 'phases.txt': '0.785\n1.571' })];
    expect((await readings(files)).flat()).toEqual([0.785, 0, 1.571, 1]);
    expect((await readings(files, '-10:10')).flat()).toEqual([-10, 0, 10, 1]);
  });

  test('a column of times is not taken for the phases that the names give', async () => {
    const trace = '0 0.5\n2 -0.5\n4 1.5';
    await expect(readings(filesOf({ '0deg': trace, '90deg': trace }))).rejects.toThrow('phases or times');
  });

  test('a list may be one line, and may have decimal commas', async () => {
    const files = filesOf({ '0deg': '0.5 1.5 2.5', '90deg': '-0,5\n1,25' });
    expect((await readings(files)).flat()).toEqual([0, 0.5, 0, 1.5, 0, 2.5, 90, -0.5, 90, 1.25]);
  });

  test.each([
    ['phase_0 phase_1 phase_2 phase_3', '', 'but no phases'],
    ['x1 x2 vacuum', '0:90', 'vacuum is not named like x1'],
    ['ch1_0deg ch1_90deg ch2_0deg ch2_90deg', '', 'different experiments or channels'],
    ['ch1_0deg ch2_90deg', '', 'different experiments or channels'],
    ['shutter0_1 shutter1_2', '0:90', 'different experiments or channels'],
    ['open/x1 open/x2 closed/x3', '0:90', 'closed/x3 is not named like open/x1'],
    ['signal dark', '0:90', 'different experiments or channels'],
    ['x1_0deg x1_90deg x2_0deg x2_90deg', '', 'may mix channels'],
    ['x1 x2 phases', '', 'phases holds 1 phases, which is not one for each'],
    ['x1', '0:90', 'a file or a column for each phase'],
  ])('%s is refused', (names, phases, cause) =>
    expect(readings(numbered(names), phases)).rejects.toThrow(cause),
  );
});

describe('other layouts', () => {
  test.each(['1.5 2.5\n3.5 4.5\n5.5 6.5', '0 90\n1.5 2.5\n3.5 4.5\n5.5 6.5'])(
    'a column for each phase',
    async (text) => {
      expect((await readings(filesOf({ text }), '0:90')).flat()).toEqual([
        0, 1.5, 0, 3.5, 0, 5.5, 90, 2.5, 90, 4.5, 90, 6.5,
      ]);
    },
  );

  test('phases and quadratures in a file each', async () => {
    expect((await readings(filesOf({ x: '1.5\n2.5', theta: '0.5\n3' }))).flat()).toEqual([0.5, 1.5, 3, 2.5]);
  });

  test('runs are pooled only when they are named alike and state the same', async () => {
    const run = (eta) => `# Wignerscope readings\n# eta = ${eta}\n0.5,${eta}`;
    expect((await readings(filesOf({ run2: run(0.9), run1: run(0.9) }))).flat()).toEqual([
      0.5, 0.9, 0.5, 0.9,
    ]);
    await expect(readings(filesOf({ photon: run(0.9), vacuum: run(0.9) }))).rejects.toThrow(
      'different experiments',
    );
    await expect(readings(filesOf({ run1: run(0.9), run2: run(0.8) }))).rejects.toThrow(
      'different values of eta',
    );
  });

  test('the setting does not override a column of phases', async () => {
    const files = filesOf({ a: 'phase,x\n0,1.5\n1,2.5\n2,3.5' });
    await expect(readings(files, '0:90')).rejects.toThrow('phases of its own');
  });

  test('a file’s name gives the unit, unless the unit belongs to a number in it', async () => {
    const unit = async (name) => (await readRecording(filesOf({ [name]: '0.5,1.5' }))).stated.phaseUnit;
    expect(await Promise.all(['scan_deg.csv', 'plate_45deg.csv', 'degenerate.csv'].map(unit))).toEqual([
      'deg',
      undefined,
      undefined,
    ]);
  });

  describe('with no header', () => {
    const phase = (i: number) => ((i * 0.618034) % 1) * 2 * Math.PI;
    const noise = (i: number) => Math.sqrt(-Math.log((i * 0.754878) % 1)) * Math.cos(i * 3.58);
    const table = (left, right) =>
      filesOf({ run: Array.from({ length: 2000 }, (_, i) => `${left(i + 1)} ${right(i + 1)}`).join('\n') });

    test('the phases are known by their spread, in either column', async () => {
      expect((await readings(table(phase, noise)))[0]).toEqual([phase(1), noise(1)]);
      expect((await readings(table(noise, phase)))[0]).toEqual([phase(1), noise(1)]);
      expect((await readRecording(table(noise, phase))).notes.join()).toContain('second column');
    });

    test('two columns of readings are refused', () =>
      expect(readings(table(noise, (i) => noise(i + 5000)))).rejects.toThrow('does not look like phases'));
  });
});

test('the vacuum may come with times or phases', async () => {
  for (const text of ['time,voltage\n0,0.5\n1,-0.5', '0.1,0.5\n0.2,-0.5', 'x\n0.5\n-0.5']) {
    expect([...(await readRecording(filesOf({ text }), { phaseAveraged: true })).quadrature]).toEqual([
      0.5, -0.5,
    ]);
  }
});

test('files are refused by their total size', () => {
  const file = { name: 'a.csv', size: 250e6 };
  expect(() => checkFileSizes([file, file])).not.toThrow();
  expect(() => checkFileSizes([file, file, file])).toThrow('750 MB is past the limit of 500 MB');
});

test('an instrument’s mark for an overload is no reading', async () => {
  const files = filesOf({ 'run.csv': 'phase,x\n0,0.5\n1,9.9E+37\n2,-9.91e37\n3,0.25\n' });
  await expect(readRecording(files)).rejects.toThrow(/line 3, column 2.*marks an overload/);
  expect([...(await readRecording(files, { skipBadRows: true })).quadrature]).toEqual([0.5, 0.25]);
});

test('spikes in the vacuum do not change the units', async () => {
  const quiet = Array.from({ length: 1000 }, (_, i) => Math.sin(i));
  const { vacuum } = await readExperiment({
    files: filesOf({ 'run.csv': 'phase,x\n0,0.5\n1,0.25\n' }),
    vacuum: filesOf({ 'vacuum.txt': [...quiet.slice(0, 9), 500, -8, ...quiet.slice(9)].join('\n') }),
  });
  expect([...vacuum!.quadrature]).toEqual(quiet);
  expect(vacuum!.notes.join()).toContain('Left out 2 of the 1,002');
});

test('a saved result is left out of a folder, and alone is named for what it is', async () => {
  const [run, result] = filesOf({ 'run.csv': 'phase,x\n0,0.5\n', 'r.json': '{"format": "wignerscope/1"}' });
  expect((await readRecording([run, result])).notes).toContain('Left out r.json.');
  await expect(readRecording([result])).rejects.toThrow('r.json is a saved result');
});
