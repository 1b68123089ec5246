import { expect, test } from './explorer.ts';

test('a copied link spells out every setting and gives the same picture', async ({ explorer, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await explorer.visit();
  await explorer.choice('Kitten').check();
  await explorer.drag(explorer.slider('efficiency'), 0.8, 0.7);
  await explorer.choice('Levels').check();
  const link = await explorer.copied(explorer.button('Copy link'));
  expect(link).toMatch(
    /#v=1&state=kitten:db=4&eta=0\.7\d*&n=500000&seed=1&.*method=kernel&bandwidth=auto&.*assumed-eta=detector/,
  );
  const picture = await explorer.picture('Estimate');
  await explorer.visit(link.split('#')[1]);
  expect(await explorer.picture('Estimate')).toBe(picture);
});

test('Back and Forward undo and redo a gesture at a time', async ({ explorer, page }) => {
  await explorer.visit('n=20000');
  const pictures = [await explorer.picture('Estimate')];
  await explorer.drag(explorer.slider('efficiency'), 0.85, 0.6);
  pictures.push(await explorer.picture('Estimate'));
  await explorer.slider('bandwidth').focus();
  for (let repeat = 0; repeat < 8; repeat++) await page.keyboard.down('ArrowRight');
  await explorer.handled('keyup', () => page.keyboard.up('ArrowRight'));
  await explorer.settled();
  pictures.push(await explorer.picture('Estimate'));
  expect(new Set(pictures).size).toBe(3);

  for (const [move, step] of [
    ['goBack', 1],
    ['goBack', 0],
    ['goForward', 1],
    ['goForward', 2],
  ] as const) {
    await page[move]();
    await expect.poll(() => explorer.picture('Estimate')).toBe(pictures[step]);
  }
});

test('a bad link is named, as text, and the rest of it applies', async ({ explorer, page }) => {
  await explorer.visit('v=1&state=fock:n=2&eta=7&n=1e+4&<img>=1&zoom=a');
  const notice = page.getByRole('alert');
  await expect(notice).toContainText('eta must be a number from 0.1 to 1, not "7"');
  await expect(notice).toContainText('"<img>"');
  await expect(notice).toContainText('zoom');
  await explorer.expectLink({ state: 'fock:n=2', eta: '0.9', n: '10000' });
  await explorer.button('Dismiss').click();
  await expect(notice).toHaveCount(0);
});

test('a link to a state of zero norm still opens on a picture', async ({ explorer, page }) => {
  await explorer.visit('state=superposition:c0=0&n=3000');
  await expect(page.getByRole('alert')).toContainText('norm');
  await expect(explorer.panel('Estimate').locator('canvas')).toBeVisible();
  await explorer.expectLink({ n: '3000' });
});

test('leaving out one value of a link leaves the others as they were', async ({ explorer }) => {
  await explorer.visit('state=superposition:c0=0&n=3000&grid=32&draft=my%20talk');
  await expect(explorer.panel('Estimate').locator('canvas')).toBeVisible();
  expect(await explorer.hash()).toContain('draft=my%20talk');
});

test('a refused value is explained beside its control, and the last good picture stays', async ({
  explorer,
  page,
}) => {
  await explorer.visit('eta=0.2&n=1000');
  const picture = await explorer.picture('Estimate');
  await explorer.type('Readings', '1e9');
  await expect(page.locator('.control', { hasText: 'Readings' }).getByRole('alert')).toContainText(
    'from 1 to 10000000',
  );
  await page.keyboard.press('Escape');

  await explorer.type('Bandwidth', '0.03');
  await expect(page.getByRole('alert')).toHaveCount(1);
  await expect(page.locator('.control', { hasText: 'Bandwidth' }).getByRole('alert')).toContainText(
    'must be at least',
  );
  await expect(page.locator('.upper')).toHaveClass(/outdated/);
  expect(await explorer.picture('Estimate')).toBe(picture);
  await page.goBack();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.locator('.upper')).not.toHaveClass(/outdated/);
});

test('a crashed worker is reported, and the next request starts another', async ({ explorer, page }) => {
  await explorer.visit('n=2000');
  const picture = await explorer.picture('Estimate');
  await page.workers()[0].evaluate(() => {
    // Stands for a crash in the middle of a job. The thumbnails and lower panels may still be on their way, and arrive.
    const post = self.postMessage.bind(self);
    self.postMessage = (answer, transfer) =>
      answer.value?.value?.wigner ? reportError(new Error('Out of memory')) : post(answer, transfer);
  });
  await explorer.button('New sample').click();
  await expect(page.getByRole('alert')).toContainText('The computation failed');
  expect(await explorer.picture('Estimate')).toBe(picture);
  await explorer.button('Run again').click();
  await expect.poll(() => explorer.picture('Estimate')).not.toBe(picture);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a crashed thread of the pool is reported, and replaced', async ({ explorer, page }) => {
  await explorer.visit('state=fock&n=2000&grid=65&method=maxlik');
  for (const thread of page.workers().filter((worker) => worker.url().includes('pool.')))
    await thread.evaluate(() => {
      MessagePort.prototype.postMessage = () => reportError(new Error('Out of memory'));
    });
  await explorer.button('New sample').click();
  await expect(page.getByRole('alert')).toContainText('A worker stopped');
  await explorer.button('Run again').click();
  await explorer.settled();
  await expect(page.getByRole('alert')).toHaveCount(0);
});
