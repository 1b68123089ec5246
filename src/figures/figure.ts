import type { ColourScale } from './colour.ts';

export type Range = readonly [from: number, to: number];
export type Values = ArrayLike<number>;

export interface Axis {
  label: string;
  range: Range;
  logarithmic?: boolean;
  /** Ticks fall on whole numbers only. */
  integer?: boolean;
  /** The distance between ticks, where a round decimal one would be wrong, as with degrees. */
  step?: number;
}

/** A field of colours. Cell (column, row) is at row * columns + column. */
export interface Image {
  values: Values;
  /** Turns the values into magnitudes, coloured by these angles. */
  angles?: Values;
  columns: number;
  rows: number;
  /** Where the first and last columns and rows have their centres. */
  x: Range;
  y: Range;
  style: 'smooth' | 'levels' | 'cells';
  scale: ColourScale;
  /** What the colour stands for. */
  label: string;
}

/** The part that a mark plays. The theme gives each its colour. */
export type Ink = 'estimate' | 'reference' | 'data' | 'faint' | `series${number}`;

const SERIES = 6;

/** The ink of one among several chains, methods or rules. */
export const seriesInk = (index: number): Ink => `series${index % SERIES}`;

type Shape =
  | { kind: 'line'; x: Values; y: Values; dashed?: boolean; thin?: boolean }
  | { kind: 'band' | 'whiskers'; x: Values; low: Values; high: Values }
  | { kind: 'bars'; x: Values; y: Values; width: number }
  | { kind: 'points'; x: Values; y: Values; radii?: Values }
  | { kind: 'rule'; x?: number; y?: number; dashed?: boolean };

/** A mark with a label is listed in the legend. */
export type Mark = Shape & { ink: Ink; label?: string };

/** A 2-D plot as plain data. */
export interface Figure {
  x: Axis;
  y: Axis;
  square?: boolean;
  image?: Image;
  marks: Mark[];
  /** What the plot shows, for those who cannot see it. */
  summary: string;
}

/** The lowest and highest finite values. */
export function spanOf(...lists: (Values | undefined)[]): Range {
  let low = Infinity;
  let high = -Infinity;
  for (const list of lists) {
    for (let i = 0, count = list?.length ?? 0; i < count; i++) {
      const value = list![i];
      if (value < low && value > -Infinity) low = value;
      if (value > high && value < Infinity) high = value;
    }
  }
  return low <= high ? [low, high] : [0, 0];
}

/** A range that holds the values with some room to spare. An end at zero stays there. */
export function rangeAround(...lists: (Values | undefined)[]): Range {
  const [low, high] = spanOf(...lists);
  const room = 0.08 * (high - low || Math.abs(high) || 1);
  return [low === 0 ? 0 : low - room, high + room];
}

/** A curve over its band, where it has one. */
export function banded(
  x: Values,
  { value, low, high }: { value: Values; low?: Values; high?: Values },
  label: string,
  ink: Ink = 'estimate',
): Mark[] {
  const line: Mark = { kind: 'line', x, y: value, ink, label };
  return low && high ? [{ kind: 'band', x, low, high, ink, label: '95% band' }, line] : [line];
}
