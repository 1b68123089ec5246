import type { Page } from '@playwright/test';
import { violations } from './axe.ts';
import { expect, PHONE, test } from './explorer.ts';

const fact = async (page: Page, label: string) =>
  (await page.locator('.facts > div', { hasText: label }).locator('dd').innerText()).replace('−', '-');

const CAT = { state: 'cat:q0=3', eta: '0.9', n: '500000', bandwidth: 'lepski', repeats: '20' };
const POSTERIOR = { eta: '0.95', n: '2000', method: 'mixture', rank: '1' };

/** Each card, the settings that it must apply, how many plots it has, and a number beside it with its range. */
const cards = [
  ['A cat from 2,000 readings', { ...POSTERIOR, state: 'cat:q0=5.013257' }, 4, ['Fidelity', 0.8, 1]],
  ['The cat’s marginals', { ...POSTERIOR, state: 'cat:q0=5.013257' }, 3],
  ['Two photons from 2,000 readings', { ...POSTERIOR, state: 'fock:n=2' }, 4, ['Fidelity', 0.97, 1]],
  ['The marginals of two photons', { ...POSTERIOR, state: 'fock:n=2' }, 3],
  ['A density matrix', { state: 'coherent:q=3' }, 3, ['photon number', 4.49, 4.51]],
  ['The apparatus', {}, 2],
  ['One photon and the vacuum', { state: 'fock:n=1' }, 4, ['One photon', -0.319, -0.317]],
  [
    'One photon, by the kernel estimator',
    { ...CAT, state: 'fock:n=1', n: '100000' },
    6,
    ['Lowest', 0.03, 0.05],
  ],
  ['A cat, by the kernel estimator', CAT, 6, ['Lowest', 0.09, 0.12]],
  ['Lepski’s functional', CAT, 3, ['Chosen', 6.9, 7.1]],
] as const;

test('every figure opens at its paper’s settings, and axe finds nothing', async ({ explorer, page }) => {
  test.slow();
  await explorer.visit('view=papers');
  await expect(page.locator('.gallery li')).toHaveCount(cards.length);
  expect(await violations(page)).toEqual([]);
  for (const [i, [title, settings, plots, number]] of cards.entries()) {
    await page.emulateMedia({ colorScheme: i % 2 ? 'light' : 'dark' });
    await explorer.button(title).press('Enter');
    await expect(page.getByRole('heading', { name: title, exact: true })).toBeVisible();
    await explorer.settled();
    await explorer.expectLink(settings, title);
    await expect(page.locator('.plate .drawing, .plate .relief:has(canvas)')).toHaveCount(plots);
    await expect(explorer.button('At the paper’s settings')).toBeVisible();
    if (number) {
      const value = Number(await fact(page, number[0]));
      expect(value, title).toBeGreaterThan(number[1]);
      expect(value, title).toBeLessThan(number[2]);
    }
    if (title.includes('marginals')) await expect(page.locator('.drawing .mark.band')).toHaveCount(3);
    expect(await violations(page), title).toEqual([]);
    await explorer.button('All figures').press('Enter');
    await expect(page.locator('.papers')).toBeFocused();
  }
});

test('a figure follows the sidebar, and its paper’s settings can be restored', async ({ explorer, page }) => {
  await explorer.visit('view=papers&figure=lepski&state=fock:n=1&n=5000&grid=48&repeats=2&bandwidth=lepski');
  const [chosen, picture] = [await fact(page, 'Chosen'), await explorer.picture('Estimate')];
  await explorer.type('Readings n', '100000');
  await expect.poll(() => fact(page, 'Chosen')).not.toBe(chosen);
  await explorer.settled();
  expect(await explorer.picture('Estimate')).not.toBe(picture);
  // The functional is of the data set whose estimate is shown.
  const bandwidth = await page.getByRole('textbox', { name: 'Bandwidth h' }).inputValue();
  expect(1 / Number(bandwidth)).toBeCloseTo(Number(await fact(page, 'Chosen')), 1);

  await explorer.button('Restore the paper’s settings').click();
  await explorer.expectLink(CAT);
  await page.goBack();
  await explorer.expectLink({ n: '100000', repeats: '2' });
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the gallery, a figure and a study fit the screen and answer to taps', async ({ explorer, page }) => {
    const fits = async () => {
      await explorer.settled();
      expect(await explorer.pageWidth()).toBe(390);
      expect(await violations(page)).toEqual([]);
    };
    await page.emulateMedia({ colorScheme: 'dark' });
    await explorer.visit('view=papers');
    await fits();
    await explorer.button('The apparatus').tap();
    await expect(page.getByRole('img', { name: 'A homodyne detector' })).toBeInViewport();
    await fits();
    await explorer.visit('view=studies&state=fock:n=1&n=2000&grid=32&repeats=2&methods=kernel');
    await explorer.choice('Efficiency η').tap();
    await expect(page.locator('.study-answer')).toContainText('At η = 0.4');
    await fits();
  });
});
