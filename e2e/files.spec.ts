import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { simulate } from '../dist/index.js';
import { violations } from './axe.ts';
import { commandLine, expect, test, textFile } from './explorer.ts';
import { expectSameNumbers } from './same-numbers.ts';

/** Rows of phase and quadrature, with nothing that states η or the units. */
function bareRows(spec: string, options = {}) {
  const { phase, quadrature } = simulate(spec, { n: 6000, eta: 0.8, ...options });
  return Array.from(phase, (angle, i) => `${angle},${quadrature[i]}`);
}

test('asks for η and the units, guesses neither, and agrees with the command line', async ({
  explorer,
  page,
}, info) => {
  const path = info.outputPath('photon.csv');
  writeFileSync(path, [...bareRows('fock:n=1'), '100000000,0.3'].join('\n'));
  await explorer.visit('n=1000');
  await explorer.pick(path);
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('6,000 readings');
  await expect(dialog.getByRole('radio', { name: 'Vacuum variance', checked: true })).toHaveCount(0);
  await explorer.button('Reconstruct').click();
  await expect(dialog.getByRole('alert')).toContainText('Give the efficiency');
  await dialog.getByRole('textbox', { name: 'efficiency' }).fill('0.8');
  await explorer.button('Reconstruct').click();
  await expect(dialog.getByRole('alert')).toContainText('units');
  await expect(dialog.getByRole('radio', { name: 'Vacuum variance ½' })).toHaveAccessibleName(
    /(0\.9\d|1\.0\d) photons/,
  );
  await explorer.calibrate('0.8', '½');

  await expect(explorer.panel('Uncertainty').locator('canvas')).toBeVisible();
  const printed = commandLine(
    'reconstruct',
    path,
    '--method',
    'kernel',
    '--eta',
    '0.8',
    '--vacuum-variance',
    '0.5',
  );
  expectSameNumbers(await explorer.savedResult(), JSON.parse(printed));

  await explorer.panel('Target state').getByRole('radio', { name: 'Fock' }).click();
  await expect.poll(() => explorer.number('Fidelity')).toBeGreaterThan(0.7);
  await explorer.settled();
  expect(await explorer.hash()).not.toContain('photon');

  // The link keeps the calibration, and offers it when the file is opened again.
  const picture = await explorer.picture('Estimate');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Open them again');
  await explorer.pick(path);
  await explorer.reconstruct();
  await expect(explorer.panel('Target state').locator('.drawing')).toBeVisible();
  expect(await explorer.picture('Estimate')).toBe(picture);
});

test('takes several dropped files, asks for their phases, and can be undone', async ({ explorer, page }) => {
  const rows = bareRows('coherent:q=0,p=2', { phaseCount: 6 }).map((row) => row.split(',').map(Number));
  const files = [0, 1, 2, 3, 4, 5].map((k) => [
    `run${k + 1}.txt`,
    rows.flatMap(([phase, reading]) => (Math.round((6 * phase) / Math.PI) === k ? [reading] : [])).join('\n'),
  ]);
  await explorer.visit('n=1000');
  const dataTransfer = await page.evaluateHandle((named) => {
    const transfer = new DataTransfer();
    for (const [name, text] of named) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
  await explorer.type('Phases', '0:150');
  await explorer.calibrate('0.8', '½');
  await expect(page.getByText('run1.txt and 5 more')).toBeVisible();
  await explorer.choice('Maximum likelihood').check();
  await explorer.settled();
  expect(await explorer.number('Mean photons')).toBeCloseTo(2, 0);

  await page.goBack();
  await page.goBack();
  await expect(explorer.panel('True state')).toBeVisible();
  await page.goForward();
  await expect(page.getByText('run1.txt and 5 more')).toBeVisible();
});

test('other readings need not inherit a link’s calibration', async ({ explorer, page }) => {
  await explorer.visit('data=files&n=1000&eta=0.6&vacuum-variance=0.25&phase-unit=deg');
  await explorer.pick(textFile('other.csv', bareRows('vacuum').join('\n')));
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('radio', { name: 'Degrees' })).toBeChecked();
  await explorer.button('Start afresh').click();
  await expect(dialog.getByRole('radio', { name: 'Radians' })).toBeChecked();
  await expect(dialog.getByRole('textbox', { name: 'efficiency' })).toHaveValue('');
});

test('a bad file gets one message, as text, and what was on screen stays', async ({ explorer, page }) => {
  await explorer.visit('n=1000');
  const [picture, link] = [await explorer.picture('Estimate'), await explorer.hash()];
  const bad = [
    textFile('empty.csv', ''),
    textFile('<img src=x>.txt', 'Dear colleague,\nthe laser is broken.\n'),
    textFile('cut.npy', '\x93NUMPY'),
  ];
  for (const file of bad) {
    await explorer.pick(file);
    await expect(page.getByRole('alert')).toHaveCount(1);
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(file.name);
    await explorer.closeDialog();
  }
  expect([await explorer.picture('Estimate'), await explorer.hash()]).toEqual([picture, link]);
});

test('refuses units in which the light is quieter than the vacuum', async ({ explorer, page }) => {
  await explorer.visit('n=1000');
  await explorer.pick(textFile('vacuum.csv', bareRows('vacuum').join('\n')));
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('radio', { name: 'Vacuum variance 1 ' })).toBeDisabled();
  await dialog.getByRole('textbox', { name: 'efficiency' }).fill('1');
  await dialog.getByRole('textbox', { name: 'Another vacuum variance' }).pressSequentially('1.5');
  await explorer.button('Reconstruct').click();
  await expect(dialog.getByRole('alert')).toContainText('vacuum');
  expect((await explorer.link()).data).toBeUndefined();
});

test('a folder of channels and a vacuum is sorted out in the dialog, and can be edited afterwards', async ({
  explorer,
  page,
}, info) => {
  const folder = info.outputPath('night');
  mkdirSync(folder);
  const volts = (rows: string[], gain: number) =>
    rows.map((row) => row.split(',').map(Number)).map(([phase, y]) => `${phase},${gain * y},${-gain * y}`);
  const header = 'phase,<b>left</b>,right';
  writeFileSync(join(folder, 'ch1.csv'), [header, ...volts(bareRows('coherent:q=2'), 0.01)].join('\n'));
  writeFileSync(join(folder, 'ch2.csv'), [header, '0,1,2'].join('\n'));
  writeFileSync(
    join(folder, 'vacuum.csv'),
    [header, ...volts(bareRows('vacuum', { seed: 2 }), 0.01)].join('\n'),
  );
  await explorer.visit('n=1000');
  await explorer.button('Open data').click();
  await explorer.choose(explorer.button('Choose a folder'), folder);

  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert')).toContainText('If it is the vacuum');
  await dialog.getByRole('combobox', { name: 'Vacuum recording' }).selectOption('vacuum');
  await expect(dialog.getByRole('alert')).toContainText('different experiments or channels');
  await dialog.getByRole('checkbox', { name: 'ch2' }).click();
  await expect(dialog.getByRole('alert')).toContainText('not clear which');
  await dialog.getByRole('combobox', { name: 'Quadrature column' }).selectOption('<b>left</b>');
  await expect(dialog.getByRole('columnheader', { name: '<b>left</b> quadrature' })).toBeVisible();
  await expect(dialog.getByRole('img', { name: 'Readings against phase' })).toBeVisible();
  expect(await violations(page)).toEqual([]);
  await dialog.getByRole('textbox', { name: 'efficiency' }).fill('0.8');
  await expect(dialog.getByRole('combobox', { name: 'Method' })).toHaveValue('fock-series');
  await dialog.getByRole('combobox', { name: 'Method' }).selectOption('kernel');
  await explorer.reconstruct();
  expect(await explorer.number('Mean photons')).toBeCloseTo(2, 0);

  await explorer.button('Layout, columns and vacuum').click();
  await dialog.getByRole('combobox', { name: 'Quadrature column' }).selectOption('right');
  await expect(dialog.getByRole('columnheader', { name: 'right quadrature' })).toBeVisible();
  await explorer.reconstruct();
  const options = '--method kernel --eta 0.8 --only ch1 --vacuum-from vacuum --quadrature-column right';
  expectSameNumbers(
    await explorer.savedResult(),
    JSON.parse(commandLine('reconstruct', folder, ...options.split(' '))),
  );
});

test('a pasted table opens, and a grave fault stops it until it is accepted', async ({ explorer, page }) => {
  await explorer.visit('n=1000');
  await explorer.button('Open data').click();
  await expect(page.getByText('Or try simulated files')).toBeVisible();
  const repeated = bareRows('vacuum', { n: 2000 }).flatMap((row) => Array(6).fill(row.replace(',', '\t')));
  await page.getByRole('dialog').evaluate((dialog, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    dialog.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, repeated.join('\n'));
  await expect(page.getByRole('dialog')).toContainText(
    /Must be mended or accepted. Correlated readings.*12,000 readings/,
  );
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'efficiency' }).fill('0.8');
  await dialog.getByRole('radio', { name: 'Vacuum variance ½' }).check();
  await dialog.getByRole('combobox', { name: 'Method' }).selectOption('kernel');
  await explorer.button('Reconstruct').click();
  await expect(dialog.getByRole('alert')).toContainText('turn on “Accept faults”');
  await expect(dialog.getByLabel('Accept faults')).toBeInViewport();
  await dialog.getByLabel('Accept faults').check();
  await explorer.reconstruct();
  await expect(page.getByText('Correlated readings').first()).toBeVisible();
});

test('each example gives the state that it was made from', async ({ explorer, page }) => {
  await explorer.visit('n=1000');
  for (const name of ['A cat state', 'A kitten', 'Squeezed light', 'A single photon']) {
    await explorer.button('Open data').click();
    await page.getByRole('dialog').getByRole('button', { name }).click();
    await expect(explorer.button('Reconstruct')).toBeEnabled();
    await expect(page.locator('dialog .warning')).toHaveCount(0);
    await page.getByRole('dialog').getByRole('combobox', { name: 'Method' }).selectOption('kernel');
    await explorer.reconstruct();
    expect(await explorer.number('Fidelity'), name).toBeGreaterThan(0.9);
  }
});

test('a gzip file of several members, or padded, is read whole, and a bad one is named', async ({
  explorer,
  page,
}) => {
  const rows = bareRows('fock:n=1', { n: 30_000 });
  const [first, second] = [rows.slice(0, 20_000), rows.slice(20_000)].map((part) =>
    gzipSync(`${part.join('\n')}\n`),
  );
  const zeros = Buffer.alloc(512);
  const wrong = first.map((byte, at) => byte ^ Number(at === first.length - 8));
  const damaged = 'is cut off or damaged';
  const files: Record<string, [Uint8Array[], string]> = {
    plain: [[first], '20,000 readings'],
    joined: [[first, second], '30,000 readings'],
    padded: [[second, zeros], '10,000 readings'],
    spaced: [[first, zeros, first, gzipSync(''), zeros], '40,000 readings'],
    cut: [[first, second.subarray(0, -3)], damaged],
    wrong: [[wrong, second], damaged],
    followed: [[first, Buffer.from('more')], damaged],
    bomb: [Array(51).fill(gzipSync(Buffer.alloc(1e7))), 'unpacks to more than the limit'],
  };
  await explorer.visit('n=1000');
  for (const [name, [parts, text]] of Object.entries(files)) {
    await explorer.pick({ name: `${name}.csv.gz`, mimeType: '', buffer: Buffer.concat(parts) });
    await expect(page.getByRole('dialog'), name).toContainText(text);
    await explorer.closeDialog();
  }
});
