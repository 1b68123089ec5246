import { expect, test } from './explorer.ts';

test('opens on a finished cat, with everything in view and without Plotly', async ({ explorer, page }) => {
  const scripts: string[] = [];
  page.on('request', (request) => scripts.push(request.url()));
  await explorer.visit();
  for (const title of ['True state', 'Estimate', 'Error', 'Readings', 'Marginal', 'Error against']) {
    await expect(explorer.panel(title).first().locator('.drawing')).toBeInViewport({ ratio: 1 });
  }
  expect(await explorer.number('Sup error')).toBeLessThan(0.15 / Math.PI);
  await expect(page.getByText('Not a physical state')).toBeVisible();
  await expect(page.getByText('Extent and grid')).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(900);
  expect(
    await page.evaluate(() => performance.getEntriesByName('update').map(({ startTime }) => startTime)),
  ).toEqual([0]);
  expect(scripts.filter((url) => /plotly/.test(url))).toEqual([]);
});

test('draws p upward and q to the right, and all maps read out one cursor', async ({ explorer, page }) => {
  await explorer.visit('state=coherent:q=1,p=2&extent=4&n=100000');
  const redAt = (q: number, p: number) =>
    explorer
      .panel('Estimate')
      .locator('canvas')
      .evaluate(
        (canvas: HTMLCanvasElement, [x, y]) => {
          const [red, , blue] = canvas
            .getContext('2d')!
            .getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
          return red - blue;
        },
        [0.5 + q / 8, 0.5 - p / 8],
      );
  expect(await redAt(1, 2)).toBeGreaterThan(50);
  for (const [q, p] of [
    [1, -2],
    [-1, 2],
    [2.5, 0.5],
  ])
    expect(await redAt(q, p)).toBeLessThan(25);

  const { x, y, width, height } = (await explorer.panel('Estimate').locator('canvas').boundingBox())!;
  expect(width).toBe(height);
  await page.mouse.move(x + (5 / 8) * width, y + height / 4);
  await expect(page.locator('.readout')).toHaveCount(3);
  await expect(explorer.panel('True state').locator('.readout')).toHaveText(
    /q (0\.9|1\.0)\d\sp (1\.9|2\.0)\d\sW 0\.318/,
  );
});

test('follows a drag, holds its scales meanwhile, and measures each input', async ({ explorer, page }) => {
  await explorer.visit();
  const scale = explorer.panel(/^Error$/).locator('.colour-bar');
  const [before, picture] = [await scale.innerText(), await explorer.picture('Estimate')];
  await page.evaluate(() => {
    performance.clearMeasures();
    addEventListener('input', () => performance.mark('input'));
  });
  await explorer.hold(explorer.slider('bandwidth'), 0.4, 0.7);
  await expect.poll(() => explorer.number('Sup error')).toBeGreaterThan(0.2);
  expect(await explorer.picture('Estimate')).not.toBe(picture);
  expect(await scale.innerText()).toBe(before);
  await expect(explorer.choice('Automatic').first()).not.toBeChecked();
  await explorer.release();
  await explorer.settled();
  expect(await scale.innerText()).not.toBe(before);
  const [inputs, updates] = await page.evaluate(() =>
    ['input', 'update'].map((name) => performance.getEntriesByName(name).length),
  );
  expect(inputs).toBeGreaterThan(5);
  expect(updates).toBe(inputs);
});

test('holds the extent while the state is dragged, and fits it afterwards', async ({ explorer }) => {
  await explorer.visit('n=10000');
  const map = explorer.panel('True state').locator('.drawing');
  const picture = await explorer.picture('True state');
  await explorer.hold(explorer.slider('Size'), 0.43, 1);
  await expect.poll(() => explorer.picture('True state')).not.toBe(picture);
  await expect(map).toHaveAccessibleName(/within ±6\.0/);
  await explorer.release();
  await expect(map).toHaveAccessibleName(/within ±10/);
});

test('shows the same readings with and without correction for loss', async ({ explorer, page }) => {
  await explorer.visit('state=fock:n=1&eta=0.75&n=500000');
  expect(await explorer.number('W(0,0)')).toBeLessThan(-0.26);
  const readings = await explorer.picture('Readings');
  await page.getByRole('switch', { name: 'Correct for loss' }).uncheck();
  await explorer.settled();
  expect(await explorer.number('W(0,0)')).toBeCloseTo((1 - 2 * 0.75) / Math.PI, 1);
  expect(await explorer.picture('Readings')).toBe(readings);
});

test('has one phase: on the readings, on the maps and in the marginal', async ({ explorer }) => {
  await explorer.visit();
  const axis = explorer.panel('Estimate').locator('.phase-axis').first();
  const before = await axis.getAttribute('d');
  await explorer.drag(explorer.panel('Readings').locator('.overlay'), 0.5, 0.25);
  await expect(explorer.panel('Marginal at 45°')).toBeVisible();
  expect(await axis.getAttribute('d')).not.toBe(before);
  await explorer.panel('Readings').locator('.overlay').click({ button: 'right' });
  expect((await explorer.link()).phi).toBe('45');
});

test('zooms all maps together, from the keyboard too', async ({ explorer, page }) => {
  await explorer.visit();
  await explorer.panel('Estimate').getByRole('application').focus();
  for (const key of ['ArrowUp', '+', '+']) await page.keyboard.press(key);
  await expect(explorer.panel('True state').locator('.readout')).toHaveText(/q 0\.00\sp 0\.00\sW 0\.31/);
  await explorer.expectLink({ zoom: '0,0,2.25' });
  await expect(explorer.panel('True state').locator('.axes')).not.toContainText('4');
  await explorer.button('Show the whole map').click();
  await expect(explorer.panel('True state').locator('.axes')).toContainText('4');
});

test('sets up the four experiments of the papers', async ({ explorer }) => {
  await explorer.visit();
  const kernel = { eta: '0.9', method: 'kernel', bandwidth: 'lepski' };
  const mixture = { eta: '0.95', n: '2000', method: 'mixture', rank: '1', concentration: '1' };
  const experiments = {
    'One photon': { ...kernel, state: 'fock:n=1', n: '100000' },
    'Cat, q₀ = 3': { ...kernel, state: 'cat:q0=3', n: '500000' },
    'Two photons': { ...mixture, state: 'fock:n=2' },
    'Cat, x₀ = 2': { ...mixture, state: 'cat:q0=5.013257' },
  };
  for (const [name, settings] of Object.entries(experiments)) {
    await explorer.button(name).click();
    await explorer.expectLink(settings);
    await expect(explorer.button(name)).toHaveAttribute('aria-pressed', 'true');
    // The two posteriors are run to their end in papers.spec.ts.
    if (settings.method === 'mixture') continue;
    await explorer.settled();
    expect(await explorer.number('Fidelity')).toBeGreaterThan(0.75);
  }
});

test('draws surfaces that share one camera, which survives an update and a lost context', async ({
  explorer,
  page,
}) => {
  await explorer.visit('n=10000&grid=64');
  await explorer.choice('3-D').check();
  await expect(page.locator('.relief .gl-container canvas')).toHaveCount(3);
  const eyes = () =>
    page.locator('.relief').evaluateAll((plots) =>
      plots.map((plot) =>
        Object.values(plot._fullLayout?.scene?._scene?.getCamera().eye ?? {})
          .map((x) => Number(x.toFixed(3)))
          .join(),
      ),
    );
  await expect.poll(async () => (await eyes()).includes('')).toBe(false);
  const [start] = await eyes();
  await explorer.drag(page.locator('.relief').first(), 0.5, 0.75);
  const { camera: turned } = await explorer.link();
  await expect.poll(eyes).toEqual([turned, turned, turned]);
  expect(turned).not.toBe(start);
  await page.evaluate(() => performance.clearMeasures());
  await explorer.button('New sample').click();
  await page.waitForFunction(() => performance.getEntriesByName('update').length > 0);
  expect(await eyes()).toEqual([turned, turned, turned]);
  await explorer.expectLink({ camera: turned });

  const canvases = page.locator('.relief .gl-container canvas');
  const areLost = () =>
    canvases.evaluateAll((all) => all.map((one) => one.getContext('webgl').isContextLost()));
  await canvases
    .nth(1)
    .evaluate((one) => one.getContext('webgl').getExtension('WEBGL_lose_context').loseContext());
  await expect.poll(areLost).toEqual([false, false, false]);
  await expect.poll(eyes).toEqual([turned, turned, turned]);

  await explorer.choice('2-D').check();
  await expect(canvases).toHaveCount(0);
  expect(await page.evaluate('__TYPEDARRAY_POOL.DATA.flat().length'), 'buffers kept by Plotly').toBe(0);
});

test('works without WebGL, and says why 3-D is off', async ({ explorer, page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === '2d' ? getContext.call(this, kind, options) : null;
    };
  });
  await explorer.visit('display=surface');
  await expect(explorer.choice('3-D')).toBeDisabled();
  await expect(page.getByText('3-D needs WebGL')).toBeVisible();
  await expect(explorer.panel('Estimate').locator('canvas')).toBeVisible();
});
