import type { DataSet } from '../../measurement/data-set.ts';
import { distances, type Grid } from '../../numerics/grid.ts';
import { gammaOf, type Window } from '../linear/filter.ts';
import { backProjection } from './back-projection.ts';

/** The paper's grid has no end at η = 1. */
const MOST_BANDWIDTHS = 32;

/** The values of 1/h of the paper's equation (38), without those at which noise swamps everything. */
export function lepskiGrid(n: number, gamma: number): number[] {
  const limit = gamma > 0 ? Math.sqrt(Math.log(n) / (2 * gamma)) : Infinity;
  const span = Math.min(limit, MOST_BANDWIDTHS);
  const cutOffs = Array.from({ length: Math.floor(span) }, (_, m) => 2 / (1 - m / span));
  return [2, ...cutOffs.slice(1).filter((cutOff) => cutOff <= Math.min(limit, 20))];
}

export interface LepskiOptions {
  window: Window;
  kappa: number;
  lepskiX: number | 'auto';
}

/** The 1/h that minimises the functional (34), whose maximum is floored at 0. */
export function* lepskiCutOff(
  data: DataSet,
  grid: Grid,
  { window, kappa, lepskiX }: LepskiOptions,
): Generator<undefined, number> {
  const [n, gamma] = [data.phase.length, gammaOf(data.eta)];
  const cutOffs = lepskiGrid(n, gamma);
  const logCount = Math.log(cutOffs.length);
  const ratio = (1 + (lepskiX === 'auto' ? logCount : lepskiX) + logCount) / n;
  const penalties = cutOffs.map(
    (cutOff) => 2 * kappa * Math.exp(gamma * cutOff ** 2) * Math.max(Math.sqrt(ratio), ratio),
  );

  const fields: Float64Array[] = [];
  const excesses = cutOffs.map(() => 0);
  for (const [j, cutOff] of cutOffs.entries()) {
    const field = backProjection(data, grid, { cutOff, window });
    fields.forEach((smoother, m) => {
      excesses[m] = Math.max(excesses[m], distances(smoother, field, grid).sup - penalties[j]);
    });
    fields.push(field);
    yield;
  }
  const functional = excesses.map((excess, m) => excess + penalties[m]);
  return cutOffs[functional.indexOf(Math.min(...functional))];
}
