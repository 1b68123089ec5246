import { cachedOn, RecentCache } from '../numerics/cache.ts';
import { distances, type Grid } from '../numerics/grid.ts';
import { InputError } from '../parameters/input-error.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { comparedWith, observables } from '../quantum/observables.ts';
import { buildState } from '../quantum/states/build.ts';
import { wignerOn } from '../quantum/wigner.ts';
import type { Reference } from './frame.ts';

const built = new RecentCache<DensityMatrix>(3);

/** The state that a setting names: the same object each time, so that it can key the caches below. */
export function stateNamed(spec: string, setting: 'state' | 'target'): DensityMatrix {
  try {
    return built.get(spec, () => buildState(spec));
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, setting) : error;
  }
}

export const exactWigner = cachedOn(wignerOn, 2);

export const exactObservables = cachedOn((rho: DensityMatrix): Record<string, number> => {
  const values = observables.map((observable) => [observable.name, observable.of(rho)] as const);
  return Object.fromEntries(values.filter(([, value]) => Number.isFinite(value)));
});

export const comparisonsWith = cachedOn((rho: DensityMatrix) => comparedWith(rho));

/** The parts of a frame that set its estimate of W beside a known state. */
export function comparedOn(grid: Grid, estimate: Float64Array, kind: Reference['kind'], rho: DensityMatrix) {
  const wigner = exactWigner(rho, grid);
  return {
    reference: { kind, rho, wigner, observables: exactObservables(rho) },
    error: distances(estimate, wigner, grid),
  };
}
