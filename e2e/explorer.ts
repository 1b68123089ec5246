import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { test as base, expect, type Locator, type Page } from '@playwright/test';

/** The page, in the words of someone using it. */
export class Explorer {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async visit(link = '') {
    if (this.page.url() !== 'about:blank') await this.page.goto('about:blank');
    await this.page.goto(`./#${link}`);
    await this.settled();
    await this.page.evaluate(() => document.fonts.ready);
  }

  /** The run has ended, and its maps and numbers are drawn. The lower panels may follow later. */
  settled = () =>
    expect(this.page.locator('[aria-busy]')).toHaveAttribute('aria-busy', 'false', { timeout: 100_000 });

  slider = (name: string) => this.page.getByRole('slider', { name });

  button = (name: string) => this.page.getByRole('button', { name, exact: true });

  choice = (name: string) => this.page.getByRole('radio', { name, exact: true });

  panel = (title: string | RegExp) =>
    this.page.locator('.panel', { has: this.page.getByRole('heading', { name: title }) });

  /** The page itself is asked, since `page.url()` learns of a change only later. */
  hash = () => this.page.evaluate(() => location.hash.slice(1));

  link = async () => Object.fromEntries(new URLSearchParams(await this.hash()));

  expectLink = (keys: Record<string, unknown>, message?: string) =>
    expect.poll(this.link, message).toMatchObject(keys);

  /** One of the numbers under the maps. */
  async number(label: string) {
    const text = await this.page.locator('.numbers dl > div', { hasText: label }).locator('dd').innerText();
    return parseFloat(text.replace('−', '-'));
  }

  picture = (title: string) =>
    this.panel(title)
      .locator('canvas')
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

  async type(name: string, text: string) {
    const box = this.page.getByRole('textbox', { name });
    await box.fill(text);
    await box.press('Enter');
  }

  /** Presses at one share of an element's width and moves to another, and leaves the button down. */
  async hold(element: Locator, from: number, to: number) {
    const { x, y, width, height } = (await element.boundingBox())!;
    await this.page.mouse.move(x + from * width, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(x + to * width, y + height / 2, { steps: 12 });
  }

  /** Acts, and waits until the page has handled the event. The browser may take an input before the page hears of it. */
  async handled(event: string, act: () => Promise<unknown>) {
    const watch = await this.page.evaluateHandle(
      (type) => ({
        heard: new Promise((resolve) =>
          addEventListener(type, () => setTimeout(resolve), { once: true, capture: true }),
        ),
      }),
      event,
    );
    await act();
    await watch.evaluate(({ heard }) => heard);
  }

  release = () => this.handled('pointerup', () => this.page.mouse.up());

  /** A tap's click comes after its touch has ended. */
  tap = (button: Locator) => this.handled('click', () => button.tap());

  async drag(element: Locator, from: number, to: number) {
    await this.hold(element, from, to);
    await this.release();
    await this.settled();
  }

  async pick(files: Parameters<Locator['setInputFiles']>[0]) {
    await this.button('Open data').click();
    await this.page.locator('input[type=file]').setInputFiles(files);
  }

  /** Presses a button that asks for files, and gives it these. */
  async choose(button: Locator, files: Parameters<Locator['setInputFiles']>[0]) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), button.click()]);
    await chooser.setFiles(files);
  }

  async calibrate(eta: string, variance: '¼' | '½' | '1') {
    const dialog = this.page.getByRole('dialog');
    await dialog.getByRole('textbox', { name: 'efficiency' }).fill(eta);
    await dialog.getByRole('radio', { name: `Vacuum variance ${variance} ` }).check();
    await dialog.getByRole('combobox', { name: 'Method' }).selectOption((await this.link()).method);
    await this.reconstruct();
  }

  async reconstruct() {
    await this.button('Reconstruct').click();
    await this.dialogGone();
    await this.settled();
  }

  /** A dialog is hidden before the page hears that it has closed, and until then it cannot be opened again. */
  private dialogGone = () => expect(this.page.locator('dialog')).toHaveCount(0);

  async closeDialog() {
    await this.page.keyboard.press('Escape');
    await this.dialogGone();
  }

  /** The text that pressing a button copies. */
  async copied(button: Locator) {
    const read = () => this.page.evaluate(() => navigator.clipboard.readText());
    await this.page.evaluate(() => navigator.clipboard.writeText(''));
    await button.click();
    await expect.poll(read).not.toBe('');
    return read();
  }

  /** Plays a scene for this long, and holds the page's clock there until `page.clock.resume()`. */
  async playFor(milliseconds: number) {
    await this.page.clock.install({ time: 0 });
    await this.page.clock.pauseAt(3_600_000);
    await this.button('Play').press('Enter');
    await expect(this.button('Pause')).toBeVisible();
    await this.page.clock.runFor(milliseconds);
  }

  /** The file that pressing a button saves. */
  async download(button: Locator) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  async savedResult() {
    await this.button('Export').click();
    const { bytes } = await this.download(this.button('Result as JSON'));
    await this.closeDialog();
    return JSON.parse(String(bytes));
  }

  pageWidth = () => this.page.evaluate(() => document.documentElement.scrollWidth);
}

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const commandLine = (...words: string[]) =>
  execFileSync(process.execPath, ['dist/cli.js', ...words], {
    encoding: 'utf8',
    maxBuffer: 1e8,
    stdio: 'pipe',
  });

export const textFile = (name: string, text: string) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});

/** Readings of one photon at η = 0.8. */
export const photonFile = (n = 2000, ...options: string[]) =>
  textFile('photon.csv', commandLine('simulate', 'fock', '--n', String(n), '--eta', '0.8', ...options));

/** Every test also fails on an error in the console, and on a request that leaves the site's own path. */
export const test = base.extend<{ explorer: Explorer }>({
  explorer: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(String(error)));
    context.on('request', (request) => {
      if (/^(http|ws)/.test(request.url()) && !request.url().startsWith(baseURL!))
        faults.push(`Asked for ${request.url()}`);
    });
    await use(new Explorer(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
