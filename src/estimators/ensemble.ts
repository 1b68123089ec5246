// Summaries of a set of states: a posterior's draws, or a bootstrap's resamples.
import { cachedOn } from '../numerics/cache.ts';
import type { Grid } from '../numerics/grid.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { detectedState } from '../quantum/loss.ts';
import { quadratureDensity } from '../quantum/marginal.ts';
import type { Observable } from '../quantum/observable.ts';
import { wignerOn } from '../quantum/wigner.ts';

const knownValues = cachedOn<DensityMatrix, [], WeakMap<Observable, number>>(() => new WeakMap());

/** An observable's value, worked out once for each matrix. */
export function valueOf(observable: Observable, rho: DensityMatrix): number {
  const known = knownValues(rho);
  const value = known.get(observable) ?? observable.of(rho);
  known.set(observable, value);
  return value;
}

/** Its values where it has one, in rising order. An angle is taken within half a turn of `centre`. */
export function valuesOver(
  observable: Observable,
  matrices: readonly DensityMatrix[],
  centre: number,
): Float64Array {
  const { period } = observable;
  return Float64Array.from(matrices, (rho) => {
    const value = valueOf(observable, rho);
    return period ? value - period * Math.round((value - centre) / period) : value;
  })
    .filter((value) => !Number.isNaN(value))
    .sort();
}

/** Of values in rising order. One more value of their kind falls below it with that probability. */
export function quantile(sorted: Float64Array, probability: number): number {
  const last = sorted.length - 1;
  const position = Math.min(Math.max(probability * (sorted.length + 1) - 1, 0), last);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.min(below + 1, last)] - sorted[below]);
}

/** How many states measure the noise that can hide an ideal value. */
export const NOISE_SAMPLES = 20;

/** Whether the states stray from their centre far enough to turn the ideal value into this one. */
export function couldBeNoise(
  { ideal, about }: NonNullable<Observable['noise']>,
  value: number,
  centre: DensityMatrix,
  states: readonly DensityMatrix[],
): boolean {
  const error = about(centre);
  return states
    .slice(0, NOISE_SAMPLES)
    .some((rho) => Math.abs(valueOf(error, rho) - ideal) >= Math.abs(value - ideal));
}

/** The density of the detector's readings. The loss is applied once for each matrix. */
export function detectedDensity(
  rho: DensityMatrix,
  eta: number,
  phase: number,
  y: Float64Array,
): Float64Array {
  return quadratureDensity(detectedState(rho, eta), phase, y);
}

/** The standard deviation of W over the matrices added so far, in memory that does not grow. */
export class WignerSpread {
  count = 0;
  private readonly grid: Grid;
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;

  constructor(grid: Grid) {
    this.grid = grid;
    this.sums = new Float64Array(grid.size ** 2);
    this.squares = new Float64Array(grid.size ** 2);
  }

  /** Returns that matrix's W. */
  add(rho: DensityMatrix): Float64Array {
    const { sums, squares } = this;
    const field = wignerOn(rho, this.grid);
    for (let i = 0; i < field.length; i++) {
      sums[i] += field[i];
      squares[i] += field[i] * field[i];
    }
    this.count++;
    return field;
  }

  get deviation(): Float64Array {
    const { sums, squares, count } = this;
    const deviation = new Float64Array(sums.length);
    for (let i = 0; i < sums.length && count > 1; i++) {
      deviation[i] = Math.sqrt(Math.max(squares[i] - sums[i] ** 2 / count, 0) / (count - 1));
    }
    return deviation;
  }
}
