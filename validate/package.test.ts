/** Installs the last commit outside the checkout, as users do. It needs git and the npm registry. */
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { openSite } from '../e2e/site.ts';
import { findChromium } from '../scripts/find-chromium.js';

const AN_HOUR = 3_600_000;
const root = mkdtempSync(join(tmpdir(), 'wignerscope-'));
const clone = join(root, 'clone');
/** Vitest sets NODE_ENV, which would make these builds differ from a user's. */
const { NODE_ENV: _, ...env } = process.env;

const run = (cwd: string, command: string, ...words: string[]) =>
  execFileSync(command, words, { cwd, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1e8 });
const tool = (name: string) => resolve('node_modules/.bin', name);

beforeAll(() => void run(root, 'git', 'clone', resolve('.'), clone));
afterAll(() => rmSync(root, { recursive: true }), AN_HOUR);

const USE = `
import { InputError, plot, readState, reconstruct, simulate, state, wigner, type Result } from 'wignerscope';

const photon = state('fock:n=1');
const origin: number = wigner(photon, { extent: 1, grid: 3 }).wigner[1][1];
const { spec } = await readState({ name: 'photon.txt', bytes: new TextEncoder().encode('0 0\\n0 1') });
const data = simulate(photon, { n: 5000, eta: 0.9 });
const result: Result = await reconstruct(data, { method: 'maxlik', bootstrap: 0, target: spec });
// @ts-expect-error There is no such method.
const refused = await reconstruct(data, { method: 'guess' }).catch((error) => error instanceof InputError);
console.log(JSON.stringify([origin, result.observables.fidelity.value, plot(result).slice(0, 4), refused]));
`;

function expectWorks(output: string) {
  const [origin, fidelity, ...rest] = JSON.parse(output);
  expect(origin).toBeCloseTo(-1 / Math.PI, 9);
  expect(fidelity).toBeGreaterThan(0.95);
  expect(rest).toEqual(['<svg', true]);
}

const sources = {
  tarball() {
    run(clone, 'npm', 'pack', '--pack-destination', root);
    return join(
      root,
      readdirSync(root).find((name) => name.endsWith('.tgz'))!,
    );
  },
  git: () => `git+${pathToFileURL(clone).href}`,
};

describe.each(Object.keys(sources))('from %s', (source) => {
  const project = join(root, source);
  const command = join(project, 'node_modules/.bin/wignerscope');
  const write = (name: string, text: string) => writeFileSync(join(project, name), text);

  beforeAll(() => {
    mkdirSync(project);
    write('package.json', '{ "private": true, "type": "module" }');
    run(project, 'npm', 'install', '--no-audit', sources[source]());
    write('use.ts', USE);
  }, AN_HOUR);

  test('every command runs', () => {
    const wignerscope = (line: string) => run(project, command, ...line.split(' '));
    expect(JSON.parse(wignerscope('state vacuum --grid 3')).wigner[1][1]).toBeCloseTo(1 / Math.PI, 9);
    wignerscope('simulate fock:n=1 --n 5000 --out photon.npz');
    const line =
      'reconstruct photon.npz --method maxlik --bootstrap 20 --threads 2 --target fock --plot W.png';
    expect(JSON.parse(wignerscope(line)).observables.fidelity.value).toBeGreaterThan(0.95);
    expect(readFileSync(join(project, 'W.png'), 'latin1').slice(1, 4)).toBe('PNG');
    expect(wignerscope('study vacuum --against bandwidth --n 1000 --repeats 2')).toMatch(/^kernel,/m);
    const target = resolve('src/files/results/fixtures/rho.h5');
    expect(JSON.parse(run(project, command, 'state', target, '--grid', '3')).rho.re).toHaveLength(4);
  });

  test('it serves an explorer that draws', async () => {
    const server = spawn(command, ['--port', '0'], { cwd: project, env });
    onTestFinished(() => void server.kill());
    const [address] = /http\S+/.exec((await once(server.stdout, 'data'))[0])!;
    const browser = await chromium.launch({ executablePath: findChromium() });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(address);
    expect(await page.locator('.numbers').filter({ hasText: 'Sup error' }).innerText()).toMatch(/0\.\d+/);
  });

  test('the library has its types, and runs in Node', () => {
    run(project, tool('tsc'), ...'use.ts --strict --module nodenext --target es2023'.split(' '));
    expectWorks(run(project, process.execPath, 'use.js'));
  });

  test('the library runs in a Vite app', async () => {
    write('index.html', '<script type="module" src="./use.ts"></script>');
    run(project, tool('vite'), 'build');
    const { url, browser, close } = await openSite({ folder: join(project, 'dist') });
    onTestFinished(close);
    const page = await browser.newPage();
    const printed = page.waitForEvent('console', (message) => message.type() === 'log');
    await page.goto(url);
    expectWorks((await printed).text());
  });
});
