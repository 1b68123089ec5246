import type { DataSet } from '../../measurement/data-set.ts';
import { nyquistOf } from '../../measurement/digitiser.ts';
import { distances, type Grid, linspace } from '../../numerics/grid.ts';
import { cutOffWithin, gammaOf, supportOf, transmission, type Window } from '../linear/filter.ts';
import { backProjection } from './back-projection.ts';

/** The paper's grid has no end at η = 1. */
const MOST_BANDWIDTHS = 32;

/** The paper's exp(γ/h²), times how much more noise the window lets through than its hard cut-off does. */
function noiseGain(cutOff: number, gamma: number, window: Window): number {
  const band = { cutOff, window };
  const frequencies = linspace(0, supportOf(band), 201);
  const variances = frequencies.map((t) => (t * transmission(band, t) * Math.exp(gamma * t * t)) ** 2);
  const below = (end: number) =>
    variances.reduce((sum, part, i) => (frequencies[i] <= end ? sum + part : sum));
  return Math.exp(gamma * cutOff ** 2) * Math.sqrt(below(Infinity) / below(1.001 * cutOff));
}

/** The values of 1/h of the paper's equation (38), without those at which noise swamps everything. */
export function lepskiGrid(n: number, gamma: number, window: Window = 'hard'): number[] {
  const limit = gamma > 0 ? Math.sqrt(Math.log(n) / (2 * gamma)) : Infinity;
  const span = Math.min(limit, MOST_BANDWIDTHS);
  const cutOffs = Array.from({ length: Math.floor(span) }, (_, m) => 2 / (1 - m / span));
  return [
    2,
    ...cutOffs.slice(1).filter((cutOff) => cutOff <= 20 && noiseGain(cutOff, gamma, window) <= Math.sqrt(n)),
  ];
}

const gridFor = (data: DataSet, window: Window) =>
  lepskiGrid(data.phase.length, gammaOf(data.eta), window).filter(
    (cutOff, m) => m === 0 || cutOff <= cutOffWithin(nyquistOf(data), window),
  );

export interface LepskiOptions {
  window: Window;
  kappa: number;
  lepskiX: number | 'auto';
}

/** The sup distances between the estimates on the paper's grid: `gaps[j][m]`, for each smoother m < j. */
export function* lepskiGaps(data: DataSet, grid: Grid, window: Window): Generator<undefined, number[][]> {
  const fields: Float64Array[] = [];
  const gaps: number[][] = [];
  for (const cutOff of gridFor(data, window)) {
    const field = backProjection(data, grid, { cutOff, window });
    gaps.push(fields.map((smoother) => distances(smoother, field, grid).sup));
    fields.push(field);
    yield;
  }
  return gaps;
}

/** The functional (34) is the sum of two terms, with a value for each 1/h of the grid. */
export interface LepskiFunctional {
  cutOffs: number[];
  /** How far sharper estimates differ from this one beyond their noise, floored at 0. It stands for the bias. */
  excesses: number[];
  /** The bound on this estimate's noise. */
  penalties: number[];
  /** The 1/h at which the sum is lowest. */
  chosen: number;
}

export function lepskiFunctional(
  data: DataSet,
  gaps: number[][],
  { kappa, lepskiX, window }: LepskiOptions,
): LepskiFunctional {
  const [n, gamma] = [data.phase.length, gammaOf(data.eta)];
  const cutOffs = gridFor(data, window);
  const logCount = Math.log(cutOffs.length);
  const ratio = (1 + (lepskiX === 'auto' ? logCount : lepskiX) + logCount) / n;
  const penalties = cutOffs.map(
    (cutOff) => 2 * kappa * noiseGain(cutOff, gamma, window) * Math.max(Math.sqrt(ratio), ratio),
  );
  const excesses = cutOffs.map((_, m) =>
    Math.max(...gaps.map((row, j) => (j > m ? row[m] - penalties[j] : 0)), 0),
  );
  const sums = excesses.map((excess, m) => excess + penalties[m]);
  return { cutOffs, excesses, penalties, chosen: cutOffs[sums.indexOf(Math.min(...sums))] };
}

export function* lepskiCutOff(
  data: DataSet,
  grid: Grid,
  options: LepskiOptions,
): Generator<undefined, number> {
  return lepskiFunctional(data, yield* lepskiGaps(data, grid, options.window), options).chosen;
}
