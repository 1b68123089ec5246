import type { Locator } from '@playwright/test';
import { violations } from './axe.ts';
import { expect, PHONE, photonFile, test } from './explorer.ts';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ explorer, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await explorer.visit('n=2000&grid=64&eta=7');
    for (const summary of await page.locator('summary').all()) await summary.click();
    expect(await violations(page)).toEqual([]);

    await explorer.visit('state=fock:n=1&n=2000&grid=64&method=mixture&rank=1&draws=100');
    for (const [tab, title] of Object.entries({
      Posterior: 'Convergence',
      'Photons and report': 'Photon numbers',
      'Density matrix': 'Estimated ρ',
      'Cut and fit': 'Residuals',
      Compare: 'Pattern functions',
    })) {
      await explorer.choice(tab).check();
      await expect(explorer.panel(title)).toBeVisible();
      await explorer.settled();
      expect(await violations(page), tab).toEqual([]);
    }

    await explorer.visit('n=2000&grid=64');
    await explorer.pick(photonFile());
    await expect(explorer.button('Reconstruct')).toBeEnabled();
    expect(await violations(page)).toEqual([]);
    await explorer.calibrate('0.8', '½');
    expect(await violations(page)).toEqual([]);
  });
}

test('at 1280×720 the maps and the three main sliders are in view', async ({ explorer, page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await explorer.visit();
  for (const map of await page.locator('.maps .panel').all()) await expect(map).toBeInViewport({ ratio: 1 });
  for (const name of ['efficiency', 'Readings', 'bandwidth'])
    await expect(explorer.slider(name)).toBeInViewport({ ratio: 1 });
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the estimate stays in view while any slider moves', async ({ explorer }) => {
    await explorer.visit('n=20000');
    const estimate = explorer.panel('Estimate').locator('canvas');
    for (const name of ['Size', 'efficiency', 'bandwidth']) {
      const picture = await explorer.picture('Estimate');
      await explorer.slider(name).evaluate((slider) => slider.scrollIntoView({ block: 'center' }));
      await explorer.slider(name).tap();
      await expect.poll(() => explorer.picture('Estimate')).not.toBe(picture);
      await explorer.settled();
      await expect(estimate).toBeInViewport({ ratio: 1 });
    }
  });

  test('a finger that scrolls the page changes nothing, and one that drags does', async ({
    explorer,
    page,
  }) => {
    await explorer.visit('n=20000&grid=64');
    const input = await page.context().newCDPSession(page);
    const swipe = async (element: Locator, across: number, down: number) => {
      await element.evaluate((touched) => touched.scrollIntoView({ block: 'center' }));
      const { x, y, width, height } = (await element.boundingBox())!;
      for (let step = 0; step <= 8; step++) {
        const touchPoints = [
          { x: x + 0.3 * width + (across * step) / 8, y: y + height / 2 + (down * step) / 8 },
        ];
        await input.send('Input.dispatchTouchEvent', {
          type: step ? 'touchMove' : 'touchStart',
          touchPoints,
        });
      }
      await explorer.handled('touchend', () =>
        input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] }),
      );
      // A quick swipe leaves the page gliding, and this waits for the element to come to rest.
      await element.scrollIntoViewIfNeeded();
      await explorer.settled();
    };
    for (const [key, element] of Object.entries({
      eta: explorer.slider('efficiency'),
      bandwidth: explorer.panel('against').locator('.overlay'),
    })) {
      const before = await explorer.link();
      await swipe(element, 4, 80);
      expect(await explorer.link()).toEqual(before);
      await swipe(element, 80, 4);
      expect((await explorer.link())[key]).not.toBe(before[key]);
    }
  });

  test('no view is wider than the screen, and axe finds nothing', async ({ explorer, page }) => {
    for (const [link, title] of Object.entries({
      'panel=measurement': 'Marginal',
      'panel=report': 'Photon numbers',
      'panel=matrix': 'Estimated ρ',
      'panel=checks': 'Residuals',
      'view=compare': 'Cut through W',
    })) {
      await explorer.visit(`method=maxlik&bootstrap=0&n=2000&grid=64&${link}`);
      await expect(explorer.panel(title)).toBeVisible();
      expect(await explorer.pageWidth(), link).toBe(390);
      expect(await violations(page), link).toEqual([]);
    }
  });
});
