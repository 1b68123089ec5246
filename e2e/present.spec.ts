import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { violations } from './axe.ts';
import { expect, PHONE, test, textFile } from './explorer.ts';

const SAVED_FILE = 'src/app/lessons/fixtures/talk.sequence.json';
const savedLink = readFileSync('src/app/lessons/fixtures/talk-link.txt', 'utf8').trim();
const talk = JSON.parse(readFileSync(SAVED_FILE, 'utf8'));

const captionOf = (page: Page) => page.locator('.caption');
const typeSize = (page: Page, selector: string) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => parseFloat(getComputedStyle(element).fontSize));

/** The bar takes the focus as it starts to listen for keys, which may be after it is first seen. */
const expectKeysHeard = (page: Page) => expect(page.getByRole('heading', { level: 1 })).toBeFocused();

test.use({ viewport: { width: 1280, height: 720 }, permissions: ['clipboard-read', 'clipboard-write'] });

test('a lecturer builds a sequence, loses nothing, and shares it as a link and a file', async ({
  explorer,
  page,
}) => {
  const caption = page.getByRole('textbox', { name: 'Caption' });
  const steps = page.getByRole('group', { name: 'Steps' }).getByRole('button');
  await page.goto('./#view=lessons&n=2000&grid=64');
  await explorer.button('New sequence').click();
  await page.getByRole('textbox', { name: 'Title of the sequence' }).fill('Loss');
  for (const [eta, words] of [
    ['0.8', 'First'],
    ['0.6', 'Second'],
    ['0.4', 'Third'],
  ]) {
    await explorer.type('efficiency', eta);
    await explorer.button('Add this view').click();
    await page.keyboard.type(words);
  }
  await page.reload();
  await expect(caption).toHaveValue('Third');
  await caption.fill('Third, edited');
  await page.goBack();
  await expect(steps).toHaveText(['1 First', '2 Second', '3 Third, edited']);
  await explorer.settled();
  for (const map of await page.locator('.maps .panel').all()) await expect(map).toBeInViewport({ ratio: 1 });

  await steps.nth(2).click();
  await explorer.button('Earlier').click();
  await steps.nth(0).click();
  await explorer.expectLink({ eta: '0.8' });
  await explorer.button('Delete').click();
  await expect(steps).toHaveText(['1 Third, edited', '2 Second']);
  await explorer.button('Undo delete').click();
  await explorer.type('efficiency', '0.95');
  await explorer.button('Use this view').click();
  expect(await violations(page)).toEqual([]);

  const file = JSON.parse(String((await explorer.download(explorer.button('Save file'))).bytes));
  expect(file.steps.map(({ link, caption }) => [new URLSearchParams(link).get('eta'), caption])).toEqual([
    ['0.95', 'First'],
    ['0.4', 'Third, edited'],
    ['0.6', 'Second'],
  ]);
  const links = [await explorer.copied(explorer.button('Copy its link')), `./#${await explorer.hash()}`];

  await explorer.button('Present from the start').click();
  await expect(captionOf(page)).toHaveText('First');
  expect(await typeSize(page, '.caption')).toBeGreaterThanOrEqual(24);
  await explorer.settled();
  for (const map of await page.locator('.maps .panel').all()) await expect(map).toBeInViewport({ ratio: 1 });
  expect(await violations(page)).toEqual([]);
  await page.keyboard.press('Escape');
  await explorer.button('Close the editor').click();
  await explorer.button('Delete').click();
  await explorer.button('Undo delete').click();
  await page.reload();
  await expect(page.getByRole('group', { name: 'Loss' })).toContainText('3 steps');

  // As in a browser that has never seen the draft.
  await page.evaluate(() => localStorage.clear());
  for (const link of links) {
    await page.goto('about:blank');
    await page.goto(link);
    await explorer.button('Next step').click();
    await expect(captionOf(page)).toHaveText('Third, edited');
    await explorer.expectLink({ eta: '0.4' });
  }
});

test('a saved link is presented with keys and a clicker, and its text stays text', async ({
  explorer,
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await explorer.visit(savedLink.slice(1));
  await explorer.button('Present').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(talk.title);
  await expectKeysHeard(page);
  expect(await captionOf(page).evaluate((caption) => [caption.children.length, caption.textContent])).toEqual(
    [0, talk.steps[0].caption],
  );

  await page.keyboard.press('ArrowRight');
  await expect(page.locator('.katex')).toBeVisible();
  await explorer.expectLink({ step: '2', eta: '0.7', display: 'levels' });
  await explorer.slider('Phase').press('ArrowRight');
  await explorer.expectLink({ step: '2', phi: '91' });
  await page.keyboard.press('PageDown');
  await expect(page.getByRole('group', { name: 'Your prediction' })).toBeVisible();
  await page.keyboard.press('PageDown');
  await page.keyboard.press('PageDown');
  await expect(page.getByText(talk.steps[2].prediction.answer)).toBeVisible();
  await explorer.expectLink({ step: '3', 'assumed-eta': 'detector' });
  await page.reload();
  await explorer.settled();
  await expect(page.getByText(talk.steps[2].task)).toBeVisible();
  await expectKeysHeard(page);
  expect(await violations(page)).toEqual([]);

  for (const key of ['PageUp', 'ArrowLeft']) await page.keyboard.press(key);
  await expect(captionOf(page)).toHaveText(talk.steps[1].caption);
  await page.keyboard.press('Escape');
  await expect(explorer.button('Present')).toBeFocused();
});

test('present mode needs no sequence', async ({ explorer, page }) => {
  await explorer.visit('n=2000&grid=64');
  const usual = await typeSize(page, '.numbers dd');
  await explorer.button('Present').click();
  await expect(explorer.button('Stop presenting')).toBeVisible();
  expect(await typeSize(page, '.numbers dd')).toBeGreaterThan(1.1 * usual);
  await explorer.type('efficiency', '0.7');
  expect(await violations(page)).toEqual([]);
  await explorer.button('All settings').click();
  await expect(explorer.slider('efficiency')).toBeHidden();
  await explorer.button('Stop presenting').click();
  await expect(explorer.slider('efficiency')).toBeVisible();
  await explorer.expectLink({ eta: '0.7' });
});

test('the saved file opens, and bad links and files say what is wrong', async ({ explorer, page }) => {
  await explorer.visit(savedLink.slice(1, -40));
  await expect(page.getByRole('alert')).toContainText('damaged or cut short');
  await explorer.visit(`n=2000&sequence=${'A'.repeat(60_001)}`);
  await expect(page.getByRole('alert')).toContainText('over the limit of 60000 characters');

  await explorer.choice('Lessons').check();
  for (const [text, message] of [
    ['phase,quadrature', 'not a sequence'],
    [JSON.stringify({ ...talk, steps: [{ link: '' }] }), '"caption" of step 1 is missing'],
    [' '.repeat(4e6 + 1), 'over the limit of 4 MB'],
  ]) {
    await explorer.choose(explorer.button('Open a sequence file'), textFile('talk.json', text));
    await expect(page.getByRole('alert').filter({ hasText: message })).toBeVisible();
  }
  await explorer.choose(explorer.button('Open a sequence file'), SAVED_FILE);
  await expect(page.getByRole('textbox', { name: 'Caption' })).toHaveValue(talk.steps[0].caption);

  await explorer.visit('n=2000&grid=64');
  await explorer.pick(SAVED_FILE);
  await expect(page.getByRole('textbox', { name: 'Title of the sequence' })).toHaveValue(talk.title);
});

test('where the browser stores nothing, the editor says so and the address keeps the text', async ({
  explorer,
  page,
}) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto('./#view=lessons&n=2000&grid=64');
  await explorer.button('New sequence').click();
  await explorer.button('Add this view').click();
  await page.keyboard.type('Kept');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('alert')).toContainText('will not store');
  await page.reload();
  await expect(captionOf(page)).toHaveText('Kept');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('a talk is stepped through by tapping and swiping', async ({ explorer, page, context }) => {
    await explorer.visit(`${savedLink.slice(1)}&present=true`);
    await explorer.button('Next step').tap();
    await expect(captionOf(page)).toHaveText(talk.steps[1].caption);
    await expect(captionOf(page)).toBeInViewport({ ratio: 1 });

    const y = (await captionOf(page).boundingBox())!.y + 10;
    const touch = await context.newCDPSession(page);
    for (const [type, x] of [
      ['touchStart', 80],
      ['touchMove', 160],
      ['touchMove', 260],
      ['touchEnd'],
    ] as const)
      await touch.send('Input.dispatchTouchEvent', { type, touchPoints: x ? [{ x, y }] : [] });
    await expect(captionOf(page)).toHaveText(talk.steps[0].caption);
    expect(await explorer.pageWidth()).toBe(390);
    expect(await violations(page)).toEqual([]);
  });
});
