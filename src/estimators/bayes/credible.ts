import { largestMagnitude } from '../../numerics/grid.ts';
import type { Interval, Observable } from '../../quantum/observable.ts';
import { quantile } from '../ensemble.ts';
import type { Band } from '../estimator.ts';

/**
 * Holds 95% of the values, which are in rising order. An equal-tailed interval could never hold a value on the
 * boundary, so where the draws crowd against one, the interval starts there.
 */
export function credibleInterval(sorted: Float64Array, { range, period }: Observable): Interval {
  const [low, high] = [quantile(sorted, 0.025), quantile(sorted, 0.975)];
  const [below, above] = [low - range[0], range[1] - high];
  if (period || Math.min(below, above) > (high - low) / 2 + 1e-12) return [low, high];
  const clamped = (value: number) => Math.min(Math.max(value, range[0]), range[1]);
  return below < above
    ? [range[0], clamped(quantile(sorted, 0.95))]
    : [clamped(quantile(sorted, 0.05)), range[1]];
}

export const holding = (interval: Interval, ...values: number[]): Interval => [
  Math.min(interval[0], ...values),
  Math.max(interval[1], ...values),
];

/**
 * The draws' middle 95%, moved to lie about a centre. Near a pure state all draws stray to one side of their
 * centre, and the truth may lie as far to the other. A fragile observable is low at the centre too, by about as much again.
 */
export function aboutCentre(sorted: Float64Array, centre: number, { range, fragile }: Observable): Interval {
  const [low, middle, high] = [0.025, 0.5, 0.975].map((share) => quantile(sorted, share));
  const moved = (end: number) => Math.min(Math.max(centre + end - middle, range[0]), range[1]);
  return holding([moved(low), moved(fragile ? high + Math.max(centre - middle, 0) : high)], centre);
}

/** The least weight that a point has in the band's norm, beside the point where the curves vary most. */
const NARROWEST = 0.2;

/**
 * The smallest ball around `centre` that holds 95% of the curves, in a sup norm weighted by their spread at each
 * point. The envelope of those same curves would hold a further one far less often than that.
 */
export function credibleBand(centre: Float64Array, curves: Float64Array[], floor = -Infinity): Band {
  if (curves.length < 2) return { value: centre };
  const spread = new Float64Array(centre.length);
  for (const curve of curves)
    for (let i = 0; i < spread.length; i++) spread[i] += (curve[i] - centre[i]) ** 2;
  const least = NARROWEST ** 2 * largestMagnitude(spread) + Number.MIN_VALUE;
  const scale = spread.map((squares) => Math.sqrt(squares + least));
  const distances = Float64Array.from(curves, (curve) => {
    let largest = 0;
    for (let i = 0; i < scale.length; i++)
      largest = Math.max(largest, Math.abs(curve[i] - centre[i]) / scale[i]);
    return largest;
  });
  const radius = quantile(distances.sort(), 0.95);
  return {
    value: centre,
    low: centre.map((value, i) => Math.max(value - radius * scale[i], floor)),
    high: centre.map((value, i) => value + radius * scale[i]),
  };
}
