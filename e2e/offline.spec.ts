import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { course } from '../src/app/lessons/course/index.ts';
import { expect, Explorer, photonFile, test as base } from './explorer.ts';
import { Host } from './offline-host.ts';

const test = base.extend<{ host: Host }>({
  serviceWorkers: 'allow',
  // eslint-disable-next-line no-empty-pattern
  host: async ({}, use, info) => {
    const host = new Host(info.outputPath('site'));
    await host.start();
    await use(host);
    host.vanish();
  },
  baseURL: ({ host }, use) => use(host.url),
});

const SMALL = 'state=fock:n=1&n=2000&grid=64';

const saved = (page: Page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');

/** Notes whether the page asks for a service worker. The returned function outwaits the page's own delay, and tells. */
async function watchRegistration(page: Page) {
  await page.addInitScript(() => {
    const { register } = ServiceWorkerContainer.prototype;
    ServiceWorkerContainer.prototype.register = function (...given) {
      window.registered = true;
      return register.apply(this, given);
    };
  });
  // A timer of the page's own fires after every shorter one that was set before it, however slow the machine.
  return () =>
    page.evaluate(() => new Promise((resolve) => setTimeout(() => resolve(!!window.registered), 2000)));
}

const releasesKept = (page: Page) => page.evaluate(async () => (await caches.keys()).length);

/** Asks for the host's service worker, and says what became of it. */
const update = (page: Page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active!;
    while (worker.state !== 'activated' && worker.state !== 'redundant')
      await new Promise((resolve) => worker.addEventListener('statechange', resolve));
    return worker.state;
  });

test('after one visit every view, figure and lesson works with no network', async ({
  explorer,
  page,
  host,
}) => {
  await explorer.visit(SMALL);
  await saved(page);
  host.vanish();
  const files = readdirSync('dist/site/assets').filter((name) => !/\.(woff|ttf)$/.test(name));
  const missing = await page.evaluate(
    async (names) =>
      (
        await Promise.all(names.map(async (name) => ((await caches.match(`assets/${name}`)) ? [] : name)))
      ).flat(),
    files,
  );
  expect(missing).toEqual([]);

  // The tab of that visit, whose workers started before there was a service worker.
  await explorer.choice('Maximum likelihood').check();
  await expect(page.locator('.numbers')).toContainText('Negative volume');
  await explorer.settled();

  await page.goto(`./index.html?from=course#${SMALL}&method=mixture&rank=1&draws=100&panel=posterior`);
  await explorer.settled();
  expect(await explorer.number('W(0,0)')).toBeLessThan(0);

  for (const [view, shown] of Object.entries({
    'explore&display=surface': '.relief canvas',
    'compare&methods=kernel,pattern': 'main table',
    watch: '.apparatus',
    'studies&repeats=2&points=4': 'main .plot .mark.line',
    lessons: '.course canvas',
    'papers&figure=lmp3': 'main .plot canvas',
  })) {
    await page.goto(`./index.html?from=course#${SMALL}&view=${view}`);
    await expect(page.locator(shown).first(), view).toBeAttached();
  }

  for (const figure of 'nb1 nb2 nb3 nb4 lmp1 lmp2 lmp4 lmp5 lepski'.split(' ')) {
    const method = figure.startsWith('nb') ? 'method=mixture&rank=1&draws=20' : 'repeats=2';
    await page.goto(`./index.html?from=course#${SMALL}&${method}&view=papers&figure=${figure}`);
    await expect(page.locator('.plate .drawing').first(), figure).toBeVisible();
  }
  for (const { title, steps } of Object.values(course)) {
    await page.goto('./index.html?from=course#view=lessons');
    await explorer.button(title).click();
    for (const [i, step] of steps.entries()) {
      if (i > 0) await page.getByRole('button', { name: 'Next step' }).click();
      await expect(
        page.getByRole('group', { name: 'This step' }).getByRole('heading', { name: step.title }),
      ).toBeVisible();
      await expect(page.locator('main .panel.leading .plot')).toBeVisible();
    }
  }

  await page.goto(`./index.html?from=course#${SMALL}`);
  await explorer.pick(photonFile());
  await explorer.calibrate('0.8', '½');
  expect((await explorer.savedResult()).observables.wignerOrigin.value).toBeLessThan(0);
});

test('nothing is saved before the first picture', async ({ page, host }) => {
  host.stalls = /session\.worker/;
  const hasRegistered = await watchRegistration(page);
  await page.goto('./');
  await expect.poll(() => host.asked.some((file) => host.stalls!.test(file))).toBe(true);
  expect(await hasRegistered()).toBe(false);
  expect(host.asked.filter((file) => /service-worker|plotly/.test(file))).toEqual([]);
});

test('a new release leaves an open tab and its data alone, and the next tab has it', async ({
  explorer,
  page,
  context,
  host,
}) => {
  await explorer.visit(SMALL);
  await saved(page);
  await explorer.pick(photonFile());
  await explorer.calibrate('0.8', '½');
  const before = await explorer.number('W(0,0)');

  host.publish('Second');
  const next = new Explorer(await context.newPage());
  // A host that takes over two seconds counts as hanging, and that visit gets the saved page.
  await expect(async () => {
    await next.visit(SMALL);
    expect(await next.page.title()).toBe('Second');
  }).toPass();
  expect(await update(next.page)).toBe('activated');
  await next.visit(SMALL);

  // The old tab now needs scripts, its own and its worker's, that the host no longer has.
  await page.bringToFront();
  await explorer.choice('Watch').check();
  await expect(explorer.panel('2,000 of 2,000 readings')).toBeVisible();
  await explorer.choice('Explore').check();
  await explorer.settled();
  await expect(page).toHaveTitle('Wignerscope');
  await expect(page.getByText('photon.csv')).toBeVisible();
  expect(await explorer.number('W(0,0)')).toBe(before);
  expect(await releasesKept(page)).toBe(2);

  await page.close();
  host.vanish();
  // Only a visit drops the old release, and only once the browser has let go of the closed tab.
  await expect(async () => {
    await next.visit(SMALL);
    expect(await releasesKept(next.page)).toBe(1);
  }).toPass();
  await expect(next.page).toHaveTitle('Second');
});

test('a release that arrives in part, or a network that hangs, leaves the saved one in use', async ({
  explorer,
  page,
  host,
}) => {
  await page.goto('./#view=lessons'); // A view that estimates nothing saves the site too.
  await saved(page);
  host.publish('Second');
  host.lacks = /watch.*\.js/;
  expect(await update(page)).toBe('redundant');
  host.stalls = /./;
  await explorer.visit(`${SMALL}&view=watch`);
  await expect(page).toHaveTitle('Wignerscope');
  await expect(explorer.panel('Homodyne detector')).toBeVisible();
});

test('wignerscope serve starts no service worker', async ({ page }) => {
  const hasRegistered = await watchRegistration(page);
  const server = spawn(process.execPath, ['dist/cli.js', 'serve', '--port', '0']);
  try {
    const [said] = await Promise.race([once(server.stdout, 'data'), once(server.stderr, 'data')]);
    await page.goto(`${/http:\S+\//.exec(String(said))![0]}#${SMALL}`);
    await new Explorer(page).settled();
    expect(await hasRegistered()).toBe(false);
    expect(await page.evaluate(() => navigator.serviceWorker.getRegistrations())).toEqual([]);
  } finally {
    server.kill();
  }
});
