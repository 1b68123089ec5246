import { violations } from './axe.ts';
import { expect, PHONE, photonFile, test } from './explorer.ts';

const SMALL = 'view=watch&n=3000&grid=64';
const SCENES = ['Readings', 'Shadows', 'Back-projection', 'Fourier view'];

test('readings arrive while it plays, and the link keeps the moment at which it is paused', async ({
  explorer,
  page,
}) => {
  await explorer.visit(SMALL);
  const whole = await explorer.picture('Estimate');
  const steps = await page.evaluate(() => history.length);
  await explorer.playFor(1200);
  await expect(explorer.panel(/^[3-9] of 3,000 readings/)).toBeVisible();
  await explorer.button('Pause').press('Enter');
  await page.clock.resume();
  await explorer.settled();
  const { arrived } = await explorer.link();
  await expect(explorer.panel(`${arrived} of 3,000 readings`)).toBeVisible();
  expect(await page.evaluate(() => history.length)).toBe(steps + 1);
  const paused = await explorer.picture('Estimate');
  expect(paused).not.toBe(whole);

  await page.reload();
  await explorer.settled();
  expect(await explorer.picture('Estimate')).toBe(paused);

  await explorer.slider('Readings so far').press('End');
  await expect(explorer.panel('3,000 of 3,000 readings')).toBeVisible();
  await explorer.type('Readings n', '5000');
  await expect(explorer.panel('5,000 of 5,000 readings')).toBeVisible();
  await explorer.type('efficiency', '0.6');
  await expect(page.getByRole('img', { name: 'A homodyne detector. A share η = 0.6 ' })).toBeVisible();
});

test('a link can start a scene, which stops at its end, but not for those who ask for less motion', async ({
  explorer,
  page,
}) => {
  await explorer.visit(`${SMALL}&scene=shadow&phi=170&playing=true`);
  await explorer.expectLink({ phi: '180' });
  expect((await explorer.link()).playing).toBeUndefined();
  await expect(explorer.button('Play')).toBeVisible();

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await explorer.visit(`${SMALL}&scene=shadow&phi=10&playing=true`);
  await expect(explorer.button('Play')).toBeVisible();
  await expect(explorer.slider('Phase φ')).toHaveValue('10');
  await explorer.type('Phase φ', '175');
  await explorer.button('Play').click();
  await explorer.expectLink({ phi: '180' });
  await expect(explorer.button('Play')).toBeVisible();
});

test('the handles turn the screen and move the ray, whose area is the shadow', async ({ explorer, page }) => {
  await explorer.visit('view=watch&scene=shadow&state=fock:n=1&n=3000&phi=0');
  await expect(explorer.panel('Along one ray')).toContainText('height: 0.000');
  const disc = (await page.locator('.turntable canvas').boundingBox())!;
  const pull = async (symbol: string, q: number, p: number) => {
    await page.locator('.turntable .handle', { hasText: symbol }).hover();
    await page.mouse.down();
    await page.mouse.move(disc.x + (disc.width * (1 + q)) / 2, disc.y + (disc.height * (1 - p)) / 2);
    await explorer.release();
  };
  await pull('φ', -0.7, 0.7);
  await explorer.expectLink({ phi: '135' });
  await explorer.settled();
  await pull('x', -0.2, 0.2);
  const x = Number((await explorer.link()).ray);
  expect(x).toBeCloseTo(0.2 * Math.SQRT2 * 4, 1);
  const height = await explorer.panel('Along one ray').locator('b').innerText();
  expect(Number(height)).toBeCloseTo((2 * x * x * Math.exp(-x * x)) / Math.sqrt(Math.PI), 2);
});

test('back-projection builds up by angle, and finds negativity only with its filter', async ({
  explorer,
  page,
}) => {
  await explorer.visit(`${SMALL}&state=fock:n=1&scene=projection&angles=12&swept=40`);
  await expect(explorer.panel('Mean of 3 of 12 smears')).toBeVisible();
  await expect(explorer.panel('The smear at 30°')).toBeVisible();
  const lowest = async () => {
    await explorer.settled();
    const summary = await page
      .getByRole('img', { name: 'The mean of the smears' })
      .getAttribute('aria-label');
    return parseFloat(summary!.split('runs from ')[1].replace('−', '-'));
  };
  await explorer.slider('Phases swept').press('End');
  await expect(explorer.panel('Mean of 12 of 12 smears')).toBeVisible();
  expect(await lowest()).toBeLessThan(-0.2);
  await page.getByRole('switch', { name: 'Filter' }).uncheck();
  expect(await lowest()).toBeGreaterThan(0);
});

test('dragging the cut-off sets the bandwidth, whatever method the explorer has', async ({ explorer }) => {
  await explorer.visit(`${SMALL}&scene=fourier&method=maxlik&eta=0.8`);
  const picture = await explorer.picture('Estimate');
  await explorer.drag(explorer.panel('Fourier plane').locator('.overlay'), 0.6, 0.5 + 4 / 28);
  const cutOff = 1 / Number((await explorer.link()).bandwidth);
  expect(cutOff).toBeCloseTo(4, 0);
  expect(await explorer.picture('Estimate')).not.toBe(picture);
  const gain = await explorer.panel('Noise gain').locator('b').innerText();
  expect(parseFloat(gain.slice(1))).toBeCloseTo(Math.exp(cutOff ** 2 / 16), 1);
});

test('every scene works on measured readings, and axe finds nothing in the dark', async ({
  explorer,
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await explorer.visit(SMALL);
  await explorer.pick(photonFile(2000, '--phase-count', '8'));
  await explorer.calibrate('0.8', '½');
  await explorer.choice('Watch').check();
  await expect(explorer.panel('From all the readings')).toBeVisible();
  for (const scene of SCENES) {
    await explorer.choice(scene).check();
    await explorer.settled();
    await expect(page.locator('.stage canvas').first()).toBeVisible();
    await expect(page.locator('.stage')).not.toContainText(/truth|True state/);
    expect(await violations(page), scene).toEqual([]);
  }
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('each scene fits, answers a tap, stays in view, and passes axe', async ({ explorer, page }) => {
    await explorer.visit(SMALL);
    for (const scene of SCENES) {
      await explorer.tap(explorer.choice(scene));
      await explorer.settled();
      expect(await explorer.pageWidth(), scene).toBe(390);
      expect(await violations(page), scene).toEqual([]);
      const before = await explorer.hash();
      const scrubber = page.locator('.transport').getByRole('slider').first();
      await scrubber.tap({ position: { x: 30 + 20 * SCENES.indexOf(scene), y: 10 } });
      await expect.poll(explorer.hash).not.toBe(before);
      await explorer.slider('efficiency').evaluate((slider) => slider.scrollIntoView({ block: 'center' }));
      await expect(page.locator('.stage .leading canvas')).toBeInViewport({ ratio: 1 });
    }
  });
});
