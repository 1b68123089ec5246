import type { Page } from '@playwright/test';
import { violations } from './axe.ts';
import { commandLine, expect, type Explorer, photonFile, test } from './explorer.ts';

const SMALL = 'view=studies&state=fock:n=1&n=3000&grid=48&repeats=3&methods=kernel,pattern';

/** Each of a thread's answers is kept back for longer than the last, so no machine gets through this study. */
async function startLongStudy(page: Page) {
  const slowDown = () => {
    const { postMessage } = MessagePort.prototype;
    let answers = 0;
    MessagePort.prototype.postMessage = function (...message) {
      setTimeout(() => postMessage.apply(this, message), 200 * answers++);
    };
  };
  await page.context().route(/pool\.worker/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${slowDown})();${await response.text()}` });
  });
  await page.goto('./#view=studies&state=fock:n=1&n=20000&grid=64&repeats=1000');
}

const answer = (page: Page) => page.locator('.study-answer');

const savedCsv = async (explorer: Explorer) =>
  String((await explorer.download(explorer.button('Save CSV'))).bytes);

test('every study answers its question, and axe finds nothing', async ({ explorer, page }) => {
  await explorer.visit(SMALL);
  const studies = [
    ['Bandwidth h', /lowest, 0\.0\d+, at 1\/h = [34]\.\d/, 3],
    ['Readings n', /Kernel: the sup error has a slope of −0\.[34]\d+ ± .* The theory’s is −0\.45/, 2],
    ['Efficiency η', /At η = 0\.4 the lowest sup error is 0\.\d+/, 2],
    ['Lepski κ', /does best at κ = \d/, 3],
    ['Seeing negativity', /It takes (about|at most) [\d,]+ readings.* W = −0\.32 at η = 0\.9/, 1],
  ] as const;
  for (const [i, [name, expected, plots]] of studies.entries()) {
    await page.emulateMedia({ colorScheme: i % 2 ? 'dark' : 'light' });
    await explorer.choice(name).check();
    await explorer.settled();
    await expect(answer(page)).toHaveText(expected);
    await expect(page.locator('.study-plots .drawing')).toHaveCount(plots);
    expect(await violations(page), name).toEqual([]);
  }
});

test('the CSV is the command line’s, and the link repeats it', async ({ explorer, page }) => {
  await explorer.visit(`${SMALL}&against=n`);
  await explorer.type('To n', '20000');
  await explorer.type('Points', '3');
  await explorer.settled();
  await expect(page.getByRole('row', { name: 'Theory: kernel’s rate' })).toContainText('−0.45');
  await expect(explorer.slider('Readings n')).toHaveAccessibleDescription(/does not use this value/);
  const csv = await savedCsv(explorer);
  const options = '--against n --methods kernel,pattern --grid 48 --repeats 3 --to 20000 --points 3';
  expect(csv).toBe(commandLine('study', 'fock:n=1', ...options.split(' ')));

  await explorer.visit(await explorer.hash());
  expect(await savedCsv(explorer)).toBe(csv);
});

test('a study is drawn as it comes in, and can be stopped and saved', async ({ explorer, page }) => {
  await startLongStudy(page);
  const curve = explorer.panel('Error').locator('.drawing .mark.line');
  await expect(curve).toHaveAttribute('d', /\d/);
  const early = await curve.getAttribute('d');
  await expect(curve).not.toHaveAttribute('d', early!);

  await explorer.button('Stop the study').press('Enter');
  await expect(page.getByText(/Stopped at \d+%/)).toBeVisible();
  await expect(explorer.button('Run the study again')).toBeFocused();
  await expect.poll(() => page.workers().filter((worker) => /study\.|pool\./.test(worker.url()))).toEqual([]);
  expect(await savedCsv(explorer)).toContain('# stopped before its end');
});

test('a drag halts the study, and its release starts the next', async ({ explorer, page }) => {
  await startLongStudy(page);
  await expect(explorer.button('Save CSV')).toBeEnabled();
  await explorer.hold(explorer.slider('efficiency'), 0.87, 0.6);
  await expect(page.locator('.study')).toHaveClass(/outdated/);
  await expect.poll(() => page.workers().filter((worker) => /study\.|pool\./.test(worker.url()))).toEqual([]);
  await explorer.release();
  await expect(page.locator('.study')).not.toHaveClass(/outdated/);
  expect(await savedCsv(explorer)).toContain(`# eta = ${(await explorer.link()).eta}\n`);
});

test('a study that is cut short leaves nothing behind', async ({ explorer, page }) => {
  await page.addInitScript(() => {
    const made: WeakRef<Worker>[] = [];
    window.Worker = class extends Worker {
      constructor(url: string | URL, options?: WorkerOptions) {
        super(url, options);
        if (String(url).includes('study.')) made.push(new WeakRef(this));
      }
    };
    Object.assign(window, { studyWorkers: () => made.map((worker) => (worker.deref() ? 'held' : 'freed')) });
  });
  await startLongStudy(page);
  await expect(explorer.button('Save CSV')).toBeEnabled();
  await explorer.choice('Lessons').check();
  await expect
    .poll(async () => {
      await page.requestGC();
      return page.evaluate('studyWorkers()');
    })
    .toEqual(['freed']);
});

test('a study that cannot be done says why, and so does one with files open', async ({ explorer, page }) => {
  await explorer.visit(`${SMALL}&against=negativity`);
  await explorer.choice('Coherent').check();
  await expect(page.getByRole('alert')).toContainText('nowhere negative');
  await page.goBack();
  await expect(page.getByRole('alert')).toHaveCount(0);

  await explorer.pick(photonFile());
  await explorer.button('Reconstruct').click();
  await expect(explorer.choice('Explore')).toBeChecked();
  await explorer.choice('Studies').check();
  await explorer.button('Switch to simulated readings').click();
  await explorer.settled();
  await expect(answer(page)).toContainText('It takes');
});
