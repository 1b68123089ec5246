import { cachedOn } from '../numerics/cache.ts';
import type { Grid } from '../numerics/grid.ts';
import type { ColourScale } from './colour.ts';
import { type Figure, type Image, type Range, spanOf, type Values } from './figure.ts';
import { formatNumber } from '../numerics/format.ts';

/** The centre of the part of the plane on show, and how many times it is enlarged. */
export type Zoom = [q: number, p: number, factor: number];

export const WHOLE: Zoom = [0, 0, 1];

/** The nearest zoom that stays on the grid. */
export function zoomWithin(extent: number, [q, p, factor]: Zoom): Zoom {
  const room = extent - extent / factor;
  return [Math.min(Math.max(q, -room), room), Math.min(Math.max(p, -room), room), factor];
}

/** A drag asks this of each field several times. */
const fieldSpan = cachedOn((field: Values) => spanOf(field));

export const peakOf = (field: Values) => Math.max(...fieldSpan(field).map(Math.abs));

export function fieldImage(values: Values, grid: Grid, scale: ColourScale, label: string): Image {
  const side: Range = [-grid.extent, grid.extent];
  return { values, columns: grid.size, rows: grid.size, x: side, y: side, style: 'smooth', scale, label };
}

/** A field over phase space, with equal axes and p upward. */
export function phaseSpaceMap(image: Image, title: string, zoom: Zoom): Figure {
  const extent = image.x[1];
  const [q, p, factor] = zoomWithin(extent, zoom);
  const half = extent / factor;
  const [low, high] = fieldSpan(image.values);
  return {
    x: { label: 'q', range: [q - half, q + half] },
    y: { label: 'p', range: [p - half, p + half] },
    square: true,
    image,
    marks: [],
    summary: `${title}, for q and p within ±${formatNumber(extent, 2)}: ${image.label} runs from ${formatNumber(low)} to ${formatNumber(high)}.`,
  };
}

/** The limit of the scale that an estimate shares with its reference. The reference sets it, where there is one. */
export function sharedLimit(estimates: Float64Array[], reference?: Float64Array): number {
  const largest = Math.max(...estimates.map(peakOf));
  if (!reference) return largest;
  // Noise can make an estimate any size at all; past twice the reference it saturates and leaves the truth readable.
  const own = peakOf(reference);
  return largest > 1.25 * own ? Math.min(largest, 2 * own) : own;
}

export function difference(a: Float64Array, b: Float64Array, absolute = false): Float64Array {
  const result = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) result[i] = absolute ? Math.abs(a[i] - b[i]) : a[i] - b[i];
  return result;
}
