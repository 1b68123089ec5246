import type { Page } from '@playwright/test';
import { estimators } from '../src/estimators/registry.ts';
import { Random } from '../src/numerics/random.ts';
import { IDLE_MS } from '../src/numerics/simd/machine.ts';
import { commandLine, expect, type Explorer, test } from './explorer.ts';
import { type Held, megabytesHeld } from './memory.ts';

const STEPS = Number(process.env.WALK_STEPS ?? 150);
const SEED = process.env.WALK_SEED ?? 1;

const SIZES = [
  { width: 1440, height: 900 },
  { width: 1280, height: 720 },
  { width: 390, height: 844 },
];

const KEPT = 'state eta n seed phase-count assumed-eta window extent grid zoom phi'.split(' ');

/** A shorter walk is still loading views and filling caches, so its memory says nothing of leaks. */
const LONG = 4000;
/** Memory is measured after each stretch of this many steps. */
const STRETCH = 250;
/** In entries: that of the kernel's waves. */
const LARGEST_CACHE = 32;
/** The workers' buffers have the most room, since what their caches hold differs a little each time. */
const MOST_BYTES_A_STEP = [
  ['page', 'objects', 1000],
  ['page', 'buffers', 1000],
  ['workers', 'objects', 300],
  ['workers', 'buffers', 2000],
] as const;

function watchWebGl() {
  const made: WeakRef<WebGLRenderingContext>[] = [];
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    const context = getContext.call(this, kind, options);
    if (context && kind.includes('webgl')) made.push(new WeakRef(context));
    return context;
  };
  Object.assign(window, {
    liveContexts: () => made.filter((one) => one.deref()?.isContextLost() === false).length,
  });
}

/** Small work pushes the walk's own out of every lane and cache. The walk then goes on where it was. */
async function megabytesAtRest({ page, settled }: Explorer, seed: number) {
  const small = (i: number) =>
    `state=coherent:q=${i / 100}&grid=${20 + i}&n=200&seed=${seed}&bootstrap=4&draws=20`;
  const links = [
    ...[0, 1].map((i) => `${small(i)}&view=compare&methods=${Object.keys(estimators)}`),
    `${small(2)}&pinned=${encodeURIComponent(small(2))}`,
    ...Array.from({ length: LARGEST_CACHE }, (_, i) => small(3 + i)),
  ];
  await page.keyboard.press('Escape');
  await page.evaluate(() => history.pushState(null, ''));
  for (const link of links) {
    await page.evaluate((hash) => location.replace(`#${hash}`), link);
    await expect(page).toHaveURL(/#v=1/);
    await expect(page.locator('.maps canvas').first()).toBeVisible();
    await settled();
  }
  await page.waitForTimeout(2.5 * IDLE_MS);
  const held = await megabytesHeld(page);
  await page.goBack();
  return held;
}

/** Code that loads and a scratch buffer that grows do so once. A leak shows in most stretches, and so in the median. */
function usualGrowth(megabytes: number[]): number {
  const rises = megabytes.slice(1).map((value, i) => value - megabytes[i]);
  return rises.sort((a, b) => a - b)[Math.floor(rises.length / 2)];
}

function expectNoGrowth(held: Held[]) {
  for (const [where, what, most] of MOST_BYTES_A_STEP) {
    const megabytes = held.map((one) => one[where][what]);
    console.log(
      `Megabytes of ${what} in the ${where}: ${megabytes.map((value) => value.toFixed(2)).join(' ')}`,
    );
    expect.soft((1e6 * usualGrowth(megabytes)) / STRETCH, `${where}: ${what}`).toBeLessThan(most);
  }
}

/** Works one of the controls on screen. Two uniform numbers choose it and its value. */
const workControl = (page: Page, draws: number[]) =>
  page.evaluate(([which, how]) => {
    const scope = document.querySelector('dialog[open]') ?? document;
    const leaves = /copy|save|full screen|file|JSON|CSV|npz|SVG|PNG/i;
    const controls = [
      ...scope.querySelectorAll<HTMLInputElement>(
        'input:is([type=range], [type=radio], [type=checkbox]), select, summary, button',
      ),
    ].filter(
      (control) =>
        control.checkVisibility() &&
        !control.matches(':disabled') &&
        !(control.matches('button') && leaves.test(control.ariaLabel ?? control.innerText)),
    );
    // Sliders are few beside the switches, and do the most.
    const sliders = controls.filter(({ type }) => type === 'range');
    const all = [...controls, ...sliders, ...sliders];
    const control = all[Math.floor(which * all.length)];
    if (control instanceof HTMLSelectElement) {
      control.selectedIndex = Math.floor(how * control.length);
      control.dispatchEvent(new Event('change', { bubbles: true }));
    } else if (control?.type === 'range') {
      const share = Math.min(Math.max(2 * how - 0.5, 0), 1);
      control.valueAsNumber = Number(control.min) + share * (Number(control.max) - Number(control.min));
      for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
    } else {
      control?.click();
    }
  }, draws);

async function step({ page }: Explorer, random: Random, readings: string) {
  const kind = random.uniform();
  const draws = [random.uniform(), random.uniform()];
  if (kind < 0.88) return workControl(page, draws);
  // Each move ends before the next step, and one that would leave the site is refused.
  if (kind < 0.93) return page.evaluate('Promise.allSettled(Object.values(navigation.back()))');
  if (kind < 0.95) return page.evaluate('Promise.allSettled(Object.values(navigation.forward()))');
  if (kind < 0.97) return page.setViewportSize(SIZES[Math.floor(draws[0] * SIZES.length)]);
  if (kind < 0.99) return page.keyboard.press('Escape');
  return page.evaluate(
    ({ name, text }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    { name: 'walk.csv', text: readings },
  );
}

test(`a random walk of ${STEPS} steps leaves the page sound, and true to its link`, async ({
  explorer,
  page,
}) => {
  test.setTimeout(120_000 + 1000 * STEPS);
  page.on('dialog', (dialog) => void dialog.accept());
  page.on('console', (message) => expect(message.text()).not.toMatch(/too many active WebGL/i));
  const readings = commandLine('simulate', 'kitten', '--n', '3000', '--eta', '0.8');
  const random = Random.keyed('walk', SEED);
  await page.addInitScript(watchWebGl);
  await explorer.visit('n=5000&grid=64');
  const held: Held[] = [];
  for (let done = 0; done < STEPS; done++) {
    await step(explorer, random, readings);
    if (STEPS >= LONG && (done + 1) % STRETCH === 0) held.push(await megabytesAtRest(explorer, done));
    if (random.uniform() < 0.3) await page.waitForTimeout(60);
    expect(await page.locator('body').innerText(), page.url()).not.toMatch(
      /NaN|undefined|Infinity|could not be shown|computation failed/,
    );
  }
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(2 * cores + 2);

  // Back to a picture that a link can hold, and that is quick to finish. The other settings stay as they were left.
  await page.keyboard.press('Escape');
  await page.setViewportSize(SIZES[0]);
  const left = Object.entries(await explorer.link()).filter(([key]) => KEPT.includes(key));
  const link = new URLSearchParams([...left, ['method', 'kernel'], ['bandwidth', 'auto']]);
  await page.evaluate((hash) => (location.hash = hash), String(link));
  await explorer.expectLink({ v: '1' }); // The page has followed the link, and spelt it out.
  await expect(explorer.choice('2-D')).toBeChecked();
  await explorer.settled();
  const walked = await explorer.picture('Estimate');

  await expect.poll(() => page.evaluate('liveContexts()')).toBe(0);
  if (STEPS >= LONG) expectNoGrowth(held);

  await explorer.visit(await explorer.hash());
  expect(await explorer.picture('Estimate')).toBe(walked);
});
