import type { Mark, Values } from './figure.ts';
import type { Layout } from './layout.ts';

/** Far outside any frame, yet within what a browser draws correctly. */
const FAR = 1e4;

const rounded = (pixel: number) => Math.round(10 * Math.min(Math.max(pixel, -FAR), FAR)) / 10;

/** A mark as an SVG path, in the pixels of its frame. */
export function pathOf(mark: Mark, layout: Layout): string {
  const across = (value: number) => rounded(layout.x.toPixel(value));
  const up = (value: number) => rounded(layout.y.toPixel(value));
  const each = (x: Values, piece: (i: number) => string) =>
    Array.from(x, (_, i) => piece(i)).filter((text) => !text.includes('NaN'));
  const points = (x: Values, y: Values) => each(x, (i) => `${across(x[i])},${up(y[i])}`);
  const joined = (list: string[]) => (list.length > 0 ? `M${list.join(' ')}` : '');

  switch (mark.kind) {
    case 'line':
      return joined(points(mark.x, mark.y));
    case 'band':
      return joined([...points(mark.x, mark.high), ...points(mark.x, mark.low).reverse()]);
    case 'whiskers':
      return each(
        mark.x,
        (i) => `M${across(mark.x[i]) - 2},${up(mark.low[i])}h4h-2V${up(mark.high[i])}h-2h4`,
      ).join('');
    case 'bars':
      return each(mark.x, (i) => {
        const [left, right] = [across(mark.x[i] - mark.width / 2), across(mark.x[i] + mark.width / 2)];
        return `M${left},${up(0)}V${up(mark.y[i])}H${right}V${up(0)}z`;
      }).join('');
    case 'points':
      return each(mark.x, (i) => {
        const r = rounded(mark.radii?.[i] ?? 3);
        return `M${across(mark.x[i]) - r},${up(mark.y[i])}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
      }).join('');
    case 'rule':
      return mark.x === undefined
        ? `M0,${up(mark.y ?? 0)}H${layout.width}`
        : `M${across(mark.x)},0V${layout.height}`;
  }
}

const BLOCK = 'M1,1h12v8H1z';

/** The legend's sample of each kind of mark, in a box of 14 × 10. */
export const swatches: Record<Mark['kind'], string> = {
  line: 'M0,5h14',
  band: BLOCK,
  bars: BLOCK,
  whiskers: 'M5,1h4h-2v8h-2h4',
  points: 'M4,5a3,3 0 1 0 6,0a3,3 0 1 0 -6,0',
  rule: 'M7,0v10',
};

/** One mark for each label. */
export const legendOf = (marks: Mark[]) =>
  new Map(marks.flatMap((mark) => (mark.label ? [[mark.label, mark]] : [])));
