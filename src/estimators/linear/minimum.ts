import type { Sinogram } from '../../measurement/sinogram.ts';
import { axisOf, type Grid } from '../../numerics/grid.ts';
import { normalQuantile } from '../../numerics/special.ts';
import type { Measured } from '../../quantum/observable.ts';
import { withInterval } from './scatter.ts';
import { errorAt, type PointResponse } from './variance-map.ts';

/**
 * The lowest point of a linear estimate. Noise alone makes a dip somewhere, so the interval is wide enough to hold
 * at all of its `resolvedPoints` at once.
 */
export function measureMinimum(
  sinogram: Sinogram,
  responseAt: PointResponse,
  grid: Grid,
  wigner: Float64Array,
  resolvedPoints: number,
): Measured {
  const lowest = placeOfLowest(wigner);
  const value = wigner[lowest];
  const axis = axisOf(grid);
  const point = [axis[lowest % grid.size], axis[Math.floor(lowest / grid.size)]];
  const width = -normalQuantile(0.025 / Math.max(resolvedPoints, 1));
  return withInterval(value, errorAt(sinogram, responseAt, point), width);
}

function placeOfLowest(values: Float64Array): number {
  let place = 0;
  let lowest = Infinity;
  for (let i = 0, n = values.length; i < n; i++) {
    const value = values[i];
    if (value < lowest) {
      lowest = value;
      place = i;
    }
  }
  return place;
}
