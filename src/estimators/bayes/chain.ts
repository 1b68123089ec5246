import { RecentCache } from '../../numerics/cache.ts';
import { type ComplexMatrix, zeroMatrix } from '../../numerics/matrix.ts';
import { Random } from '../../numerics/random.ts';
import { observables } from '../../quantum/observables.ts';
import type { ChainOptions } from './parameters.ts';
import { type PriorName, priors } from './priors.ts';
import type { Model, Sampler } from './sampler.ts';
import { sweep, type Tuning, untuned, warmed } from './sweep.ts';

/** The observables that are kept for every draw, and that convergence is judged on. */
export const traced = observables.filter(({ name }) => ['meanPhotons', 'parity', 'purity'].includes(name));

/** All that a chain carries from one step to the next. */
export interface Chain {
  random: readonly number[];
  /** Undefined until the first step. */
  point?: unknown;
  heading?: number[];
  tuning: Tuning;
  kept: number;
  /** Sums over the kept draws. */
  stateSum: ComplexMatrix;
  acceptanceSum: number;
  divergences: number;
  work: number;
}

export const newChain = (
  { cells, levels, options }: Model<ChainOptions>,
  sampler: Sampler,
  index: number,
): Chain => ({
  random: Random.keyed(options.chainSeed, 'chain', index).state,
  tuning: untuned(sampler, cells.total),
  kept: 0,
  stateSum: zeroMatrix(levels),
  acceptanceSum: 0,
  divergences: 0,
  work: 0,
});

export interface Run {
  prior: PriorName;
  model: Model<ChainOptions>;
  /** Differs between models, so that a thread can keep a model's tables. */
  key: string;
  /** What the sampler prepared. Without it, every draw comes straight from the prior. */
  start?: unknown;
  /** Sweeps. */
  warmUp: number;
}

export interface Step {
  chain: Chain;
  /** The draws that this step kept, and for each of them a value of each traced observable. */
  points: unknown[];
  traces: number[][];
}

/** About a tenth of a second. */
const STEP_WORK = 8e7;
/** What a sweep costs beside the sampler's own count. */
const SWEEP_WORK = 5e4;
/** The largest states end their warm-up early. */
const WARM_UP_WORK = 6e9;

const samplers = new RecentCache<Promise<Sampler>>(2);

export const samplerOf = ({ prior, model, key }: Pick<Run, 'prior' | 'model' | 'key'>) =>
  samplers.get(key, async () => (await priors[prior]()).sampler(model as never));

/** Advances a chain by a bounded amount of work, to at most `until` kept draws. Where steps end changes no draw. */
export async function advanceChain(input: { run: Run; chain: Chain; until: number }): Promise<Step> {
  const { run, until } = input;
  const sampler = await samplerOf(run);
  const chain = { ...input.chain, stateSum: zeroMatrix(run.model.levels) };
  addState(chain.stateSum, input.chain.stateSum);
  const random = new Random(chain.random);
  const step: Step = { chain, points: [], traces: traced.map(() => []) };

  while (chain.kept < until && chain.work - input.chain.work < STEP_WORK) {
    const workBefore = sampler.work;
    const warming = chain.tuning.sweeps < run.warmUp;
    if (run.start) {
      const { point = sampler.start(run.start, random), heading } = chain;
      const swept = sweep(sampler, { point, heading }, chain.tuning, random);
      chain.point = swept.point;
      chain.heading = swept.heading;
      if (warming) {
        Object.assign(chain, warmed(sampler, chain.tuning, swept));
        if (chain.work > WARM_UP_WORK) chain.tuning.sweeps = run.warmUp;
      } else {
        chain.acceptanceSum += swept.acceptance;
        chain.divergences += Number(swept.diverged);
      }
    } else {
      chain.point = sampler.fromPrior(random);
      chain.acceptanceSum++;
    }
    chain.work += sampler.work - workBefore + SWEEP_WORK + 10 * run.model.levels ** 2;
    if (!warming) keep(step, sampler);
  }
  chain.random = random.state;
  return step;
}

function keep({ chain, points, traces }: Step, sampler: Sampler) {
  const rho = sampler.state(chain.point);
  addState(chain.stateSum, rho);
  chain.kept++;
  points.push(chain.point);
  traced.forEach((observable, i) => traces[i].push(observable.of(rho)));
}

/** sum += weight × ρ, where ρ may have fewer levels. */
export function addState(sum: ComplexMatrix, { size, re, im }: ComplexMatrix, weight = 1) {
  for (let j = 0; j < size; j++) {
    for (let from = j * size, to = j * sum.size; from < (j + 1) * size; from++, to++) {
      sum.re[to] += weight * re[from];
      sum.im[to] += weight * im[from];
    }
  }
}
