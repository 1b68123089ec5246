import type { DensityMatrix } from './density-matrix.ts';

/** A number that physicists report of a state. */
export interface Observable {
  /** Its key in a result. */
  name: string;
  label: string;
  unit?: string;
  /** The values that a physical state can give. */
  range: readonly [number, number];
  /** Levels too faint to measure raise it if their phases agree, and lower it about as much if they are random. */
  fragile?: boolean;
  /** For an angle, the turn after which it repeats. */
  period?: number;
  /** For the probability of a photon number, that number. */
  level?: number;
  /** NaN where the state gives it no meaning, as with g²(0) of the vacuum. */
  of(rho: DensityMatrix): number;
  /** Where its value alone gives that after loss, which a matrix cut to a few levels would not. */
  afterLoss?: (value: number, eta: number) => number;
  /** Where the observable is tr(ρ O): that O, on the given number of levels. */
  operator?: (levels: number) => DensityMatrix;
  /**
   * Where noise can only push it away from an `ideal` value, as it lends negativity to a state that has none:
   * how far that can go for an estimate of `truth`. A `witness` is ideal only when this one is, and may be keener.
   */
  noise?: { ideal: number; about: (truth: DensityMatrix) => Observable; witness?: Observable };
}

export type Interval = [low: number, high: number];

/** An estimated value. */
export interface Measured {
  value: number;
  /** Statistical, 95%. */
  interval?: Interval;
  /** The values at the two ends of the efficiency's uncertainty. */
  systematic?: Interval;
  /** The value for the light as detected, with no correction for loss. */
  uncorrected?: number;
}
