import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { simulate } from '../dist/index.js';
import { violations } from './axe.ts';
import { commandLine, expect, test, textFile } from './explorer.ts';

/** Rows of phase and quadrature, with nothing that states η or the units. */
function bareRows(spec: string, options = {}) {
  const { phase, quadrature } = simulate(spec, { n: 6000, eta: 0.8, ...options });
  return Array.from(phase, (angle, i) => `${angle},${quadrature[i]}`);
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

function expectSameNumbers(page, command) {
  const largestGap = Math.max(
    ...page.wigner.map((row, p) => Math.max(...row.map((w, q) => Math.abs(w - command.wigner[p][q])))),
  );
  expect(page.axis).toEqual(command.axis);
  expect(largestGap).toBeLessThan(1e-9);
  expect(page.observables.wignerOrigin.value).toBeCloseTo(command.observables.wignerOrigin.value, 9);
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
  expect(page.url()).not.toContain('photon');

  // The link keeps the calibration, and offers it when the file is opened again.
  const picture = await explorer.picture('Estimate');
  await page.reload();
  await expect(page.getByRole('alert')).toContainText('Open them again');
  await explorer.pick(path);
  await explorer.button('Reconstruct').click();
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
  const [picture, link] = [await explorer.picture('Estimate'), page.url()];
  const bad = [
    textFile('empty.csv', ''),
    textFile('<img src=x>.txt', 'Dear colleague,\nthe laser is broken.\n'),
    textFile('cut.npy', '\x93NUMPY'),
  ];
  for (const file of bad) {
    await explorer.pick(file);
    await expect(page.getByRole('alert')).toHaveCount(1);
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(file.name);
    await page.keyboard.press('Escape');
  }
  expect([await explorer.picture('Estimate'), page.url()]).toEqual([picture, link]);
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
  expect(explorer.link().data).toBeUndefined();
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
  await explorer.button('Reconstruct').click();
  await expect(dialog).toBeHidden();
  await explorer.settled();
  expect(await explorer.number('Mean photons')).toBeCloseTo(2, 0);

  await explorer.button('Layout, columns and vacuum').click();
  await dialog.getByRole('combobox', { name: 'Quadrature column' }).selectOption('right');
  await expect(dialog.getByRole('columnheader', { name: 'right quadrature' })).toBeVisible();
  await explorer.button('Reconstruct').click();
  await expect(dialog).toBeHidden();
  await explorer.settled();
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
  await explorer.button('Reconstruct').click();
  await expect(dialog).toBeHidden();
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
    await explorer.button('Reconstruct').click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await explorer.settled();
    expect(await explorer.number('Fidelity'), name).toBeGreaterThan(0.9);
  }
});

test.describe('measured data', () => {
  const folder = process.env.REAL_DATA_DIR;
  test.skip(!folder, 'REAL_DATA_DIR is not set.');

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
    await explorer.pick(
      readdirSync(join(folder!, 'konno-gkp')).map((name) => join(folder!, 'konno-gkp', name)),
    );
    await explorer.calibrate('1', '½');
    expect(await explorer.number('Mean photons')).toBeCloseTo(1.26, 1);
    expect(await explorer.number('Purity')).toBeCloseTo(0.4, 1);
  });

  test('the two simulated sets open from their folders', async ({ explorer, page }) => {
    const filesOf = (set: string) => readdirSync(join(folder!, set)).map((name) => join(folder!, set, name));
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
    await page.keyboard.press('Escape');
  }
});
