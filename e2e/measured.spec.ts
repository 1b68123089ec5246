/** Other people's measurements, opened in the page. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { commandLine, expect, test } from './explorer.ts';
import { expectSameNumbers } from './same-numbers.ts';

const folder = process.env.REAL_DATA_DIR;
test.skip(!folder, 'REAL_DATA_DIR is not set.');

const filesOf = (set: string) => readdirSync(join(folder!, set)).map((name) => join(folder!, set, name));

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

test('a photon is reconstructed by both methods, as on the command line', async ({ explorer, page }) => {
  test.slow();
  const path = join(folder!, 'drahi-qubits/Data_Canonical_V.txt');
  const printed = (method: string) =>
    JSON.parse(
      commandLine('reconstruct', path, '--method', method, '--eta', '0.5', '--vacuum-variance', '0.5'),
    );
  await explorer.visit('n=1000');
  await explorer.pick(path);
  await expect(page.getByRole('dialog')).toContainText(/1,962 readings.*38/);
  await explorer.calibrate('0.5', '½');
  const smoothed = await explorer.number('W(0,0)');
  expect(smoothed).toBeLessThan(0);
  await expect(page.getByText('pulls this estimate towards zero')).toBeVisible();
  expectSameNumbers(await explorer.savedResult(), printed('kernel'));

  await explorer.choice('Bayesian mixture').check();
  await explorer.settled();
  expect(page.workers().length).toBeGreaterThan(0);
  expect(Math.abs((await explorer.number('W(0,0)')) + 0.25)).toBeLessThan(0.06);
  expect(smoothed).toBeGreaterThan(await explorer.number('W(0,0)'));

  // Math.exp and its kin differ in the last bit between JavaScript engines, and a chain amplifies that. So the
  // two runs are independent samples of one posterior, each of at least 400 effective draws.
  const runs = [await explorer.savedResult(), printed('mixture')];
  expect(runs[0].settings).toMatchObject({ ...runs[1].settings, draws: expect.any(Number) });
  expect(runs.map(({ converged }) => converged)).toEqual([true, true]);
  for (const name of ['parity', 'meanPhotons', 'purity']) {
    const draws: number[] = runs[1].draws[name].flat();
    const [inPage, printedMean] = runs.map((run) => mean(run.draws[name].flat()));
    const standardError = Math.sqrt((2 * mean(draws.map((draw) => (draw - printedMean) ** 2))) / 400);
    expect(Math.abs(inPage - printedMean), name).toBeLessThan(4 * standardError);
  }
});

test('a GKP state opens from a .npy file for each phase', async ({ explorer }) => {
  await explorer.visit('method=maxlik&n=1000');
  await explorer.pick(filesOf('konno-gkp'));
  await explorer.calibrate('1', '½');
  expect(await explorer.number('Mean photons')).toBeCloseTo(1.26, 1);
  expect(await explorer.number('Purity')).toBeCloseTo(0.4, 1);
});

test('the two simulated sets open from their folders', async ({ explorer, page }) => {
  await explorer.visit('method=maxlik&n=1000');
  await explorer.pick(filesOf('moiseev-zero-one'));
  await expect(page.getByRole('radio', { name: 'Vacuum variance ½' })).toBeDisabled();
  await explorer.calibrate('1', '¼');
  const [[vacuum, coherence]] = (await explorer.savedResult()).rho.re;
  expect(Math.hypot(vacuum - 0.52, coherence - 0.49)).toBeLessThan(0.015);

  await explorer.pick(filesOf('strandberg-zero-two'));
  await explorer.type('Phases', '0:180');
  await explorer.calibrate('0.5', '½');
  const { re } = (await explorer.savedResult()).rho;
  expect((re[0][0] + re[2][2]) / 2 + re[0][2]).toBeGreaterThan(0.97);
});
