/** The examples in the README and the manual, run as they are written. */
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { commandLine } from './explorer.ts';

const PAGES = ['README.md', 'docs/command-line.md', 'docs/library.md', 'docs/results.md'];

/** A command may go on over several lines, after a backslash or a pipe. */
const EXAMPLE = /^```js\n(?<script>[^]*?)^```|^ *(?:npx )?(?<command>wignerscope\b(?:.*[\\|]\n)*.*)/gm;

/** The lab files that the examples take for granted. */
function addLabFiles(folder: string) {
  const rowsOf = (spec: string, options: string) =>
    commandLine('simulate', spec, ...options.split(' '))
      .split('phase,quadrature\n')[1]
      .trim()
      .split('\n')
      .map((line) => line.split(',').map(Number));
  const write = (name: string, rows: number[][]) =>
    writeFileSync(join(folder, name), rows.map((row) => `${row.join(' ')}\n`).join(''));
  const quadratures = (rows: number[][]) => rows.map(([, y]) => [y]);

  write('photon.txt', rowsOf('fock:n=1', '--n 2000 --eta 0.5'));
  write('shot-noise.dat', quadratures(rowsOf('vacuum', '--n 20000')));
  const photon = rowsOf('fock:n=1', '--n 7000 --eta 0.8');
  for (let k = 0; k < 7; k++) write(`run${k}.dat`, quadratures(photon.slice(1000 * k, 1000 * (k + 1))));
  copyFileSync('src/files/results/fixtures/rho.npy', join(folder, 'theory.npy'));
}

/** As if this checkout were installed in the folder. */
function install(folder: string) {
  const bin = join(folder, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(resolve('.'), join(folder, 'node_modules/wignerscope'));
  symlinkSync(resolve('dist/cli.js'), join(bin, 'wignerscope'));
  return { cwd: folder, env: { ...process.env, PATH: bin + delimiter + process.env.PATH } };
}

async function expectServes(command: string, place: ReturnType<typeof install>) {
  const anyPort = command.replace(/#.*|--port \S+/g, '');
  const server = spawn('sh', ['-c', `exec ${anyPort} --port 0`], place);
  try {
    const [address] = /http\S+/.exec((await once(server.stdout, 'data'))[0])!;
    expect(await (await fetch(address)).text()).toContain('<title>Wignerscope');
  } finally {
    server.kill();
  }
}

test.skip(process.platform === 'win32', 'The examples are written for a POSIX shell.');

for (const page of PAGES) {
  test(`the examples in ${page} run`, async () => {
    const folder = test.info().outputPath();
    const place = install(folder);
    addLabFiles(folder);
    const examples = [...readFileSync(page, 'utf8').matchAll(EXAMPLE)].map(({ groups }) => groups!);
    expect(examples.length).toBeGreaterThan(0);
    for (const { script, command } of examples) {
      if (script) {
        execFileSync(process.execPath, ['--input-type=module'], { ...place, input: script, stdio: 'pipe' });
      } else if (/^wignerscope *(serve|--port|#|$)/.test(command)) {
        await expectServes(command, place);
      } else {
        const { status, stderr } = spawnSync('sh', ['-c', command], {
          ...place,
          stdio: ['ignore', 'ignore', 'pipe'],
        });
        expect(status, `${command}\n${stderr}`).toBe(0);
      }
    }
  });
}
