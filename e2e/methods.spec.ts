import { estimators } from '../src/estimators/registry.ts';
import { expect, test } from './explorer.ts';

const PHOTON = 'state=fock:n=1&n=2000&grid=96';

test('the comparison’s table fits a small laptop, and the lower tabs a phone', async ({ explorer, page }) => {
  const hidden = (selector: string) =>
    page.locator(selector).evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);
  await page.setViewportSize({ width: 1280, height: 720 });
  await explorer.visit('view=compare&state=fock&n=3000&bootstrap=10');
  expect(await hidden('.table')).toBe(0);
  await page.setViewportSize({ width: 390, height: 844 });
  await explorer.choice('Explore').check();
  expect(await hidden('.lower .tabs')).toBe(0);
});

test('a posterior can be paused, stepped, resumed and stopped', async ({ explorer, page }) => {
  await page.goto(`./#${PHOTON}&method=mixture&draws=50000`);
  const chains = explorer.panel('Chains').locator('.drawing');
  const kept = () => chains.getAttribute('aria-label');
  await expect(chains).toBeVisible({ timeout: 90_000 });
  await explorer.button('Pause').click();
  // The frame that was on its way still arrives.
  await expect(async () => {
    const before = await kept();
    await page.waitForTimeout(1500);
    expect(await kept()).toBe(before);
  }).toPass();

  for (const button of ['Step', 'Resume']) {
    const before = await kept();
    await explorer.button(button).click();
    await expect.poll(kept).not.toBe(before);
  }
  await explorer.button('Stop').click();
  await expect(page.getByText('Stopped early')).toBeVisible();
  await expect(explorer.panel('Posterior mean').locator('canvas')).toBeVisible();
  await explorer.button('Run again').click();
  await expect(explorer.button('Stop')).toBeVisible();
  await explorer.choice('Kernel').check();
  await explorer.settled();
  await expect(explorer.panel('Estimate')).toBeVisible();
});

test('returning to a finished posterior does not run it again', async ({ explorer, page }) => {
  await explorer.visit(`${PHOTON}&method=mixture&rank=1`);
  const first = await explorer.savedResult();
  await explorer.choice('Kernel').check();
  await expect(explorer.panel('Estimate')).toBeVisible();
  await page.goBack();
  await expect(explorer.panel('Posterior mean')).toBeVisible();
  expect((await explorer.savedResult()).seconds).toBe(first.seconds);
});

test('shows a posterior’s draws, atoms, wave function and chance of negativity', async ({
  explorer,
  page,
}) => {
  await explorer.visit(`${PHOTON}&method=mixture&rank=1&draws=200&panel=posterior&map=negative`);
  for (const title of ['Draws', 'Atoms', 'Wave function'])
    await expect(explorer.panel(new RegExp(`^${title}`)).locator('.drawing')).toBeVisible();
  await expect(explorer.panel('Convergence').getByRole('row', { name: 'Photons' })).toContainText(
    /[01]\.\d{3}/,
  );
  await explorer.panel('Chance of').getByRole('application').hover();
  await expect(explorer.panel('Chance of').locator('.readout')).toContainText('chance 1.00');

  await page.getByRole('combobox', { name: 'Second map' }).selectOption('Single draws');
  const draw = await explorer.picture('Single draws');
  await expect.poll(() => explorer.picture('Single draws')).not.toBe(draw);

  await page.getByRole('switch', { name: 'Prior alone' }).check();
  await explorer.settled();
  expect(await explorer.number('Fidelity')).toBeLessThan(0.5);
});

test('shows the Wilson coefficients on their lattice', async ({ explorer }) => {
  await explorer.visit(`${PHOTON}&method=wilson&rank=1&draws=50&panel=posterior`);
  await expect(explorer.panel('Wilson lattice').getByRole('img')).toHaveAccessibleName(
    /^\d+ Wilson functions/,
  );
});

test('reports intervals, the systematic one, and values without loss correction', async ({
  explorer,
  page,
}) => {
  await explorer.visit('state=fock:n=1&n=20000&eta=0.7&eta-error=0.03&method=maxlik&panel=report');
  // The report loads on demand, and may be a frame behind the maps.
  await expect(async () => {
    const cells = await page
      .getByRole('row', { name: 'Mean photon number' })
      .getByRole('cell')
      .allInnerTexts();
    const [[value], interval, systematic, [uncorrected], [truth]] = cells.map((text) =>
      text.match(/[\d.]+/g)!.map(Number),
    );
    expect(value).toBeCloseTo(1, 1);
    expect(uncorrected).toBeCloseTo(0.7 * value, 2);
    expect(truth).toBe(1);
    for (const [low, high] of [interval, systematic])
      expect(low <= value && value <= high && low < high).toBe(true);
  }).toPass({ timeout: 30_000 });
  await expect(explorer.panel('Photon numbers').getByRole('img')).toHaveAccessibleName(/likeliest is 1,/);
});

test('the density matrix has ρ₀₁ = −i/2 for |0⟩ + i|1⟩, as a map and as bars', async ({ explorer, page }) => {
  await explorer.visit('state=superposition:c0=1,c1=1,arg1=90&n=50000&method=maxlik&levels=2&panel=matrix');
  const map = explorer.panel('Estimated').locator('.map-overlay');
  const { width } = (await map.boundingBox())!;
  await map.hover({ position: { x: 0.75 * width, y: 0.25 * width } });
  await expect(map).toHaveText(/j 0\sk 1\s0\.(49|50)\d at −(89|90|91)°/);
  await page
    .getByRole('radiogroup', { name: 'Draw the matrix as' })
    .getByRole('radio', { name: '3-D' })
    .check();
  await expect(page.locator('.relief .gl-container canvas')).toHaveCount(3);
});

test('the fit check passes a right model and flags a wrong one', async ({ explorer, page }) => {
  const link = 'state=fock:n=2&n=50000&eta=0.8&method=maxlik&bootstrap=0&panel=checks';
  await explorer.visit(link);
  await expect(explorer.panel('Does the model fit')).toContainText('consistent');
  await explorer.visit(`${link}&assumed-eta=0.6`);
  await expect(explorer.panel('Does the model fit')).toContainText('do not fit');
  await expect(page.locator('.upper')).toContainText('not fit');
});

test('Compare offers every method, on one scale, with the numbers that Explore gives', async ({
  explorer,
  page,
}) => {
  await explorer.visit(`${PHOTON}&rank=1&draws=50`);
  const alone = await explorer.number('Sup error');
  await explorer.choice('Compare').check();
  for (const { label } of Object.values(estimators))
    await page.getByRole('checkbox', { name: label }).check();
  await explorer.settled();
  for (const { label } of Object.values(estimators)) {
    await expect(explorer.panel(label).locator('canvas')).toBeVisible();
    await expect(page.getByRole('row', { name: label }).getByRole('cell').first()).toHaveText(/^0\.\d+$/);
  }
  await expect(page.locator('.colour-bar')).toHaveCount(1);
  expect(Number(await page.getByRole('row', { name: 'Kernel' }).getByRole('cell').first().innerText())).toBe(
    alone,
  );
  await explorer.expectLink({
    view: 'compare',
    methods: Object.keys(estimators).join(),
    bandwidth: 'auto',
    chains: '4',
  });
});

test('the chosen method joins Compare, but a link shows only what it lists', async ({ explorer, page }) => {
  const link = `${PHOTON}&method=fock-series&rank=1&draws=20&bootstrap=0`;
  const compared = (name: string) => page.getByRole('checkbox', { name });
  await explorer.visit(`${link}&view=compare&methods=kernel`);
  await expect(compared('Fock series')).not.toBeChecked();
  await explorer.choice('Explore').check();
  await explorer.choice('Compare').check();
  await expect(explorer.panel('Fock series').locator('canvas')).toBeVisible();
  await explorer.expectLink({ methods: 'kernel,fock-series' });
  await explorer.button('Two photons').click();
  await expect(compared(estimators.mixture.label)).toBeChecked();
});
