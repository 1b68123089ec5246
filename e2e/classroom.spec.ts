import jsQR from 'jsqr';
import { violations } from './axe.ts';
import { expect, type Explorer, test } from './explorer.ts';

async function shared(explorer: Explorer, part: string, label: string) {
  await explorer.button('Share').click();
  await explorer.choice(part).check();
  return explorer.page.getByRole('region', { name: label, exact: true }).locator('pre').innerText();
}

test('the QR code reads back as the link', async ({ explorer, page }) => {
  await explorer.visit('state=kitten&n=5000&grid=64');
  const link = await shared(explorer, 'Link and QR code', 'Link');
  await expect(page).toHaveURL(link);
  const side = 400;
  const pixels = await page.locator('.qr svg').evaluate(async (svg, side) => {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    await image.decode();
    const context = new OffscreenCanvas(side, side).getContext('2d')!;
    context.drawImage(image, 0, 0, side, side);
    return context.getImageData(0, 0, side, side).data;
  }, side);
  expect(jsQR(pixels, side, side)?.data).toBe(link);
  expect(await violations(page)).toEqual([]);

  await page.getByRole('button', { name: 'Enlarge' }).click();
  await expect(page.locator('.qr-enlarged')).toBeVisible();
});

test('a mystery gives nothing away until the guess is handed in', async ({ explorer, page }) => {
  await explorer.visit('state=coherent:q=1.2345,p=0&n=20000&eta=0.8&extent=7.5&bandwidth=0.31');
  const link = await shared(explorer, 'Mystery state', 'Mystery link');
  const clues = /coherent:|1\.2345|7\.5|0\.31/;
  expect(link).not.toMatch(clues);

  await explorer.visit(`${new URL(link).hash.slice(1)}&grid=64`);
  await expect(page.getByRole('heading', { name: 'Which state is this?' })).toBeVisible();
  await expect(explorer.choice('Studies')).toBeHidden();
  await expect(explorer.choice('Oracle')).toBeDisabled();
  await expect(page.locator('.thumbnails :checked')).toHaveCount(0);
  await expect(page.locator('main')).not.toContainText(/true state|sup error|fidelity/i);
  expect(await violations(page)).toEqual([]);

  await explorer.type('Readings', '50000');
  await explorer.choice('Maximum likelihood').check();
  await expect.poll(() => explorer.number('Mean photons')).toBeCloseTo(1.2345 ** 2 / 2, 1);
  await explorer.settled();
  const result = await explorer.savedResult();
  expect(Object.keys(result.settings)).not.toContain('state');
  expect(Object.keys(result.observables)).not.toContain('fidelity');
  expect((await explorer.hash()) + (await page.content())).not.toMatch(/coherent:|q=1\.2345/);

  await page.getByRole('complementary').getByRole('radio', { name: 'Vacuum' }).check();
  await explorer.button('Hand in my guess').click();
  const banner = page.getByRole('region', { name: 'Mystery state' });
  await expect(banner).toContainText('coherent:q=1.2345');
  // |⟨0|α⟩|² = exp(−q²/2)
  await expect(banner.locator('strong')).toHaveText(Math.exp(-(1.2345 ** 2) / 2).toFixed(3));
  await expect(explorer.panel('True state')).toBeVisible();
  expect(await violations(page)).toEqual([]);

  await explorer.visit(`mystery=${(await explorer.link()).mystery.slice(0, 11)}`);
  await expect(page.getByRole('alert')).toContainText('damaged or cut short');
});

test('a pinned result stays while the settings move, and the link keeps it', async ({ explorer, page }) => {
  await explorer.visit('state=fock:n=1&n=20000&grid=64');
  const error = await explorer.number('Sup error');
  await explorer.button('Pin').click();
  await expect(explorer.panel('Pinned estimate').locator('canvas')).toBeVisible();
  await explorer.type('efficiency', '0.6');
  const pinned = page.locator('.pinned-numbers');
  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await expect(pinned).toContainText('0.9 → 0.6');
    await expect(pinned.locator('dd').first()).toHaveText(new RegExp(`^${error}0*$`));
    await expect(page.locator('.numbers dd').first()).not.toHaveText(new RegExp(`^${error}0*$`));
  }
  expect(await violations(page)).toEqual([]);
  await explorer.button('Pin').click();
  await expect(pinned).toBeHidden();
});

test('an embed shows the chosen panels, with controls hidden or locked', async ({ explorer, page }) => {
  await explorer.visit('n=20000&grid=64&bandwidth=0.25');
  await shared(explorer, 'Embed', 'HTML for a course page');
  await page.getByRole('checkbox', { name: 'True state' }).uncheck();
  await page.getByRole('checkbox', { name: 'Lower panels' }).check();
  await page
    .getByRole('radiogroup', { name: /Bandwidth.*in the embed/ })
    .getByLabel('Locked')
    .check();
  expect(await violations(page)).toEqual([]);
  const html = await page.locator('dialog pre').innerText();

  const body = `<link rel="icon" href="data:,">${html}`;
  await page.route('**/course.html', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('./course.html');
  const frame = page.frameLocator('iframe');
  await expect(frame.locator('.maps h2')).toHaveText(['Estimate', 'Error']);
  await expect(frame.getByRole('button', { name: 'Open data' })).toBeHidden();
  await expect(frame.getByRole('slider', { name: 'Size' })).toBeHidden();
  const bandwidth = frame.getByRole('slider', { name: 'bandwidth' });
  await expect(bandwidth).toBeDisabled();

  const entries = await page.evaluate(() => history.length);
  const error = await frame.locator('.numbers dd').first().innerText();
  await frame.locator('.panel', { hasText: 'against' }).locator('.overlay').click();
  await frame.getByRole('slider', { name: 'efficiency' }).press('Home');
  await expect(frame.locator('.numbers dd').first()).not.toHaveText(error);
  await expect(bandwidth).toHaveAttribute('aria-valuetext', '0.25');
  expect(await page.evaluate(() => history.length)).toBe(entries);

  await explorer.visit('embed=true&n=2000&grid=64&locked=method&panel=matrix');
  await expect(explorer.panel('Estimated ρ')).toContainText('no density matrix');
  await expect(explorer.button('Use maximum likelihood')).toHaveCount(0);

  await explorer.visit('embed=true&n=2000&grid=64&locked=eta&panels=estimate,numbers');
  await expect(page.getByRole('link', { name: 'Open in Wignerscope' })).not.toHaveAttribute('href', /embed/);
  expect(await violations(page)).toEqual([]);
});
