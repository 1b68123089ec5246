/** Figures for print: one column of a journal wide, on white, whatever the page's theme. */
import type { Figure, Image } from '../figure.ts';
import { frameTicks, type Layout, layOut, type Size, standsUpright } from '../layout.ts';
import { pathOf } from '../paths.ts';
import { paint } from '../raster.ts';
import { colourBars, legend, markElement, PHASES } from './keys.ts';
import {
  element,
  embeddedPng,
  escaped,
  group,
  label,
  outline,
  SANS,
  shifted,
  TICK_SIZE,
  tickMark,
  widthOf,
} from './markup.ts';
import { encodePng } from './png.ts';

/** A drawing, and its size in pixels of 1/96 inch. */
export interface Drawing extends Size {
  svg: string;
}

/** 86 mm. */
const COLUMN = 325;
const CHART_HEIGHT = 235;
/** About what a colour bar with its ticks and its label takes. */
const BAR_ROOM = 65;
const PADDING = 3;

export const PNG_DOTS_AN_INCH = 600;
export const PNG_SCALE = PNG_DOTS_AN_INCH / 96;
/** An image's pixels to each of the drawing's. The lines between level sets are one pixel wide. */
const IMAGE_SCALE = { smooth: 4, cells: PNG_SCALE, levels: 3.2 };

function picture(image: Image, { x, y }: Figure, frame: Size): string {
  const [width, height] = [frame.width, frame.height].map((side) =>
    Math.round(side * IMAGE_SCALE[image.style]),
  );
  const pixels = new Uint32Array(width * height);
  paint(image, { pixels, width, height, x: x.range, y: y.range }, 'light');
  return embeddedPng(encodePng(pixels, width, height), frame);
}

/** `before` and `after` are the room that it needs to the left and to the right of the frame. */
function axes(figure: Figure, layout: Layout) {
  const { width, height } = layout;
  const ticks = frameTicks(figure, layout);
  const upright = standsUpright(figure.y.label);
  const tickRoom = 6 + Math.max(0, ...ticks.y.map(({ text }) => widthOf(text)));
  const place = `${shifted(-tickRoom - 10, height / 2)} rotate(${upright ? 0 : -90})`;
  const markup = [
    outline(layout),
    ...ticks.x.flatMap(({ value, text }) => {
      const x = layout.x.toPixel(value);
      return [
        tickMark(`M${x.toFixed(2)},${height}v3.5`),
        label(text, { x, y: height + 15, 'text-anchor': 'middle' }, TICK_SIZE),
      ];
    }),
    ...ticks.y.flatMap(({ value, text }) => {
      const y = layout.y.toPixel(value);
      return [
        tickMark(`M0,${y.toFixed(2)}h-3.5`),
        label(text, { x: -6, y: y + 3.6, 'text-anchor': 'end' }, TICK_SIZE),
      ];
    }),
    label(figure.x.label, { x: width / 2, y: height + 30, 'text-anchor': 'middle' }),
    label(figure.y.label, { transform: place, y: 3, 'text-anchor': 'middle' }),
  ];
  const overhangs = ticks.x.map(({ value, text }) => layout.x.toPixel(value) + widthOf(text) / 2 - width);
  return { markup, before: tickRoom + 19, after: Math.max(0, ...overhangs) };
}

function drawing({ summary }: Figure, title: string, size: Size, parts: string[]): Drawing {
  const [width, height] = [Math.ceil(size.width), Math.ceil(size.height)];
  const millimetres = (pixels: number) => `${((pixels * 25.4) / 96).toFixed(2)}mm`;
  const svg = element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      'xmlns:xlink': 'http://www.w3.org/1999/xlink',
      width: millimetres(width),
      height: millimetres(height),
      viewBox: `0 0 ${width} ${height}`,
      'font-family': SANS,
    },
    element('title', {}, escaped(title)),
    element('desc', {}, escaped(summary)),
    element('rect', { width, height, fill: '#fff' }),
    ...parts.map((part) => `\n${part}`),
  );
  return { svg: `${svg}\n`, width, height };
}

function arranged(figure: Figure, across: number) {
  const layout = layOut(figure, { width: across, height: figure.square ? across : CHART_HEIGHT });
  const frame = axes(figure, layout);
  const bars = figure.image ? colourBars(figure.image, layout.height) : { markup: [], width: 0 };
  const spare = COLUMN - 2 * PADDING - frame.before - layout.width - Math.max(frame.after, bars.width);
  return { layout, frame, bars, spare };
}

/** Axes, curves and text are vectors, and a field of colours is an embedded image. `title` is not drawn. */
export function drawFigure(figure: Figure, title: string): Drawing {
  const { image, marks } = figure;
  // Figures of one kind have equal frames, so that they can stand side by side, unless their labels need more room.
  let across = COLUMN - (image ? BAR_ROOM : 0);
  while (arranged(figure, across).spare < 0 && across > COLUMN / 2) across--;
  const { layout, frame, bars, spare } = arranged(figure, across);
  const { width, height, top } = layout;
  const left = PADDING + frame.before + spare / 2;
  const key = legend(marks, COLUMN - 2 * PADDING);
  const keyTop = top + height + 39;
  return drawing(figure, title, { width: COLUMN, height: keyTop + key.height }, [
    group({ transform: shifted(left, top) }, [
      element('clipPath', { id: 'frame' }, element('rect', { width, height })),
      ...(image ? [picture(image, figure, layout)] : []),
      group(
        { 'clip-path': 'url(#frame)' },
        marks.map((mark) => markElement(mark, pathOf(mark, layout))),
      ),
      ...frame.markup,
      group({ transform: shifted(width, 0) }, bars.markup),
    ]),
    group({ transform: shifted(PADDING, keyTop) }, key.markup),
  ]);
}

export const SCENE: Size = { width: COLUMN - BAR_ROOM, height: 220 };

/** A figure's image in three dimensions, rendered elsewhere at the size of `SCENE`, beside its colour bar. */
export function drawScene(figure: Figure, title: string, png: Uint8Array): Drawing {
  const image = figure.image!;
  const barHeight = 0.7 * SCENE.height;
  // Bars show their size by their height, and by their colour only a phase or a sign.
  const coloured = image.style !== 'cells' ? image : image.angles && PHASES;
  const bars = coloured ? colourBars(coloured, barHeight) : { markup: [], width: 0 };
  const left = Math.min((COLUMN - SCENE.width - bars.width) / 2, COLUMN - SCENE.width - bars.width);
  return drawing(figure, title, { ...SCENE, width: COLUMN }, [
    group({ transform: shifted(left, 0) }, [
      embeddedPng(png, SCENE),
      group({ transform: shifted(SCENE.width, (SCENE.height - barHeight) / 2) }, bars.markup),
    ]),
    label(image.label, {
      transform: `${shifted(12, 0.42 * SCENE.height)} rotate(-90)`,
      'text-anchor': 'middle',
    }),
  ]);
}
