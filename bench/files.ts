import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { plot, reconstruct, reconstructFiles, simulate, writeResult } from '../dist/index.js';
import { byTurns, digits, inScratchFolder, medianMs, peer, report, row, table } from './measure.ts';

const options = {
  eta: 0.9,
  vacuumVariance: 0.5,
  phaseUnit: 'rad',
  bandwidth: 0.12,
  extent: 6,
  grid: 256,
} as const;

const spellings = { '17 digits': String, '6 decimals': (value: number) => value.toFixed(6) };

function writeTable(path: string, millions: number, spell: (value: number) => string): void {
  writeFileSync(path, 'phase,quadrature\n');
  for (let seed = 1; seed <= millions; seed++) {
    const { phase, quadrature } = simulate('cat:q0=3', { n: 1e6, eta: options.eta, seed });
    appendFileSync(
      path,
      Array.from(phase, (theta, i) => `${spell(theta)},${spell(quadrature[i])}\n`).join(''),
    );
  }
}

/** The most memory that a fresh process holds, Node itself included. */
function peakBytes(path: string): number {
  const script = `
    import { readFileSync } from 'node:fs';
    import { reconstructFiles } from '${new URL('../dist/index.js', import.meta.url)}';
    await reconstructFiles([{ name: 'run.csv', bytes: readFileSync(process.argv[1]) }], ${JSON.stringify(options)});
    console.log(process.resourceUsage().maxRSS * 1024);`;
  return Number(
    execFileSync(process.execPath, ['--input-type=module', '--eval', script, path], { encoding: 'utf8' }),
  );
}

const pictureMs = (path: string, repeats: number) =>
  medianMs(() => reconstructFiles([{ name: basename(path), bytes: readFileSync(path) }], options), repeats);

export const measureFiles = inScratchFolder(async (folder) => {
  const path = join(folder, 'run.csv');
  for (const [spelling, spell] of Object.entries(spellings)) {
    writeTable(path, 1, spell);
    const { ms: value, ours } = await byTurns(
      async () => ({ ...peer('files.py', [path]), ours: await pictureMs(path, 7) }),
      3,
    );
    report(`A million rows of ${spelling}, from disk to picture`, ours, 'ms', {
      name: 'loadtxt and FINUFFT',
      value,
      target: 2,
    });
    writeTable(path, 10, spell);
    report(`Memory for ten million rows of ${spelling}`, peakBytes(path) / 1e6, 'MB', {
      name: 'three times the file',
      value: (3 * statSync(path).size) / 1e6,
      target: 1,
    });
  }
});

const commandLine = (...words: string[]) =>
  execFileSync(process.execPath, ['dist/cli.js', ...words], { stdio: 'pipe' });

/** Each format from disk to picture. Python writes the files, so this needs the peers. */
export const measureFormats = inScratchFolder(async (folder) => {
  const peers: Record<string, number> = peer('formats.py', [folder]) ?? {};
  const flags = '--eta 0.9 --vacuum-variance 0.5 --bandwidth 0.12 --extent 6'.split(' ');
  table('File', 'Library', 'Times the speed of Python’s reader and FINUFFT', 'Command line');
  for (const [name, theirs] of Object.entries(peers)) {
    const path = join(folder, name);
    const library = await pictureMs(path, 7);
    const command = await medianMs(
      () => commandLine('reconstruct', path, ...flags, '--out', join(folder, 'out.npz')),
      1,
    );
    row(name, `${digits(library)} ms`, digits(theirs / library, 2), `${digits(command, 2)} ms`);
  }
});

export async function measureExports(): Promise<void> {
  const data = simulate('cat:q0=3', { n: 100_000, eta: 0.9, seed: 1 });
  const formats = ['json', 'csv', 'npz'] as const;
  table('Grid', ...formats, 'svg');
  for (const grid of [256, 1024]) {
    const result = await reconstruct(data, { method: 'maxlik', bootstrap: 0, grid });
    const times = [];
    for (const format of formats) times.push(await medianMs(() => writeResult(result, format), 3));
    times.push(await medianMs(() => plot(result), 3));
    row(`${grid}²`, ...times.map((ms) => `${digits(ms, 2)} ms`));
  }
}
