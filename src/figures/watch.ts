import type { Arrivals } from '../engine/watch/arrivals.ts';
import type { ScenePicture } from '../engine/watch/scenes.ts';
import { degrees, radians } from '../numerics/angles.ts';
import { type Grid, linspace } from '../numerics/grid.ts';
import { type Figure, type Image, type Mark, rangeAround, spanOf, type Values } from './figure.ts';
import { formatCount, formatFixed, formatNumber } from '../numerics/format.ts';
import { PHASE_AXIS, readingsFigure } from './measurement.ts';
import { fieldImage, phaseSpaceMap, WHOLE } from './phase-space.ts';
import { valueAt } from './raster.ts';

export const wignerImage = (field: Values, grid: Grid, limit: number, label = 'W') =>
  fieldImage(field, grid, { palette: 'wigner', limit }, label);

export const wignerMap = (title: string, field: Values, grid: Grid, limit: number) =>
  phaseSpaceMap(wignerImage(field, grid, limit), title, WHOLE);

/** Dots while they can be told apart, and then counts in cells. The newest stand out unless the run is `over`. */
export function arrivalsFigure({ count, latest, picture, reach }: Arrivals, over: boolean): Figure {
  const [x, y] = [latest.phase.map(degrees), latest.quadrature];
  const radius = Math.max(3.6 - 0.7 * Math.log10(count), 1.3);
  const fresh = Math.min(Math.ceil(count / 30), 40);
  const newest: Mark[] = over
    ? []
    : [
        { kind: 'rule', x: x.at(-1), ink: 'faint' },
        {
          kind: 'points',
          x: x.slice(-fresh),
          y: y.slice(-fresh),
          radii: x.slice(-fresh).map((_, i) => (i === fresh - 1 ? 5 : radius + 1)),
          ink: 'series1',
        },
      ];
  if (picture) return { ...readingsFigure(picture, reach), marks: newest };
  return {
    x: PHASE_AXIS,
    y: { label: 'reading y', range: [-reach, reach] },
    marks: [{ kind: 'points', x, y, radii: x.map(() => radius), ink: 'estimate' }, ...newest],
    summary: `${formatCount(count)} readings against their phase. The last is ${formatFixed(y.at(-1)!, 2)}, at ${x.at(-1)!.toFixed(0)}°.`,
  };
}

/** A disc of phase space, and beside it a screen that turns with the phase and carries a curve. */
export interface Turntable {
  image: Image;
  radius: number;
  /** In degrees. */
  phi: number;
  x: Float64Array;
  curve: Float64Array;
  summary: string;
}

/** How far from the centre the screen's zero, the curve's peak and the picture's edge lie, in radii. */
const [SCREEN, PEAK] = [1.08, 1.56];
export const TURNTABLE_EDGE = 1.6;

/** The curve as it stands at φ = 0, in radii: where its zero is, and its points within the disc's width. */
export function screenCurve({ radius, x, curve }: Turntable) {
  const inside = (_: number, i: number) => Math.abs(x[i]) <= radius * (1 + 1e-9);
  const values = curve.filter(inside);
  const [low, high] = spanOf([0], values);
  const gain = (PEAK - SCREEN) / (high - low || 1);
  const zero = SCREEN - gain * low;
  return {
    zero,
    along: x.filter(inside).map((at) => at / radius),
    up: values.map((value) => zero + gain * value),
  };
}

/** The turntable as a plain plot, to be saved. */
export function turntableFigure(turntable: Turntable): Figure {
  const { image, radius, phi, summary } = turntable;
  const { zero, along, up } = screenCurve(turntable);
  const [cos, sin] = [radius * Math.cos(radians(phi)), radius * Math.sin(radians(phi))];
  const turned = (heights: Float64Array) => ({
    x: along.map((at, i) => at * cos - heights[i] * sin),
    y: along.map((at, i) => at * sin + heights[i] * cos),
  });
  const range = [-TURNTABLE_EDGE * radius, TURNTABLE_EDGE * radius] as const;
  return {
    x: { label: 'q', range },
    y: { label: 'p', range },
    square: true,
    image,
    marks: [
      { kind: 'line', ...turned(up.map(() => zero)), ink: 'faint', thin: true },
      { kind: 'line', ...turned(up), ink: 'estimate' },
    ],
    summary,
  };
}

/** W along the line q cos φ + p sin φ = x. Its area is the height of the shadow at x. */
export function rayFigure(image: Image, radius: number, phi: number, x: number): Figure {
  const [cos, sin] = [Math.cos(radians(phi)), Math.sin(radians(phi))];
  const s = linspace(-radius, radius, 401);
  const values = s.map((at) => valueAt(image, x * cos - at * sin, x * sin + at * cos) || 0);
  const zeros = new Float64Array(s.length);
  const [above, below] = [Math.max, Math.min].map((keep) => values.map((value) => keep(value, 0)));
  const [gained, lost] = [above, below].map(
    (part) => (s[1] - s[0]) * part.reduce((sum, value) => sum + value),
  );
  const { limit } = image.scale;
  return {
    x: { label: 'distance along the ray', range: [-radius, radius] },
    y: { label: 'W', range: [-1.08 * limit, 1.08 * limit] },
    marks: [
      {
        kind: 'band',
        x: s,
        low: zeros,
        high: above,
        ink: 'series1',
        label: `area +${formatFixed(gained, 2)}`,
      },
      {
        kind: 'band',
        x: s,
        low: below,
        high: zeros,
        ink: 'series4',
        label: `area −${formatFixed(-lost, 2)}`,
      },
      { kind: 'line', x: s, y: values, ink: 'reference' },
    ],
    summary: `W along the ray at x = ${formatFixed(x, 2)}. Its positive part has the area ${formatFixed(gained, 2)}, and its negative part ${formatFixed(-lost, 2)}.`,
  };
}

type Projection = ScenePicture<'projection'>;

/** The readings near the last angle, scaled as the estimator takes them. */
export function histogramFigure({ near, radius }: Projection, eta: number): Figure {
  const { centres, density, count } = near.histogram;
  const [z, heights] = [
    centres.map((y) => y / Math.sqrt(eta)),
    density.map((value) => value * Math.sqrt(eta)),
  ];
  return {
    x: { label: 'x = y / √η', range: [-radius, radius] },
    y: { label: 'density', range: rangeAround([0], heights) },
    marks: [{ kind: 'bars', x: z, y: heights, width: z[1] - z[0], ink: 'faint' }],
    summary: `A histogram of the ${formatCount(count)} readings near ${degrees(near.phase).toFixed(0)}°.`,
  };
}

export function profileFigure(
  { x, radius }: Projection,
  y: Float64Array,
  label: string,
  what: string,
): Figure {
  const [low, high] = spanOf(y);
  return {
    x: { label: 'x', range: [-radius, radius] },
    y: { label, range: rangeAround([0], y) },
    marks: [
      { kind: 'band', x, low: new Float64Array(x.length), high: y, ink: 'estimate' },
      { kind: 'line', x, y, ink: 'estimate' },
    ],
    summary: `${what}. It runs from ${formatNumber(low)} to ${formatNumber(high)}.`,
  };
}
