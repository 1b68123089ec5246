import { readFileSync } from 'node:fs';
import { Resvg } from '@resvg/resvg-js';
import { expect, test } from 'vitest';
import { plot, readResult, stateResult } from '../../index.ts';
import type { Figure } from '../figure.ts';
import { type PlotName, resultPlots } from './result-plots.ts';
import { drawFigure } from './svg.ts';

/** By a renderer that is not ours, which also refuses malformed XML and a PNG with a wrong checksum. */
function rendered(svg: string) {
  const { width, pixels } = new Resvg(svg, {
    font: { loadSystemFonts: false },
    fitTo: { mode: 'width', value: 325 },
  }).render();
  return (x: number, y: number) => [
    ...pixels.subarray(4 * (Math.floor(y) * width + Math.floor(x))).slice(0, 4),
  ];
}

/** Where the frame lies, and the place of a share of its width and height, counted from its bottom left. */
function frameIn(svg: string) {
  const [left, top, width, height] = /translate\((.+?),(.+?)\)">\n<clipPath.*?width="(\d+)" height="(\d+)"/
    .exec(svg)!
    .slice(1)
    .map(Number);
  return (across: number, up: number) => [left + across * width, top + (1 - up) * height] as const;
}

const textsOf = (svg: string) =>
  [...svg.matchAll(/<text.*?<\/text>/g)].map(([text]) => text.replace(/<.*?>/g, ''));

test('a map has q to the right, p upward, a white ground and a labelled colour bar', () => {
  const svg = plot(stateResult('coherent:q=2,p=-1', { extent: 4, grid: 33 }));
  const [pixel, place] = [rendered(svg), frameIn(svg)];
  const [red, , blue] = pixel(...place(6 / 8, 3 / 8));
  expect([red < 130, red > 2 * blue]).toEqual([true, true]);
  for (const mirror of [place(2 / 8, 3 / 8), place(6 / 8, 7 / 8)])
    expect(Math.min(...pixel(...mirror))).toBeGreaterThan(240);
  expect(pixel(0, 0)).toEqual([255, 255, 255, 255]);
  expect(textsOf(svg)).toEqual(expect.arrayContaining(['q', 'p', 'W', '−4', '0.2', '−0.2']));
  expect(svg).toContain('width="85.99mm"');
});

const chart: Figure = {
  x: { label: 'n', range: [1, 100], logarithmic: true },
  y: { label: 'error', range: [0, 1] },
  marks: [{ kind: 'bars', x: [10], y: [3], width: 4, ink: 'series1', label: '<b>"R&D"\0' }],
  summary: '</desc><script>',
};

test('marks follow their axes and stay inside the frame', () => {
  const { svg } = drawFigure(chart, 'A chart');
  const [pixel, place] = [rendered(svg), frameIn(svg)];
  expect(pixel(...place(0.5, 0.5))[2]).toBeLessThan(130);
  for (const outside of [place(0.1, 0.5), place(0.5, 1.02)]) expect(pixel(...outside)[2]).toBe(255);
});

test('users’ text stays text', () => {
  const { svg } = drawFigure(chart, '<title>');
  expect(svg).not.toMatch(/<b>|<script|<title><title>/);
  expect(textsOf(svg)).toContain('&#60;b&#62;&#34;R&#38;D&#34; ');
});

test('every plot of a result is well formed, or says what it lacks', () => {
  const file = new URL('../../files/results/fixtures/result-1.json', import.meta.url);
  const result = readResult(readFileSync(file, 'utf8'));
  for (const name of Object.keys(resultPlots) as PlotName[]) {
    const svg = plot({ ...result, uncertainty: result.wigner }, name);
    expect(rendered(svg)(0, 0)).toEqual([255, 255, 255, 255]);
    expect(svg.replace(/base64,[^"]*/, '')).not.toMatch(/NaN|undefined/);
  }
  expect(textsOf(plot(result, 'photons'))).toEqual(expect.arrayContaining(['estimate', '95%', 'target']));
  expect(() => plot({ ...result, rho: undefined }, 'rho')).toThrow('needs a density matrix');
});
