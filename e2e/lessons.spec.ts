import type { Page } from '@playwright/test';
import { course } from '../src/app/lessons/course/index.ts';
import { linkOf } from '../src/app/lessons/sequence.ts';
import { violations } from './axe.ts';
import { expect, type Explorer, PHONE, test } from './explorer.ts';

const guideOf = (page: Page) => page.getByRole('region', { name: 'Lesson', exact: true });

const pictureOf = (page: Page) => page.locator('main .panel.leading .plot');

/** The view's main picture is finished, and wholly on the screen. */
async function expectPicture(page: Page) {
  await expect(pictureOf(page)).toBeInViewport({ ratio: 0.99 });
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0, { timeout: 100_000 });
  await expect(page.getByRole('alert')).toHaveCount(0);
}

/** In present mode nothing is left to scroll to. */
async function expectFitsTalk({ page, button }: Explorer, title: string) {
  const overflows = () =>
    page
      .locator('html, .guide-body, .upper, .table')
      .evaluateAll((boxes) =>
        boxes.filter((box) => box.scrollHeight > box.clientHeight).map((box) => box.className || 'page'),
      );
  await button('Present').click();
  await expect.poll(overflows, title).toEqual([]);
  await button('Stop presenting').click();
}

test('every step of every lesson sets the explorer, asks, answers, can be tried, and fits a projector', async ({
  explorer,
  page,
}) => {
  test.slow();
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto('./#view=lessons');
  await expect(page.getByRole('term').filter({ hasText: 'Quadrature' })).toBeVisible();
  expect(await violations(page)).toEqual([]);
  await explorer.button(course.wigner.title).click();

  const guide = guideOf(page);
  for (const [place, [lesson, { steps }]] of Object.entries(course).entries()) {
    await page.emulateMedia({ colorScheme: place % 2 ? 'dark' : 'light' });
    for (const [i, step] of steps.entries()) {
      const { choices, correct, answer } = step.prediction!;
      await expect(guide.getByRole('heading', { name: step.title })).toBeVisible();
      await expect(guide).not.toContainText(answer);
      await expect(guide.locator('.katex')).toHaveCount(step.formula ? 1 : 0);
      await expect(pictureOf(page)).toBeInViewport({ ratio: 0.99 });
      if (place + i === 0) {
        expect(await violations(page), step.title).toEqual([]);
        await expectFitsTalk(explorer, step.title);
      }

      const choice = (place + i) % choices.length;
      await guide.getByRole('group', { name: 'Your prediction' }).getByRole('button').nth(choice).click();
      await expect(guide).toContainText(
        `${choice + 1 === correct ? 'Yes' : 'Answer'}: ${choices[correct - 1]}${answer}`,
      );
      await expectPicture(page);
      const { n, eta } = Object.fromEntries(new URLSearchParams(linkOf(step, true)));
      await explorer.expectLink({ lesson, n, eta, guess: String(choice + 1) });
      await expect(guide.locator('.trying input:visible').first()).toBeInViewport();
      await expectFitsTalk(explorer, step.title);
      if (i === steps.length - 1 && place % 3 === 0) expect(await violations(page), step.title).toEqual([]);

      const last = i === steps.length - 1;
      await guide
        .getByRole('button', { name: last ? /^(Next lesson|Back to the lessons)/ : 'Next step' })
        .click();
    }
  }
  await expect(page.getByRole('heading', { name: 'Glossary' })).toBeVisible();
  expect(await violations(page)).toEqual([]);
});

test('a step works from the keyboard, and survives Back and a reload', async ({ explorer, page }) => {
  await page.goto('./#lesson=loss&step=3');
  const origin = () => explorer.number('W(0,0)');
  await expect.poll(origin).toBeCloseTo(-0.12, 2);
  const guide = guideOf(page);
  await guide.getByRole('button', { name: 'at no cost' }).press('Enter');
  await expect.poll(origin).toBeCloseTo(-0.31, 2);

  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  await expect(guide.getByRole('slider', { name: 'efficiency' })).toBeFocused();
  await page.keyboard.press('End');
  await explorer.expectLink({ eta: '1' });
  await page.reload();
  await expect(guide).toContainText('You chose: The dip returns, at no cost');
  await explorer.expectLink({ eta: '1' });
  await explorer.button('Restore this step’s settings').click();
  await explorer.expectLink({ eta: '0.7' });

  await explorer.button('All settings').click();
  await expect(page.getByRole('complementary', { name: 'Settings' })).toBeVisible();
  for (let entries = 0; entries < 4; entries++) await page.goBack();
  await expect(guide.getByRole('group', { name: 'Your prediction' })).toBeVisible();

  await page.goto('./#lesson=nonsense');
  await expect(page.getByRole('alert')).toContainText('There is no lesson "nonsense"; use wigner,');
});

test.describe('on a phone', () => {
  test.use(PHONE);

  test('the picture stays in sight while a lesson is answered and tried', async ({ explorer, page }) => {
    const guide = guideOf(page);
    for (const link of ['lesson=loss', 'lesson=back-projection']) {
      await page.goto(`./#${link}`);
      await explorer.tap(explorer.button('Just show me'));
      const before = await explorer.hash();
      await guide.getByRole('slider').evaluate((slider) => slider.scrollIntoView({ block: 'end' }));
      await guide.getByRole('slider').tap();
      await expect.poll(explorer.hash).not.toBe(before);
      await expectPicture(page);
      expect(await explorer.pageWidth()).toBe(390);
    }
    await explorer.button('Next step').tap();
    await expect(
      guide.getByRole('heading', { name: course['back-projection'].steps[1].title }),
    ).toBeInViewport();
    expect(await violations(page)).toEqual([]);
  });
});
