import { cellsOf } from '../../measurement/cells.ts';
import type { DataSet } from '../../measurement/data-set.ts';
import { likelihoodOf } from '../../measurement/likelihood.ts';
import { cachedOn } from '../../numerics/cache.ts';
import type { Observable } from '../../quantum/observable.ts';
import { wignerOn } from '../../quantum/wigner.ts';
import { detectedDensity, valueOf } from '../ensemble.ts';
import type { Estimate, Problem, Solver } from '../estimator.ts';
import { type Arms, armsAbout } from './arms.ts';
import { fillArms } from './bootstrap.ts';
import { Digest } from './digest.ts';
import type { MaxlikOptions } from './index.ts';
import { intervalOf, marginalBand } from './intervals.ts';
import { chooseLevels, type LevelChoice } from './levels.ts';
import { climb, type Maximum } from './maximise.ts';
import { roughFit } from './preview.ts';
import { warningsAbout } from './warnings.ts';

/** What has been worked out for these readings and options, so that a new grid repeats none of it. */
const progressOf = cachedOn<DataSet, [MaxlikOptions], { choice?: LevelChoice; best?: Maximum; arms?: Arms }>(
  () => ({}),
  2,
);

const REPORT_MS = 300;

export const solve: Solver<MaxlikOptions> = async function* (problem, options) {
  const { data, grid, live, pool } = problem;
  const rank = options.rank === 'auto' ? undefined : options.rank;
  const known = progressOf(data, options);
  if (live && !known.best) {
    const rough = yield* roughFit(problem, options.levels, rank);
    yield { ...estimateOf(problem, rough, rank), converged: false, progress: { label: 'Fitting' } };
  }

  const choice = options.levels === 'auto' ? (known.choice ??= yield* chooseLevels(data)) : undefined;
  const levels = choice?.levels ?? Number(options.levels);
  const cells = cellsOf(data, levels);
  const best = (known.best ??= yield* climb(likelihoodOf(cells, levels), { rank, gap: options.gap }));
  const asked = new Set<Observable>();
  const answer: Estimate = {
    ...estimateOf(problem, best, rank),
    stage: options.bootstrap ? 'answer' : 'complete',
    warnings: warningsAbout(cells, best, choice),
    measure(observable) {
      asked.add(observable);
      return { value: valueOf(observable, best.rho) };
    },
  };
  const count = options.bootstrap;
  if (!count) {
    yield answer;
    return;
  }
  const underway = (done: number) => ({
    ...answer,
    progress: { label: 'Error bars', fraction: done / count },
  });
  yield underway(0);

  const arms = (known.arms ??= yield* armsAbout(data, best, rank));
  const digest = new Digest(grid, arms, asked);
  let reported = performance.now();
  for await (const done of fillArms(arms, { count, seed: options.bootstrapSeed, rank }, pool)) {
    yield* digest.catchUp();
    if (performance.now() - reported < REPORT_MS) continue;
    yield underway(done);
    reported = performance.now();
  }
  yield* digest.catchUp();
  yield {
    ...answer,
    stage: 'complete',
    uncertainty: digest.spread.deviation,
    diagnostics: { ...diagnosticsOf(best, rank), resamples: count },
    measure(observable) {
      const value = valueOf(observable, best.rho);
      return { value, interval: Number.isNaN(value) ? undefined : intervalOf(observable, value, arms) };
    },
    marginal: (phase, y, eta = data.eta) => marginalBand(best.rho, arms, eta, phase, y),
  };
};

const diagnosticsOf = ({ rho, logLikelihood, gap, steps }: Maximum, rank = rho.size) =>
  ({ kind: 'maxlik', logLikelihood, gap, certified: rank >= rho.size, steps, resamples: 0 }) as const;

function estimateOf({ data, grid }: Problem, maximum: Maximum, rank?: number): Estimate {
  const { rho, converged } = maximum;
  return {
    stage: 'preview',
    wigner: wignerOn(rho, grid),
    rho,
    physical: true,
    converged,
    resolved: { levels: rho.size },
    warnings: [],
    diagnostics: diagnosticsOf(maximum, rank),
    measure: (observable) => ({ value: valueOf(observable, rho) }),
    marginal: (phase, y, eta = data.eta) => ({ value: detectedDensity(rho, eta, phase, y) }),
  };
}
