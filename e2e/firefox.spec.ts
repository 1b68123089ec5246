import { expect, photonFile, test } from './explorer.ts';
import { firefoxPath } from './firefox.ts';

test.skip(!firefoxPath, 'There is no firefox-esr here, and FIREFOX_PATH names no other Firefox.');

test('the main path, in Firefox (skipped without firefox-esr or FIREFOX_PATH)', async ({
  explorer,
  page,
}) => {
  await explorer.visit('state=fock:n=1&n=20000&grid=65&bandwidth=0.2');
  const exact = -1 / Math.PI;
  expect(await explorer.number('W(0,0)')).toBeCloseTo(exact, 1);

  const picture = await explorer.picture('Estimate');
  await explorer.drag(explorer.slider('bandwidth'), 0.5, 0.9);
  expect(await explorer.picture('Estimate')).not.toBe(picture);
  expect(Number((await explorer.link()).bandwidth)).toBeGreaterThan(0.5);
  await page.evaluate(() => history.back());
  await expect.poll(() => explorer.picture('Estimate')).toBe(picture);

  // Its error bars come from the pool's threads.
  await explorer.choice('Maximum likelihood').check();
  await expect(page.locator('.numbers')).toContainText('Negative volume');
  await explorer.settled();
  expect(await explorer.number('Fidelity')).toBeGreaterThan(0.95);

  // A surface, or with no WebGL the reason why not, beside maps that still work.
  await explorer.visit('state=fock:n=1&n=2000&grid=65&display=surface');
  await expect(page.getByText('3-D needs WebGL').or(page.locator('.relief canvas')).first()).toBeVisible();
  await expect(explorer.panel('Estimate').locator('canvas')).toBeVisible();

  await explorer.visit('n=2000&grid=65');
  await explorer.pick(photonFile(20_000));
  await explorer.calibrate('0.8', '½');
  expect(await explorer.number('W(0,0)')).toBeCloseTo(exact, 1);

  await explorer.choice('Watch').check();
  await expect(explorer.panel('20,000 of 20,000 readings')).toBeVisible();
  await explorer.playFor(1200);
  await expect(explorer.panel(/^\d\d? of 20,000 readings/)).toBeVisible();
  await page.clock.resume();

  await explorer.choice('Lessons').check();
  await expect(page.getByRole('main')).toContainText('Glossary');
});
