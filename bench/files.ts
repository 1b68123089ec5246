import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { reconstructFiles, simulate } from '../dist/index.js';
import { medianMs, peer, report } from './measure.ts';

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

export async function measureFiles(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'wignerscope-'));
  const path = join(folder, 'run.csv');
  try {
    for (const [spelling, spell] of Object.entries(spellings)) {
      writeTable(path, 1, spell);
      const value = peer('files.py', [path])?.ms;
      const ours = await medianMs(
        () => reconstructFiles([{ name: path, bytes: readFileSync(path) }], options),
        7,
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
  } finally {
    rmSync(folder, { recursive: true });
  }
}
