import { type Norm, spreadOf, type Summary, type Tally } from './tally.ts';

/** Of log error against log n, with its standard error. */
export interface Slope {
  value: number;
  error: number;
}

/** By least squares, on logarithmic axes. */
export function logSlope(x: number[], y: number[]): number {
  const centre = spreadOf(x.map(Math.log)).mean;
  const offsets = x.map((value) => Math.log(value) - centre);
  return offsets.reduce((sum, offset, i) => sum + offset * Math.log(y[i]), 0) / Math.hypot(...offsets) ** 2;
}

/** A data set's points share their first readings, so only whole data sets are independent: each gives one slope. */
export function fittedSlope(values: number[], tallies: Tally[], norm: Norm): Slope {
  const slopes = tallies[0].scores
    .map((_, repeat) =>
      logSlope(
        values,
        tallies.map(({ scores }) => scores[repeat]?.[norm] ?? NaN),
      ),
    )
    .filter(Number.isFinite);
  const { mean, deviation } = spreadOf(slopes);
  return { value: mean, error: deviation / Math.sqrt(slopes.length) };
}

/** The share of experiments that must show negativity for their n to be enough. */
export const ENOUGH = 0.9;

export interface Needed {
  /** `about` is interpolated; the others say that the answer lies outside the values tried. */
  relation: 'about' | 'at most' | 'more than';
  n: number;
}

/** The n from which on negativity is seen often enough. `points` are those measured, from the lowest n up. */
export function readingsNeeded(values: number[], points: Pick<Summary, 'seen'>[]): Needed {
  const short = points.findLastIndex(({ seen }) => !(seen >= ENOUGH));
  if (short < 0) return { relation: 'at most', n: values[0] };
  if (short === points.length - 1) return { relation: 'more than', n: values[short] };
  const [before, after] = [points[short].seen || 0, points[short + 1].seen];
  const n = values[short] * (values[short + 1] / values[short]) ** ((ENOUGH - before) / (after - before));
  return { relation: 'about', n: Math.round(Number(n.toPrecision(2))) };
}
