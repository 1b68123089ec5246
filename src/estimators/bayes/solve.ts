import { cellsOf } from '../../measurement/cells.ts';
import type { Estimate, Problem } from '../estimator.ts';
import { roughFit } from '../maxlik/preview.ts';
import type { Pool } from '../tasks.ts';
import { newChain, type Run, samplerOf } from './chain.ts';
import { type ChainOptions, MAX_DRAWS, MIN_DRAWS } from './parameters.ts';
import { firstPicture, Posterior } from './posterior.ts';
import { type PriorName, priors } from './priors.ts';
import { ChainRecord } from './record.ts';
import { roughEstimate } from './rough.ts';
import type { Prior } from './sampler.ts';
import { WARM_UP, warmUpOf } from './sweep.ts';

/** Cells this much wider than maximum likelihood's cost half as much, and lose at most a tenth of the information. */
const COARSENESS = 1.5;

/** Convergence is first checked at this many draws over all chains, and again at each growth by this factor. */
const FIRST_CHECK = 600;
const CHECK_GROWTH = 1.1;

/** Chains that are still apart after this much work, about a minute of one processor, give up. */
const PATIENCE = 4e10;

/** Whole draws that are worked out for each preview, and for each snapshot once the chains have stopped. */
const PREVIEW_DRAWS = 8;
const FINAL_DRAWS = 48;

export const posteriorSolver = (prior: PriorName) =>
  async function* (problem: Problem, options: ChainOptions): AsyncGenerator<Estimate | undefined, void> {
    const { live, pool } = problem;
    const none = new Float64Array(0);
    const data = options.priorOnly ? { ...problem.data, phase: none, quadrature: none } : problem.data;
    const informed = data.phase.length > 0;
    if (live && informed)
      yield firstPicture(problem, (yield* roughFit(problem, 'auto')).rho, options.chains, WARM_UP);
    const rough = informed ? yield* roughEstimate(data) : undefined;
    const law: Prior<never> = await priors[prior]();
    const resolved = law.resolve(options as never, rough);
    if (options.levels !== 'auto') resolved.levels = options.levels;
    const { levels } = resolved;
    const reached = Math.min(rough?.size ?? 1, levels);
    const cells = cellsOf(data, reached, law.coarseness?.(reached, data.phase.length, levels) ?? COARSENESS);
    const model = { cells, levels, options: { ...options, ...resolved } };
    // The key only names a cache entry, so its randomness reaches no result.
    const run: Run = { prior, model, key: String(Math.random()), warmUp: 0 };
    const sampler = await samplerOf(run);
    if (rough) run.warmUp = warmUpOf(sampler);
    const record = new ChainRecord(
      Array.from({ length: options.chains }, (_, i) => newChain(model, sampler, i)),
    );
    const posterior = new Posterior(problem, { run, sampler, record, rough, resolved });

    if (rough && live) yield firstPicture(problem, rough, options.chains, run.warmUp);
    if (rough) run.start = yield* sampler.prepare(rough);

    const automatic = options.draws === 'auto';
    let last = options.draws === 'auto' ? MAX_DRAWS : options.draws;
    let until = Math.min(Math.max(Math.ceil(FIRST_CHECK / options.chains), 100), last);
    for (let rounds = 0; ; rounds++) {
      const round = advance(pool, run, record, until);
      // The picture of the last round is made while the pool works on this one.
      if (live && rounds > 0) {
        yield* posterior.study(PREVIEW_DRAWS);
        yield posterior.estimate('preview');
      } else yield;
      for (const { which, step } of await round) record.add(which, step);
      if (automatic && record.total(({ work }) => work) > PATIENCE) {
        until = last = Math.max(...record.chains.map(({ kept }) => kept), MIN_DRAWS);
      }
      if (record.kept < until) continue;
      if (live || automatic || until === last) yield* posterior.check(!live && until < last);
      if (until === last || (automatic && posterior.converged)) break;
      until = Math.min(Math.ceil(CHECK_GROWTH * until), last);
    }
    yield* posterior.settle();
    while ((yield* posterior.study(FINAL_DRAWS)) > 0) if (live) yield posterior.estimate('answer');
    yield posterior.estimate('complete');
  };

/** One step of each chain that has not yet kept `until` draws. */
function advance(pool: Pool, run: Run, { chains }: ChainRecord, until: number) {
  const steps = chains.flatMap((chain, which) =>
    chain.kept < until
      ? pool.run('advanceChain', { run, chain, until }).then((step) => ({ which, step }))
      : [],
  );
  const round = Promise.all(steps);
  // A run that is dropped never awaits its last round.
  round.catch(() => undefined);
  return round;
}
