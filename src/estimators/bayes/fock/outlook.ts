import { axisOf } from './legs.ts';

/**
 * More loss needs a brighter source. Along that ridge the logarithm of level j's weight rises by about
 * slope × (j − pivot) for each unit by which loss less gain passes `from`, and the pivot moves with the `variance` of
 * the photon number. It bends the coordinates, never the density.
 */
export type Ridge = Record<'from' | 'pivot' | 'slope' | 'variance', number>;

/** What the start and warm-up found out, which every later point inherits. */
export interface Outlook {
  ridge: Ridge;
  /** The direction of the source's legs, if it may be a cat. */
  axis?: number;
  /** For each level of the source that stands alone, the logarithm of its weight over its neighbours'. Else 0. */
  peaks: number[];
}

export const blankOutlook: Outlook = { ridge: { from: 0, pivot: 0, slope: 0, variance: 0 }, peaks: [] };

/** A tilt of t adds t × the variance to the photon number, and a loss of t takes t × the mean. */
export function ridgeOf(source: Float64Array, [loss, gain]: Iterable<number>): Ridge {
  const [weight, first, second] = [0, 1, 2].map((power) =>
    source.reduce((sum, value, i) => sum + (i >> 1) ** power * value * value, 0),
  );
  const pivot = first / weight;
  const variance = second / weight - pivot ** 2;
  return { from: loss - gain, pivot, slope: pivot / Math.max(variance, pivot, 1e-9), variance };
}

/**
 * Moves the ridge towards where the chain stands after that many sweeps, as a running mean that forgets the early
 * ones. The start's fit has as little loss as the readings allow, which may be far less than the draws have.
 */
export function following(
  outlook: Outlook,
  source: Float64Array,
  strengths: Float64Array,
  sweeps: number,
): Outlook {
  const ridge = ridgeOf(source, strengths);
  for (const key of ['from', 'pivot', 'slope', 'variance'] as const)
    ridge[key] = outlook.ridge[key] + (ridge[key] - outlook.ridge[key]) / (2 + sweeps / 8);
  return { ...outlook, ridge, axis: axisOf(source) };
}
