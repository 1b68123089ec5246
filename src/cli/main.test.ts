import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { estimators } from '../estimators/registry.ts';
import { readResult, reconstruct, repeatCommand, simulate } from '../index.ts';
import { optionName } from '../parameters/parameter.ts';

const folder = mkdtempSync(join(tmpdir(), 'wignerscope-'));
const command = join(folder, 'dist/cli.js');

const wordsOf = (line: string | string[]) => (Array.isArray(line) ? line : line.split(' '));
const run = (line: string | string[], input?: string) =>
  spawnSync(process.execPath, [command, ...wordsOf(line)], {
    cwd: folder,
    input,
    encoding: 'utf8',
    maxBuffer: 1e8,
  });

function start(line: string) {
  const child = spawn(process.execPath, [command, ...wordsOf(line)]);
  onTestFinished(() => void child.kill());
  return child;
}

function resultOf(line: string | string[], input?: string) {
  const { status, stdout, stderr } = run(line, input);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
const read = (name: string) => readFileSync(join(folder, name), 'utf8');

beforeAll(() => {
  execFileSync(process.execPath, ['scripts/build-library.js', join(folder, 'dist')]);
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  copyFileSync('package.json', join(folder, 'package.json'));
  mkdirSync(join(folder, 'dist/site'));
  write('dist/site/index.html', '<title>Explorer</title>');
  write('coherent.csv', run('simulate coherent:q=0,p=1 --n 5000 --eta 0.8 --seed 3').stdout);
  write('bare.txt', '0 0.5\n1.5 -0.5\n3 0.25\n');
  write('huge.csv', '');
  truncateSync(join(folder, 'huge.csv'), 501e6);
});

afterAll(() => rmSync(folder, { recursive: true }));

test('state writes a row for each p', () => {
  const { format, axis, wigner, rho } = resultOf('state coherent:q=2,p=0 --extent 2 --grid 3');
  expect([format, axis]).toEqual(['wignerscope/1', [-2, 0, 2]]);
  expect(wigner[1][2]).toBeCloseTo(1 / Math.PI, 5);
  expect(wigner[2][1]).toBeCloseTo(Math.exp(-8) / Math.PI, 5);
  expect(rho.re[0][0]).toBeCloseTo(Math.exp(-2), 8);
});

test('simulate states η and the units, but not the state', () => {
  const { stdout } = run('simulate fock:n=2 --n 6 --eta 0.75 --phase-count 2');
  const [head, rows] = stdout.split('phase,quadrature\n');
  expect(head).toMatch(/^(#.*\n)+$/);
  expect(head).toContain('eta = 0.75');
  expect(head).not.toContain('fock');
  const phases = rows.trim().split('\n').map(parseFloat);
  expect([phases.length, new Set(phases)]).toEqual([6, new Set([0, Math.PI / 2])]);
});

test.each(Object.keys(estimators))('%s gives the same on threads as in the library', async (method) => {
  const quick = Object.entries({ levels: 6, bootstrap: 20, chains: 2, draws: 40 });
  const options = {
    method,
    grid: 9,
    ...Object.fromEntries(quick.filter(([key]) => key in estimators[method].parameters)),
  };
  const expected = await reconstruct(simulate('coherent:q=0,p=1', { n: 5000, eta: 0.8, seed: 3 }), options);
  const words = Object.entries(options).map(([key, value]) => `--${key}=${value}`);
  const { wigner, observables } = resultOf(['reconstruct', 'coherent.csv', '--threads', '2', ...words]);
  expect(wigner).toEqual(expected.wigner.map((row) => [...row]));
  expect(observables).toEqual(JSON.parse(JSON.stringify(expected.observables)));
});

test('options beat the file, and may be negative', () => {
  const line = 'reconstruct coherent.csv --grid 3 --extent 1 --eta 0.9 --offset -0.01 --reverse-phase';
  const { settings, wigner } = resultOf(line);
  expect(settings).toMatchObject({ eta: 0.9, offset: -0.01, reversePhase: true, vacuumVariance: 0.5 });
  expect(wigner[0][1]).toBeGreaterThan(0.2);
  expect(wigner[2][1]).toBeLessThan(0.05);
});

test('a folder of files in volts, with a vacuum recording', () => {
  const volts = (values) => Array.from(values, (y: number) => 0.02 * y).join('\n');
  const { phase, quadrature } = simulate('coherent:q=1.5', { n: 24_000, eta: 1, phaseCount: 12 });
  mkdirSync(join(folder, 'scan'));
  for (let k = 0; k < 12; k++) {
    write(
      `scan/trace${k + 1}.txt`,
      volts(quadrature.filter((_, i) => Math.round((12 * phase[i]) / Math.PI) === k)),
    );
  }
  write('scan/shot-noise.txt', volts(simulate('vacuum', { n: 50_000, seed: 2 }).quadrature));
  const { settings, wigner } = resultOf(
    'reconstruct scan --phases -90:75 --vacuum scan/shot-noise.txt --eta 1 --grid 3 --extent 1.5',
  );
  expect(settings.vacuumVariance / 2e-4).toBeCloseTo(1, 1);
  expect(wigner[0][1]).toBeCloseTo(1 / Math.PI, 1);
});

test('readings may come from standard input, and notes go to standard error', () => {
  const input = `${run('simulate vacuum --n 2000').stdout}1e8,0.5\n`;
  const { stdout, stderr } = run('reconstruct - --grid 2', input);
  expect(stderr).toContain('note: Dropped 1 of 2,001 rows');
  expect(JSON.parse(stdout).settings.eta).toBe(0.9);
});

test.each([
  ['frobnicate', "unknown command 'frobnicate'"],
  ['state', "missing required argument 'SPEC'"],
  ['state dog', 'There is no state "dog"'],
  ['state cat --eta 0.5', "unknown option '--eta'"],
  ['state cat --grid 2000', 'grid must be a whole number from 2 to 1024'],
  ['simulate cat --n 1e8', 'n must be a whole number from 1 to 10000000'],
  ['simulate cat --eta', 'argument missing'],
  ['reconstruct coherent.csv --bandwith 1', 'Did you mean --bandwidth?'],
  ['reconstruct coherent.csv --method maxlik --bandwidth 0.2', 'bandwidth does not apply'],
  ['reconstruct coherent.csv ./coherent.csv', 'is given twice'],
  ['reconstruct coherent.csv --vacuum-variance 1', 'uncertainty principle'],
  ['reconstruct missing\n.csv', 'missing .csv cannot be read: no such file or directory'],
  ['reconstruct huge.csv', 'past the limit of 500 MB'],
  ['reconstruct coherent.csv --out ./coherent.csv', 'it is one of the files to be read'],
  ['state cat --out a.json --out ./a.json', 'it is named twice'],
  ['state cat --out nowhere/a.json', 'nowhere/a.json cannot be written: no such file or directory'],
  ['state cat --out a.xlsx', 'must end in .json, .npz or .csv'],
  ['state cat --plot a.pdf', 'must end in .svg or .png'],
  ['state cat --plot pie=a.svg', 'no plot "pie"'],
  ['state missing.npy', 'missing.npy cannot be read'],
  ['state bare.txt', 'a density matrix is square'],
  ['reconstruct bare.txt', 'Set eta'],
  ['reconstruct bare.txt --eta 1', 'Set vacuum-variance'],
])('%j fails with one line', (line, cause) => {
  const { status, stdout, stderr } = run(line);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^wignerscope: .*\n$/);
  expect(stderr).toContain(cause);
});

test('--out and --plot write each part to its own file, and nothing to standard output', () => {
  const { stdout, status } = run(
    'state coherent:q=1,p=0 --extent 1 --grid 3 --out s.json --out w.csv --out rho=r.csv --plot w.svg --plot rho=r.png',
  );
  expect([status, stdout]).toEqual([0, '']);
  const [q, p, w] = read('w.csv').split('\n')[6].split(',').map(Number);
  expect([q, p, w]).toEqual([1, 0, JSON.parse(read('s.json')).wigner[1][2]]);
  expect(read('w.svg')).toMatch(/^<svg /);
  const png = readFileSync(join(folder, 'r.png'));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2031]);
  expect(resultOf('state matrix:file=r.csv,rotate=90 --extent 1 --grid 3').wigner[2][1]).toBeCloseTo(
    1 / Math.PI,
    5,
  );
});

test('a plot that cannot be drawn costs neither the result nor an older file', () => {
  write('older.svg', 'older');
  const { status, stderr } = run('reconstruct coherent.csv --grid 3 --plot rho=older.svg --out kept.json');
  expect([status, read('older.svg')]).toEqual([1, 'older']);
  expect(stderr).toContain('needs a density matrix');
  expect(JSON.parse(read('kept.json')).wigner).toHaveLength(3);
});

test.skipIf(process.platform === 'win32')(
  'the command that repeats a result does, whatever its files are called',
  () => {
    const [readings, target] = ['-it\'s $(echo x) `y` "z" *.csv', 'target, 50%=half; &.txt'];
    write(readings, read('coherent.csv'));
    write(target, '0.5 0\n0 0.5');
    const options = ['--method=maxlik', '--bootstrap=0', '--grid=5', '--reverse-phase', '--target', target];
    const first = run(['reconstruct', ...options, '--', readings]).stdout;
    const script = `wignerscope() { "$NODE" "$COMMAND" "$@"; }; ${repeatCommand(readResult(first))}`;
    const env = { ...process.env, NODE: process.execPath, COMMAND: command };
    const again = JSON.parse(execFileSync('sh', ['-c', script], { cwd: folder, env, encoding: 'utf8' }));
    const { settings, wigner, observables } = JSON.parse(first);
    expect(again).toMatchObject({ settings, wigner, observables });
  },
);

test('the help names every method and each of its options', () => {
  const { stdout } = run('reconstruct --help');
  for (const [method, { parameters }] of Object.entries(estimators)) {
    expect(stdout).toContain(method);
    for (const key of Object.keys(parameters)) expect(stdout).toContain(`--${optionName(key)} `);
  }
});

test('a closed pipe ends the command quietly', async () => {
  const child = start('simulate vacuum --n 1e6');
  const complaints = child.stderr.toArray();
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect([await once(child, 'exit'), await complaints]).toEqual([[0, null], []]);
});

describe('serve', () => {
  const addressOf = async (line: string) =>
    new URL(/http\S+/.exec((await once(start(line).stdout, 'data'))[0])![0]);

  test('serves the site on loopback, and nothing beside it', async () => {
    const address = await addressOf('--port 0');
    expect(address.hostname).toBe('127.0.0.1');
    expect(await (await fetch(address, { headers: { range: 'bytes=9-2' } })).text()).toContain('Explorer');
    expect((await fetch(`${address}..%2Fcli.js`)).status).toBe(404);
  });

  test('says when its port is taken', async () => {
    const { port } = await addressOf('serve --port 0');
    expect(run(`serve --port ${port}`).stderr).toContain(
      `Port ${port} cannot be used: address already in use`,
    );
  });
});

const real = process.env.REAL_DATA_DIR;

describe.skipIf(!real)('other people’s files, as they are', () => {
  const maxlik = (path: string, options: string) => [
    'reconstruct',
    resolve(real!, path),
    ...wordsOf(`--method maxlik --bootstrap 0 --grid 3 ${options}`),
  ];

  test('a GKP state, with signed degrees in the names and an offset', () => {
    const { settings, observables, wigner } = resultOf(
      maxlik('konno-gkp', '--eta 1 --vacuum-variance 0.5 --levels 20'),
    );
    expect(settings.offset).toBeCloseTo(-0.26, 1);
    expect(Math.abs(observables.meanPhotons.value - 1.26)).toBeLessThan(0.01);
    expect(Math.abs(observables.purity.value - 0.4)).toBeLessThan(0.01);
    expect(Math.abs(wigner[1][1] - 0.13)).toBeLessThan(0.01);
  });

  test('a photon, with rows of unknown phase', () => {
    const { notes, wigner } = resultOf(
      maxlik('drahi-qubits/Data_Canonical_V.txt', '--eta 0.5 --vacuum-variance 0.5 --levels 5'),
    );
    expect(notes.join()).toContain('Dropped 38 of 2,000');
    expect(wigner[1][1]).toBeCloseTo(-0.25, 1);
  });

  test('twenty numbered files of Fortran numbers', () => {
    const options =
      '--phases 0:180 --eta 0.5 --vacuum-variance 0.5 --levels 8 --target superposition:c0=1,c2=1';
    expect(resultOf(maxlik('strandberg-zero-two', options)).observables.fidelity.value).toBeGreaterThan(
      0.965,
    );
  });

  test('a phase file, and units that must be right', () => {
    const { rho } = resultOf(maxlik('moiseev-zero-one', '--eta 1 --vacuum-variance 0.25'));
    expect(Math.abs(rho.re[0][0] - 0.52)).toBeLessThan(0.01);
    expect(Math.abs(rho.re[0][1] - 0.49)).toBeLessThan(0.01);
    expect(run(maxlik('moiseev-zero-one', '--eta 1 --vacuum-variance 0.5')).stderr).toContain(
      'uncertainty principle',
    );
  });
});
