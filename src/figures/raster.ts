import { blend, diverges, SHADES, shadesOf, type Theme } from './colour.ts';
import type { Image, Range } from './figure.ts';

/** The pixels to fill, top row first, and the part of the plane that they show. */
export interface Raster {
  pixels: Uint32Array;
  width: number;
  height: number;
  x: Range;
  y: Range;
}

/** Level sets on each side of zero. */
const LEVELS = 5;

/** Shades, and shares of a cell, are whole numbers with this many bits of fraction. */
const BITS = 10;

const cellAt = (at: number, [first, last]: Range, count: number) =>
  count > 1 ? ((at - first) / (last - first)) * (count - 1) : at - first;

/** For each pixel along one side: the cell before it (−1 off the image) and its share of the way to the next. */
function locate(pixels: number, [from, to]: Range, centres: Range, count: number, nearest: boolean) {
  const cells = new Int32Array(pixels);
  const shares = new Int32Array(pixels);
  for (let i = 0; i < pixels; i++) {
    const exact = cellAt(from + ((i + 0.5) / pixels) * (to - from), centres, count);
    const inside = Math.min(Math.max(exact, 0), count - 1);
    cells[i] = nearest ? Math.round(inside) : Math.min(Math.floor(inside), count - 2);
    shares[i] = nearest ? 0 : Math.round((inside - cells[i]) * 2 ** BITS);
    if (Math.abs(exact - inside) > 0.5) cells[i] = -1;
  }
  return { cells, shares };
}

/** The value of the cell nearest to a point, or undefined off the image. */
export function cellNear(image: Image, x: number, y: number): { value: number; angle?: number } | undefined {
  const column = Math.round(cellAt(x, image.x, image.columns));
  const row = Math.round(cellAt(y, image.y, image.rows));
  if (!(column >= 0 && column < image.columns && row >= 0 && row < image.rows)) return undefined;
  const at = row * image.columns + column;
  return { value: image.values[at], angle: image.angles?.[at] };
}

/** Between the samples of a row: the cubic through the nearest four, or the line through two, as at the row's ends. */
function between(sample: (i: number) => number, at: number, count: number, cubic: boolean): number {
  const cell = Math.min(Math.floor(at), count - 2);
  const [t, before, after] = [at - cell, sample(cell), sample(cell + 1)];
  const line = before + t * (after - before);
  if (!cubic || cell === 0 || cell === count - 2) return line;
  const bend =
    (2 - t) * (sample(cell - 1) - 2 * before + after) + (1 + t) * (before - 2 * after + sample(cell + 2));
  return line - (t * (1 - t) * bend) / 6;
}

/**
 * The value of a smooth image at a point, or NaN off it. Lines would cut the tops off fringes, so a signed field is
 * read by cubics. Any other may have kinks, where a cubic would overshoot.
 */
export function valueAt({ values, columns, rows, scale, ...centres }: Image, x: number, y: number): number {
  const [across, up] = [cellAt(x, centres.x, columns), cellAt(y, centres.y, rows)];
  if (!(across >= 0 && across <= columns - 1 && up >= 0 && up <= rows - 1)) return NaN;
  const cubic = diverges(scale.palette);
  const along = (row: number) => between((column) => values[row * columns + column], across, columns, cubic);
  return between(along, up, rows, cubic);
}

/** Whether the whole of a smooth image is on show, so that it may have a pixel for each cell and be scaled to fit. */
export const showsWhole = (image: Image, x: Range, y: Range) =>
  image.style === 'smooth' && !image.angles && [x, y].join() === [image.x, image.y].join();

const clamped = (shade: number) => (shade < 0 ? 0 : shade > SHADES - 1 ? SHADES - 1 : shade);

function shadeCells(
  { values, columns, rows }: Image,
  zero: number,
  gain: number,
  shades: Uint32Array,
  pixels: Uint32Array,
) {
  for (let row = 0, at = 0; row < rows; row++) {
    for (let from = (rows - 1 - row) * columns, end = at + columns; at < end; at++, from++)
      pixels[at] = shades[(clamped(zero + (gain * values[from] || 0)) + 0.5) | 0];
  }
}

export function paint(image: Image, { pixels, width, height, x, y }: Raster, theme: Theme): void {
  const { values, angles, columns, rows, scale, style } = image;
  const zero = diverges(scale.palette) ? (SHADES - 1) / 2 : 0;
  const gain = (SHADES - 1 - zero) / scale.limit;
  const smooth = shadesOf(scale.palette, theme);
  if (width === columns && height === rows && showsWhole(image, x, y))
    return shadeCells(image, zero, gain, smooth, pixels);

  const nearest = style === 'cells';
  const across = locate(width, x, image.x, columns, nearest);
  const down = locate(height, [y[1], y[0]], image.y, rows, nearest);
  const neutral = shadesOf('amount', theme)[0];
  const step = (SHADES - 1 - zero) / LEVELS;
  const shades = style === 'levels' ? smooth.map((_, i) => smooth[Math.round(i / step) * step]) : smooth;
  // One row of the image, between two of its own, in shades.
  const line = new Int32Array(columns + 1);

  pixels.fill(neutral);
  for (let row = 0; row < height; row++) {
    if (down.cells[row] < 0) continue;
    const start = down.cells[row] * columns;
    const above = nearest ? start : start + columns;
    const share = down.shares[row] / 2 ** BITS;
    for (let i = 0; i < columns; i++) {
      const shade =
        zero + (gain * (values[start + i] + share * (values[above + i] - values[start + i])) || 0);
      line[i] = (clamped(shade) + 0.5) * 2 ** BITS;
    }
    const target = pixels.subarray(row * width, (row + 1) * width);
    if (!angles) {
      shadeRow(line, across, shades, target);
      continue;
    }
    across.cells.forEach((cell, column) => {
      if (cell < 0) return;
      const hue = shades[Math.round((angles[start + cell] / (2 * Math.PI) + 0.5) * (SHADES - 1))];
      target[column] = blend(neutral, hue, (line[cell] >> BITS) / (SHADES - 1));
    });
  }
  if (style === 'levels') outline(pixels, width, theme);
}

function shadeRow(
  line: Int32Array,
  { cells, shares }: ReturnType<typeof locate>,
  shades: Uint32Array,
  target: Uint32Array,
) {
  for (let column = 0; column < target.length; column++) {
    const cell = cells[column];
    if (cell < 0) continue;
    const rise = Math.imul(shares[column], line[cell + 1] - line[cell]) >> BITS;
    target[column] = shades[(line[cell] + rise) >> BITS];
  }
}

/** Draws a line wherever two flat colours meet. */
function outline(pixels: Uint32Array, width: number, theme: Theme): void {
  const [ink, share] = theme === 'light' ? [0x201818, 0.55] : [0xf0e8e8, 0.35];
  for (let at = 0; at < pixels.length - width; at++) {
    const edge = pixels[at] !== pixels[at + width] || (pixels[at] !== pixels[at + 1] && (at + 1) % width > 0);
    if (edge) pixels[at] = blend(pixels[at], ink, share);
  }
}
