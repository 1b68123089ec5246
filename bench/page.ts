import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { openSite } from '../e2e/site.ts';
import { digits, median, row, table } from './measure.ts';

export interface PageFigures {
  /** Medians, from an input event to its estimate and error map being drawn, keyed by n. */
  bandwidthDragMs: Record<number, number>;
  /** The same for η, at n = 500,000. */
  etaDragMs: number;
  maxlikRedrawsPerSecond: number;
  /** The median of Plotly.react on a 256² heat map, alone on a blank page. */
  plotlyRedrawMs: number;
  /** Gzipped, workers included. */
  firstPictureScriptBytes: number;
  firstPictureMs: number;
  /** Of the page and its workers, after garbage collection. */
  memory: { beforeBytes: number; afterBytes: number; moves: number };
}

type Site = Awaited<ReturnType<typeof openSite>>;

const settled = (page: Page) => page.waitForSelector('[aria-busy=false]', { timeout: 120_000 });

async function visit(site: Site, link = '') {
  const page = await site.browser.newPage({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: 'block',
  });
  await page.goto(`${site.url}#${link}`);
  await settled(page);
  await page.waitForTimeout(1000);
  return page;
}

/** Where along each track the mouse goes to and fro: h from 0.09 to 0.3, and η from 0.73 to 0.98. */
const STRETCHES = { bandwidth: [0.26, 0.62], efficiency: [0.68, 0.95] };

/** Drags a slider with the mouse, a move for each frame of the display, without waiting for the pictures. */
async function drag(page: Page, slider: keyof typeof STRETCHES, moves: number) {
  const box = (await page.getByRole('slider', { name: slider }).boundingBox())!;
  const [from, to] = STRETCHES[slider];
  const along = (move: number) => from + ((to - from) * Math.abs((move % 80) - 40)) / 40;
  const moveTo = (move: number) => page.mouse.move(box.x + along(move) * box.width, box.y + box.height / 2);
  await moveTo(0);
  await page.mouse.down();
  await page.evaluate(() => performance.clearMeasures('update'));
  const start = performance.now();
  for (let move = 1; move <= moves; move++) await moveTo(move);
  const seconds = (performance.now() - start) / 1000;
  const updates = await page.evaluate(() =>
    performance
      .getEntriesByName('update')
      .map(({ startTime, duration }) => ({ duration, end: startTime + duration })),
  );
  await page.mouse.up();
  return {
    medianMs: median(updates.map(({ duration }) => duration)),
    // Inputs that one picture answers end together.
    redrawsPerSecond: new Set(updates.map(({ end }) => Math.round(end))).size / seconds,
  };
}

async function timeDrag(site: Site, link: string, slider: keyof typeof STRETCHES) {
  const page = await visit(site, link);
  await drag(page, slider, 80); // To warm up, as Plotly does.
  const timing = await drag(page, slider, 160);
  await page.close();
  return timing;
}

async function timePlotly(site: Site): Promise<number> {
  const page = await site.browser.newPage();
  await page.setContent('<div id="plot" style="width: 400px; height: 400px"></div>');
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('plotly.js/dist/plotly.min.js') });
  const times = await page.evaluate(async () => {
    const { Plotly } = window as unknown as { Plotly: typeof import('plotly.js') };
    const durations = [];
    for (let frame = 0; frame < 40; frame++) {
      const z = Array.from({ length: 256 }, (_, p) =>
        Array.from({ length: 256 }, (_, q) => Math.sin(q / 9 + frame) * Math.cos(p / 7)),
      );
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      await Plotly.react('plot', [{ type: 'heatmap', z }]);
      durations.push(performance.now() - start);
    }
    return durations.slice(10);
  });
  await page.close();
  return median(times);
}

async function firstPicture(site: Site, folder: string) {
  const requests: { path: string; at: number }[] = [];
  site.server.prependListener('request', ({ url }) => requests.push({ path: url!, at: Date.now() }));
  const page = await visit(site);
  const { origin, duration } = await page.evaluate(() => ({
    origin: performance.timeOrigin,
    duration: performance.getEntriesByName('update')[0].duration,
  }));
  await page.close();
  const scripts = requests.filter(({ path, at }) => /\.(js|wasm)$/.test(path) && at <= origin + duration);
  const sizes = [...new Set(scripts.map(({ path }) => path))].map(
    (path) => gzipSync(readFileSync(join(folder, path))).length,
  );
  return { firstPictureScriptBytes: sizes.reduce((sum, size) => sum + size), firstPictureMs: duration };
}

async function memoryOverDrags(site: Site, moves: number) {
  const page = await visit(site);
  const dragBoth = async (count: number) => {
    await drag(page, 'efficiency', count / 2);
    await drag(page, 'bandwidth', count / 2);
    await settled(page);
    return page.evaluate(
      'performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes)',
    ) as Promise<number>;
  };
  // The first drags fill the caches and compile the code.
  const beforeBytes = await dragBoth(320);
  const afterBytes = await dragBoth(moves);
  await page.close();
  return { beforeBytes, afterBytes, moves };
}

/** Measures the built site in Chromium. `longDragMoves` should be a multiple of 160; an hour is 216,000. */
export async function measurePage({ folder = 'dist/site', longDragMoves = 3200 } = {}): Promise<PageFigures> {
  const site = await openSite({
    folder,
    // Only an isolated page may measure its memory, and only with this flag does it answer at once.
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
    args: ['--enable-blink-features=ForceEagerMeasureMemory'],
  });
  try {
    const first = await firstPicture(site, folder);
    const bandwidthDragMs: Record<number, number> = {};
    for (const n of [1e3, 5e5, 1e7])
      bandwidthDragMs[n] = (await timeDrag(site, `n=${n}`, 'bandwidth')).medianMs;
    return {
      ...first,
      bandwidthDragMs,
      etaDragMs: (await timeDrag(site, 'n=500000', 'efficiency')).medianMs,
      plotlyRedrawMs: await timePlotly(site),
      maxlikRedrawsPerSecond: (await timeDrag(site, 'method=maxlik', 'efficiency')).redrawsPerSecond,
      memory: await memoryOverDrags(site, longDragMoves),
    };
  } finally {
    await site.close();
  }
}

const views = {
  Kernel: '',
  'Kernel, 10⁷ readings': 'n=10000000',
  'Kernel, 1024² grid': 'grid=1024',
  'Kernel, level sets': 'display=levels',
  'Pattern functions': 'method=pattern',
  'Maximum likelihood': 'method=maxlik&bootstrap=20',
  'Fock series': 'method=fock-series&state=kitten',
  Mixture: 'method=mixture&rank=1&state=fock:n=2',
  Compare: 'view=compare&n=20000&state=kitten',
  Watch: 'view=watch&scene=fourier',
};

/** An η drag in each view, and again with the page's thread as slow as a phone's. */
export async function measureGestures(): Promise<void> {
  const site = await openSite();
  table('η drag', 'Input to picture', 'Longest task', 'Four times slower', 'Its longest task');
  try {
    for (const [name, link] of Object.entries(views)) {
      const page = await visit(site, link);
      const protocol = await page.context().newCDPSession(page);
      const cells = [];
      for (const rate of [1, 4]) {
        await protocol.send('Emulation.setCPUThrottlingRate', { rate });
        const tasks = await page.evaluateHandle(() => {
          const durations: number[] = [];
          new PerformanceObserver((list) =>
            durations.push(...list.getEntries().map(({ duration }) => duration)),
          ).observe({ type: 'longtask' });
          return durations;
        });
        const { medianMs } = await drag(page, 'efficiency', 80);
        const longest = Math.max(...(await tasks.jsonValue()));
        cells.push(`${digits(medianMs, 2)} ms`, longest > 0 ? `${digits(longest, 2)} ms` : 'under 50 ms');
      }
      row(name, ...cells);
      await page.close();
    }
  } finally {
    await site.close();
  }
}
