import type { Frame } from '../engine/frame.ts';
import { radians } from '../numerics/angles.ts';
import { type Grid, linspace } from '../numerics/grid.ts';
import { banded, type Figure, type Ink, type Mark, rangeAround, spanOf } from './figure.ts';
import { formatNumber } from '../numerics/format.ts';
import { fieldImage } from './phase-space.ts';
import { valueAt } from './raster.ts';

const NORMAL_95 = 1.96;

export interface Cut {
  frame: Frame;
  label: string;
  ink: Ink;
}

/** W along the line through the origin at an angle in degrees. A single estimate comes with its pointwise 95% band. */
export function cutFigure(cuts: Cut[], angle: number): Figure {
  const { grid, reference } = cuts[0].frame;
  const along = linspace(-grid.extent, grid.extent, 511);
  const [cos, sin] = [Math.cos(radians(angle)), Math.sin(radians(angle))];
  const sample = (field: Float64Array, on: Grid) => {
    const image = fieldImage(field, on, { palette: 'wigner', limit: 1 }, 'W');
    return along.map((x) => valueAt(image, x * cos, x * sin));
  };

  const curves = cuts.map(({ frame }) => {
    const value = sample(frame.wigner, frame.grid);
    const deviation = cuts.length === 1 && frame.uncertainty ? sample(frame.uncertainty, grid) : undefined;
    const [low, high] = [-1, 1].map((side) => deviation?.map((sd, i) => value[i] + side * NORMAL_95 * sd));
    return { value, low, high };
  });
  const marks: Mark[] = cuts.flatMap(({ label, ink }, i) => banded(along, curves[i], label, ink));
  const truth = reference && sample(reference.wigner, grid);
  if (truth)
    marks.push({ kind: 'line', x: along, y: truth, ink: 'reference', dashed: true, label: reference.kind });
  const spans = cuts.map(
    ({ label }, i) =>
      `${label} from ${spanOf(curves[i].value)
        .map((end) => formatNumber(end))
        .join(' to ')}`,
  );
  return {
    x: { label: 'q cos φ + p sin φ', range: spanOf(along) },
    y: {
      label: 'W',
      range: rangeAround([0], truth, ...curves.flatMap(({ value, low, high }) => [value, low, high])),
    },
    marks: [{ kind: 'rule', y: 0, ink: 'faint' }, ...marks],
    summary: `W along the axis at ${angle}°: ${spans.join('; ')}.`,
  };
}
