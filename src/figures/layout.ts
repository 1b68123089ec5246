import type { Axis, Figure } from './figure.ts';
import { ticksOf } from './ticks.ts';

/** Room for ticks and labels, in pixels. The two pairs have equal sums, so a square box gives a square map. */
const MARGIN = { left: 38, right: 6, top: 8, bottom: 36 };
const CHART_MARGIN = { ...MARGIN, left: 54, right: 12 };

export interface Scale {
  toPixel: (value: number) => number;
  toValue: (pixel: number) => number;
}

/** Where a figure's frame lies in its box. The scales count pixels from the frame's top left corner. */
export interface Layout {
  left: number;
  top: number;
  width: number;
  height: number;
  x: Scale;
  y: Scale;
}

function scaleOf({ range, logarithmic }: Axis, start: number, end: number): Scale {
  const warp = logarithmic ? Math.log : Number;
  const from = warp(range[0]);
  const slope = (end - start) / (warp(range[1]) - from || 1);
  return {
    toPixel: (value) => start + (warp(value) - from) * slope,
    toValue: (pixel) => (logarithmic ? Math.exp : Number)(from + (pixel - start) / slope),
  };
}

export function layOut({ x, y, square }: Pick<Figure, 'x' | 'y' | 'square'>, box: Size): Layout {
  const margin = square ? MARGIN : CHART_MARGIN;
  const across = Math.max(Math.floor(box.width) - margin.left - margin.right, 1);
  const down = Math.max(Math.floor(box.height) - margin.top - margin.bottom, 1);
  const [width, height] = square ? [Math.min(across, down), Math.min(across, down)] : [across, down];
  const left = margin.left + Math.floor((across - width) / 2);
  return { left, top: margin.top, width, height, x: scaleOf(x, 0, width), y: scaleOf(y, height, 0) };
}

export interface Size {
  width: number;
  height: number;
}

/** As many ticks as a frame has room for. */
export const frameTicks = (
  { x, y, square }: Pick<Figure, 'x' | 'y' | 'square'>,
  { width, height }: Size,
) => ({
  x: ticksOf(x, Math.max(width / (square ? 36 : 44), 3)),
  y: ticksOf(y, Math.max(height / (square ? 36 : 28), 3)),
});

/** A label at the side that is short enough to be read without turning it. */
export const standsUpright = (label: string) => label.length < 3;
