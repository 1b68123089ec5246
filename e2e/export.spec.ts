import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { seal } from '../src/engine/sealed.ts';
import { violations } from './axe.ts';
import { expect, type Explorer, test, textFile } from './explorer.ts';

const FIXTURES = 'src/files/results/fixtures';
const SMALL = 'state=kitten:db=3&n=5000&eta=0.8&grid=41';

async function savedPlot(explorer: Explorer, title: string | RegExp, format: string) {
  const panel = explorer.panel(title);
  const toggle = panel.getByRole('button', { name: 'Save this plot' });
  await toggle.click();
  const file = await explorer.download(panel.getByRole('button', { name: format }));
  await toggle.click();
  return file;
}

/** The colour of an image's corner, and the shares of it that are clearly red and clearly blue. */
const coloursOf = (page: Page, png: Buffer) =>
  page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const context = new OffscreenCanvas(200, 200).getContext('2d')!;
    context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0, 200, 200);
    // The colour bar is left out.
    const { data } = context.getImageData(0, 0, 150, 200);
    const share = (more: number, less: number) =>
      data.filter((_, at) => at % 4 === 0 && data[at + more] > data[at + less] + 60).length / 30_000;
    return { corner: [...data.subarray(0, 4)], red: share(0, 2), blue: share(2, 0) };
  }, png.toString('base64'));

test.describe('in the dark theme', () => {
  test.use({ colorScheme: 'dark' });

  test('maps, curves and surfaces are saved on white', async ({ explorer, page }) => {
    // From the side, since from above the photon's ring hides its dip.
    await explorer.visit('state=fock:n=1&n=5000&extent=3&grid=41&camera=1.5,-1.5,0');
    const curve = await savedPlot(explorer, /Marginal/, 'SVG');
    expect(curve.name).toBe('wignerscope-marginal-at-90.svg');
    for (const text of ['density', 'estimate', 'truth']) expect(String(curve.bytes)).toContain(`>${text}<`);

    for (const display of ['2-D', '3-D']) {
      await explorer.choice(display).check();
      const { bytes } = await savedPlot(explorer, 'True state', 'PNG');
      expect(bytes.readUInt32BE(16)).toBe(2031);
      const { corner, red, blue } = await coloursOf(page, bytes);
      expect(corner).toEqual([255, 255, 255, 255]);
      expect(Math.min(red, blue), display).toBeGreaterThan(0.003);
    }
  });
});

test('a panel fills the screen, and its line still follows the pointer', async ({ explorer, page }) => {
  await explorer.visit(SMALL);
  const panel = explorer.panel('Readings');
  const toggle = panel.getByRole('button', { name: 'Full screen' });
  await toggle.click();
  await expect
    .poll(async () => (await panel.locator('.draggable').boundingBox())!.width)
    .toBeGreaterThan(1000);
  await explorer.drag(panel.locator('.draggable'), 0.5, 0.25);
  await explorer.expectLink({ phi: '45' });
  await toggle.click();
  await expect(page.locator(':fullscreen')).toHaveCount(0);
});

for (const method of ['kernel&bandwidth=oracle', 'maxlik&bootstrap=20&phase-count=9&assumed-eta=0.9']) {
  test(`the command shown repeats the page’s ${method}`, async ({ explorer, page }, { outputDir }) => {
    await explorer.visit(`${SMALL}&seed=5&method=${method}`);
    const saved = await explorer.savedResult();
    await explorer.button('Export').click();
    const command = await page.getByRole('region', { name: 'command line' }).locator('pre').innerText();
    const script = `wignerscope() { "$NODE" "$CLI" "$@"; }; mkdir -p "$HERE"; cd "$HERE"; ${command}; cat *.json`;
    const env = { ...process.env, NODE: process.execPath, CLI: resolve('dist/cli.js'), HERE: outputDir };
    const again = JSON.parse(execFileSync('sh', ['-c', script], { env, encoding: 'utf8', stdio: 'pipe' }));
    const values = again.wigner.flat();
    const gaps = saved.wigner.flat().map((value: number, at: number) => Math.abs(value - values[at]));
    expect(Math.max(...gaps)).toBeLessThan(1e-9);
    expect(again.observables.fidelity.value).toBeCloseTo(saved.observables.fidelity.value, 9);
  });
}

test('the tables hold what is on screen, and the readings open again', async ({ explorer, page }) => {
  await explorer.visit(`${SMALL}&method=maxlik&bootstrap=0`);
  const origin = await explorer.number('W(0,0)');
  await explorer.button('Export').click();
  const table = async (name: string) => {
    const { bytes } = await explorer.download(explorer.button(name));
    await expect(page.getByRole('progressbar', { name: 'Writing the file' })).toHaveCount(0);
    return bytes;
  };
  const centre = /^0,0,(.*)/m.exec(String(await table('Wigner function W as CSV')))![1];
  expect(parseFloat(centre)).toBeCloseTo(origin, 2);
  expect(String(await table('Density matrix ρ as CSV'))).toMatch(/^j,k,re,im\n0,0,/);
  expect(String(await table('Readings as CSV')).match(/^[\d.e-]+,/gm)).toHaveLength(5000);
  const buffer = await table('Readings as .npz');
  expect(await violations(page)).toEqual([]);
  await explorer.closeDialog();
  await expect(explorer.button('Export')).toBeFocused();

  await explorer.pick({ name: 'readings.npz', mimeType: '', buffer });
  await explorer.reconstruct();
  await expect(explorer.button('Close data')).toBeVisible();
  expect(await explorer.number('W(0,0)')).toBeCloseTo(origin, 2);
});

test('a result opens without its readings, and Back leaves it', async ({ explorer, page }) => {
  await explorer.visit(SMALL);
  await explorer.pick(`${FIXTURES}/result-1.json`);
  await expect(explorer.button('Close result')).toBeVisible();
  const file = JSON.parse(await readFile(`${FIXTURES}/result-1.json`, 'utf8'));
  await expect(page.getByText(file.warnings[0])).toBeVisible();
  expect(await explorer.number('Fidelity')).toBeCloseTo(file.observables.fidelity.value, 1);
  expect(await violations(page)).toEqual([]);
  for (const [tab, title] of Object.entries({ 'Density matrix': 'Estimated ρ', Posterior: 'Chains' })) {
    await explorer.choice(tab).check();
    await expect(explorer.panel(title).locator('.drawing')).toBeVisible();
  }
  expect(await explorer.savedResult()).toEqual(file);

  for (let step = 0; step < 3; step++) await page.goBack();
  await expect(explorer.panel('True state')).toBeVisible();
  await explorer.pick(textFile('cut.json', JSON.stringify(file).slice(0, 900)));
  await expect(page.getByRole('alert')).toContainText('cut.json is cut off or damaged');
});

test('a simulated result can be simulated again', async ({ explorer }) => {
  await explorer.visit(`${SMALL}&seed=9`);
  const saved = await explorer.savedResult();
  await explorer.visit('n=100');
  await explorer.pick(textFile('saved.json', JSON.stringify(saved)));
  await explorer.button('Simulate it again').click();
  await expect(explorer.slider('efficiency')).toBeVisible();
  await explorer.settled();
  expect((await explorer.savedResult()).wigner).toEqual(saved.wigner);
});

test('draws that were automatic stay so in the command, and the result says how many they were', async ({
  explorer,
  page,
}) => {
  await explorer.visit('state=cat:q0=2,loss=0.1&eta=0.8&n=5000&seed=3&method=fock-series&grid=41');
  const saved = await explorer.savedResult();
  await explorer.button('Export').click();
  await expect(page.getByRole('region', { name: 'command line' })).toContainText('--draws auto');
  expect(saved.settings.draws).toBe(saved.draws.parity[0].length);
});

test('a pin can be removed while a saved result is open', async ({ explorer }) => {
  await explorer.visit(SMALL);
  await explorer.button('Pin').click();
  await explorer.pick(`${FIXTURES}/result-1.json`);
  await expect(explorer.button('Close result')).toBeVisible();
  await expect(explorer.panel('Pinned estimate')).toBeVisible();
  await explorer.button('Pin').click();
  await expect(explorer.panel('Pinned estimate')).toBeHidden();
  await expect(explorer.button('Close result')).toBeVisible();
});

test('a density matrix from a file is simulated, and lives on in the link', async ({ explorer, page }) => {
  await explorer.visit('n=5000&extent=1.5&grid=4');
  const button = explorer.button('Take the state from a density matrix file');
  await explorer.choose(button, textFile('<b>.txt', '1 0\n0 1'));
  await expect(page.getByRole('alert')).toHaveText('<b>.txt is no density matrix: its trace is 2, not 1.');
  await explorer.choose(button, `${FIXTURES}/rho.mat`);
  await expect(page.getByText('rho.mat')).toBeVisible();

  await explorer.visit(`${await explorer.hash()}&panel=report`);
  const truth = page.getByRole('row', { name: 'Mean photon' }).getByRole('cell').last();
  expect(parseFloat(await truth.innerText())).toBeCloseTo((0.8 * (1 + 3)) / 3 + 0.2 * 2, 1);
});

test('a mystery’s exports give nothing away', async ({ explorer, page }) => {
  await explorer.visit(`n=2000&grid=5&mystery=${seal('gkp:delta=0.5', 'salt')}`);
  const { settings, ...rest } = await explorer.savedResult();
  expect(Object.keys(settings).filter((key) => ['state', 'seed'].includes(key))).toEqual([]);
  expect(JSON.stringify([settings, rest])).not.toMatch(/gkp|fidelity/);
  await explorer.button('Export').click();
  await expect(page.getByRole('region', { name: 'Python' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'command line' })).toHaveCount(0);
});
