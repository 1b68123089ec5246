import type { Page } from '@playwright/test';
import { violations } from './axe.ts';
import { expect, test } from './explorer.ts';

const PHOTON = 'state=fock:n=1&n=2000&grid=64';

/** Keeps back the scripts that match, so that a run cannot get past them until the returned function is called. */
async function holdBack(page: Page, scripts: RegExp) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.context().route(scripts, (route) => released.then(() => route.continue()));
  return release;
}

for (const [view, link] of Object.entries({
  Explore: 'method=mixture&rank=1&draws=50',
  Watch: 'view=watch',
  Papers: 'view=papers&figure=nb4',
})) {
  test(`${view}, stopped before its first picture, says so and offers to run again`, async ({
    explorer,
    page,
  }) => {
    const release = await holdBack(page, /session\.worker/);
    await page.goto(`./#${PHOTON}&${link}`);
    await explorer.button('Stop').click();
    await expect(page.getByRole('status')).toContainText('Stopped before the first picture');
    await expect(page.locator('.panel')).toHaveCount(0);
    await expect(explorer.button('Run again')).toBeFocused();
    expect(await violations(page)).toEqual([]);
    await page.keyboard.press('Enter');
    await expect(explorer.button('Stop')).toBeFocused();
    release();
    await expect(page.locator('.panel .drawing').first()).toBeVisible();
  });
}

test('a posterior stopped before its draws is called a preview, and promises nothing', async ({
  explorer,
  page,
}) => {
  const release = await holdBack(page, /pool\.worker/);
  await page.goto(`./#${PHOTON}&method=mixture&map=uncertainty`);
  await expect(explorer.panel('Chains')).toContainText('warming up');
  await explorer.button('Stop').click();
  release();
  await expect(page.getByText('Stopped early. This is a preview')).toBeVisible();
  for (const title of ['Chains', 'Uncertainty'])
    await expect(explorer.panel(title)).toContainText('The run stopped');
});

for (const view of ['explore', 'compare&methods=mixture']) {
  test(`the focus passes between Stop and Run again in ${view}`, async ({ explorer, page }) => {
    const release = await holdBack(page, /pool\.worker/);
    await page.goto(`./#${PHOTON}&method=mixture&view=${view}`);
    await expect(explorer.button('Pause')).toBeVisible();
    await explorer.button('Stop').press('Enter');
    await expect(explorer.button('Run again')).toBeFocused();
    await page.keyboard.press('Enter');
    await expect(explorer.button('Stop')).toBeFocused();
    release();
  });
}
