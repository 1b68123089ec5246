import type { Frame } from '../engine/frame.ts';
import { linspace } from '../numerics/grid.ts';
import { banded, type Figure, rangeAround, spanOf } from './figure.ts';
import { formatNumber, radians } from './format.ts';
import { fieldImage } from './phase-space.ts';
import { valueAt } from './raster.ts';

const NORMAL_95 = 1.96;

/** W along the line through the origin at an angle in degrees, with a pointwise 95% band. */
export function cutFigure({ grid, wigner, uncertainty, reference }: Frame, angle: number): Figure {
  const along = linspace(-grid.extent, grid.extent, 2 * grid.size - 1);
  const [cos, sin] = [Math.cos(radians(angle)), Math.sin(radians(angle))];
  const cut = (field: Float64Array) => {
    const image = fieldImage(field, grid, { palette: 'wigner', limit: 1 }, 'W');
    return along.map((x) => valueAt(image, x * cos, x * sin));
  };
  const value = cut(wigner);
  const deviation = uncertainty && cut(uncertainty);
  const [low, high] = [-1, 1].map((side) => deviation?.map((sd, i) => value[i] + side * NORMAL_95 * sd));
  const marks = banded(along, { value, low, high }, 'estimate');
  const truth = reference && cut(reference.wigner);
  if (truth)
    marks.push({ kind: 'line', x: along, y: truth, ink: 'reference', dashed: true, label: reference.kind });
  const [lowest, highest] = spanOf(value).map((end) => formatNumber(end));
  return {
    x: { label: 'q cos φ + p sin φ', range: spanOf(along) },
    y: { label: 'W', range: rangeAround([0], low ?? value, high ?? value, truth) },
    marks: [{ kind: 'rule', y: 0, ink: 'faint' }, ...marks],
    summary: `Along the axis at ${angle}°, the estimate of W runs from ${lowest} to ${highest}.`,
  };
}
