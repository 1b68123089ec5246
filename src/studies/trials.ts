// One simulated data set each, reconstructed and held against its truth.
import { type Refusal, refusalFrom } from '../engine/outcome.ts';
import { exactWigner, stateNamed } from '../engine/reference.ts';
import type { Settings } from '../engine/settings.ts';
import { solverFor } from '../engine/solver.ts';
import type { Estimate, Problem } from '../estimators/estimator.ts';
import { backProjection } from '../estimators/kernel/back-projection.ts';
import { lepskiFunctional, type LepskiFunctional, lepskiGaps } from '../estimators/kernel/lepski.ts';
import { cutOffBy } from '../estimators/kernel/rules.ts';
import { gammaOf } from '../estimators/linear/filter.ts';
import { inlinePool } from '../estimators/tasks.ts';
import { simulateReadings } from '../measurement/simulator.ts';
import { completed } from '../numerics/cache.ts';
import { distances, type Grid, spacingOf } from '../numerics/grid.ts';
import { multiply } from '../numerics/matrix.ts';
import { observables } from '../quantum/observables.ts';
import { aimedState } from './plan.ts';

/** How one estimate fared. */
export interface Score {
  sup: number;
  l2: number;
  /** The L² error once both functions are blurred by the detector's noise. */
  blurred?: number;
  /** The estimate less the truth. */
  residual?: Float32Array;
  /** The kernel's 1/h. */
  cutOff?: number;
  /** Whether the 95% interval of the minimum of W lies below zero, at a dip that is the state's own. */
  seen?: boolean;
  converged?: boolean;
}

export const RULES = ['auto', 'lepski', 'minimax'] as const;
export type Rule = (typeof RULES)[number];

function problemOf(settings: Settings, grid: Grid) {
  const rho = stateNamed(settings.state, 'state');
  const readings = simulateReadings(rho, settings);
  const data = settings.assumedEta === 'detector' ? readings : { ...readings, eta: settings.assumedEta };
  const problem: Problem = {
    data,
    grid,
    pool: inlinePool,
    live: false,
    oracle: (on) => exactWigner(rho, on),
  };
  return { problem, truth: exactWigner(rho, grid) };
}

function scoreOf(wigner: Float64Array, truth: Float64Array, grid: Grid) {
  const residual = new Float32Array(wigner.length);
  for (let i = 0; i < residual.length; i++) residual[i] = wigner[i] - truth[i];
  return { ...distances(wigner, truth, grid), residual };
}

/** The L² norm of a field after a Gaussian blur of variance 2γ, which multiplies its spectrum by exp(−γt²). */
export function blurredNorm(field: Float32Array, grid: Grid, gamma: number): number {
  const { size } = grid;
  const bell = (cells: number) => (cells ? Math.exp(-((cells * spacingOf(grid)) ** 2) / (4 * gamma)) : 1);
  let total = 1;
  for (let cells = 1; bell(cells) > 1e-12; cells++) total += 2 * bell(cells);
  const taps = Float64Array.from({ length: size }, (_, cells) =>
    bell(cells) > 1e-12 ? bell(cells) / total : 0,
  );
  const blur = new Float64Array(size * size).map(
    (_, at) => taps[Math.abs(Math.floor(at / size) - (at % size))],
  );
  const shape = [size, size, size] as const;
  const blurred = multiply(multiply(blur, new Float64Array(field), shape), blur, shape);
  return distances(blurred, new Float64Array(blurred.length), grid).l2;
}

const minimum = observables.find(({ name }) => name === 'wignerMinimum')!;

const lowestAt = (field: Float64Array) =>
  field.reduce((best, value, i) => (value < field[best] ? i : best), 0);

/** A cut-off rings, and that gives shallow but certain dips to states that have none. */
function hasTrueDip(wigner: Float64Array, truth: Float64Array): boolean {
  const at = lowestAt(wigner);
  return truth[at] < 0 && wigner[at] < truth[lowestAt(truth)] / 4;
}

/** Runs `settings.method`, as the explorer would. With `seeks` it looks for negativity instead of keeping the map. */
export async function methodTrial(input: {
  settings: Settings;
  grid: Grid;
  seeks: boolean;
}): Promise<Score | Refusal> {
  const { settings, grid, seeks } = input;
  const { solve, options } = await solverFor(seeks ? settings : { ...settings, bootstrap: 0 });
  const { problem, truth } = problemOf(settings, grid);
  const isTrue = (wigner: Float64Array) => hasTrueDip(wigner, exactWigner(aimedState(settings), grid));
  let last: Estimate | undefined;
  try {
    for await (const estimate of solve(problem, options)) {
      last = estimate ?? last;
      // Without a dip there is nothing for error bars to decide.
      if (seeks && estimate?.stage === 'answer' && !isTrue(estimate.wigner)) break;
    }
  } catch (error) {
    return refusalFrom(error);
  }
  const { wigner, converged, resolved, measure } = last!;
  const { residual, ...errors } = scoreOf(wigner, truth, grid);
  const score = {
    ...errors,
    converged,
    ...('bandwidth' in resolved && { cutOff: 1 / Number(resolved.bandwidth) }),
  };
  if (seeks) return { ...score, seen: (measure(minimum)?.interval?.[1] ?? 0) < 0 && isTrue(wigner) };
  return { ...score, residual, blurred: blurredNorm(residual, grid, gammaOf(settings.eta)) };
}

export interface KernelScores {
  /** One for each value. */
  scores: Score[];
  rules: Record<Rule, Score>;
  functional: LepskiFunctional;
}

/** The kernel estimate at each of many values of 1/h or of κ, and at each rule's choice. The readings are binned once. */
export function kernelTrial(input: {
  settings: Settings;
  grid: Grid;
  against: 'bandwidth' | 'kappa';
  values: number[];
}): KernelScores {
  const { settings, grid, against, values } = input;
  const { problem, truth } = problemOf(settings, grid);
  const { data } = problem;
  const { window } = settings;
  const known = new Map<number, Score>();
  const scoreAt = (cutOff: number): Score => {
    if (!known.has(cutOff))
      known.set(cutOff, { cutOff, ...scoreOf(backProjection(data, grid, { cutOff, window }), truth, grid) });
    return known.get(cutOff)!;
  };

  const gaps = completed(lepskiGaps(data, grid, window));
  const functional = lepskiFunctional(data, gaps, settings);
  const ruled = (rule: Rule): Score => ({
    ...scoreAt(rule === 'lepski' ? functional.chosen : completed(cutOffBy(rule, problem, settings))),
    residual: undefined,
  });
  return {
    scores: values.map((value) =>
      scoreAt(
        against === 'bandwidth' ? value : lepskiFunctional(data, gaps, { ...settings, kappa: value }).chosen,
      ),
    ),
    rules: { auto: ruled('auto'), lepski: ruled('lepski'), minimax: ruled('minimax') },
    functional,
  };
}
