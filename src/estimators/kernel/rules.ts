import type { DataSet } from '../../measurement/data-set.ts';
import { cachedOn, Resumable } from '../../numerics/cache.ts';
import { distances, type Grid, linspace } from '../../numerics/grid.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { Problem } from '../estimator.ts';
import { gammaOf, type Window } from '../linear/filter.ts';
import { automaticCutOff, highestCutOff, LOWEST_CUT_OFF } from './auto.ts';
import { backProjection } from './back-projection.ts';
import type { BandwidthRule, KernelOptions } from './index.ts';
import { lepskiCutOff, type LepskiOptions } from './lepski.ts';

/** The value of 1/h that a rule picks. */
export function* cutOffBy(
  rule: BandwidthRule,
  problem: Problem,
  { window, kappa, lepskiX, beta, r }: KernelOptions,
): Generator<undefined, number> {
  const { data, grid } = problem;
  switch (rule) {
    case 'auto':
      return automaticCutOff(data, window);
    case 'minimax':
      return minimaxCutOff(data, beta, r);
    case 'lepski':
      return yield* lepskiRuns(data, grid, { window, kappa, lepskiX }).finish();
    case 'oracle':
      return (yield* errorCurve(problem, window)).best;
  }
}

const lepskiRuns = cachedOn(
  (data: DataSet, grid: Grid, options: LepskiOptions) => new Resumable(lepskiCutOff(data, grid, options)),
);

/** The root of γT² + βTʳ = ½ log n, the paper's equation (28), by bisection. */
function minimaxCutOff({ eta, phase }: DataSet, beta: number, r: number): number {
  let [low, high] = [LOWEST_CUT_OFF, 20];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (gammaOf(eta) * middle ** 2 + beta * middle ** r < Math.log(phase.length) / 2) low = middle;
    else high = middle;
  }
  return low;
}

interface ErrorCurve {
  /** Rising, and stopping once noise has made the error far larger than at first. */
  cutOffs: Float64Array;
  errors: Float64Array;
  best: number;
}

const errorCurves = cachedOn<DataSet, [Grid, Window], { run?: Resumable<ErrorCurve> }>(() => ({}));

/** The true sup error against 1/h. */
export function errorCurve(
  { data, grid, oracle }: Problem,
  window: Window,
): Generator<undefined, ErrorCurve> {
  if (!oracle) {
    throw new InputError(
      'The oracle bandwidth needs the true state, which measured data lack; use auto.',
      'bandwidth',
    );
  }
  return (errorCurves(data, grid, window).run ??= new Resumable(
    scanErrors(data, grid, oracle, window),
  )).finish();
}

const SCAN_STEP = 0.25;

function* scanErrors(
  data: DataSet,
  grid: Grid,
  oracle: (grid: Grid) => Float64Array,
  window: Window,
): Generator<undefined, ErrorCurve> {
  const truth = oracle(grid);
  const errorAt = (cutOff: number) =>
    distances(backProjection(data, grid, { cutOff, window }), truth, grid).sup;
  const [cutOffs, errors]: number[][] = [[], []];
  for (let cutOff = LOWEST_CUT_OFF; cutOff <= highestCutOff(data); cutOff += SCAN_STEP) {
    cutOffs.push(cutOff);
    errors.push(errorAt(cutOff));
    yield;
    if (errors[errors.length - 1] > 2 * errors[0]) break;
  }
  let lowest = Math.min(...errors);
  let best = cutOffs[errors.indexOf(lowest)];
  for (const cutOff of linspace(best - 0.8 * SCAN_STEP, Math.min(best + 0.8 * SCAN_STEP, 20), 8)) {
    const error = errorAt(cutOff);
    if (error < lowest) [lowest, best] = [error, cutOff];
    yield;
  }
  return { cutOffs: Float64Array.from(cutOffs), errors: Float64Array.from(errors), best };
}
