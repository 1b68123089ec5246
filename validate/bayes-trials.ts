// Experiments on the samplers, which the unit tests run briefly and the validation runs at length.
import type { Blend } from '../src/estimators/bayes/blend/blend.ts';
import { advanceChain, newChain, type Run, samplerOf, traced } from '../src/estimators/bayes/chain.ts';
import { mixingOf } from '../src/estimators/bayes/convergence.ts';
import type { PriorName } from '../src/estimators/bayes/priors.ts';
import { normalisedSum } from '../src/estimators/bayes/record.ts';
import { roughEstimate } from '../src/estimators/bayes/rough.ts';
import { posteriorAnswers } from '../src/estimators/bayes/summary.ts';
import { WARM_UP, warmUpOf } from '../src/estimators/bayes/sweep.ts';
import { detectedDensity } from '../src/estimators/ensemble.ts';
import type { Band, Estimate, Problem } from '../src/estimators/estimator.ts';
import { estimators } from '../src/estimators/registry.ts';
import { inlinePool } from '../src/estimators/tasks.ts';
import { cellsOf } from '../src/measurement/cells.ts';
import type { DataSet } from '../src/measurement/data-set.ts';
import { likelihoodOf } from '../src/measurement/likelihood.ts';
import { simulateReadings } from '../src/measurement/simulator.ts';
import { completed } from '../src/numerics/cache.ts';
import { linspace } from '../src/numerics/grid.ts';
import { Random } from '../src/numerics/random.ts';
import { chiSquareTail } from '../src/numerics/special.ts';
import { parseValues } from '../src/parameters/parameter.ts';
import type { DensityMatrix } from '../src/quantum/density-matrix.ts';

export const NO_DATA: DataSet = { phase: new Float64Array(0), quadrature: new Float64Array(0), eta: 0.9 };

export const SAMPLERS = [
  ['mixture', { rank: 1, concentration: 1 }],
  ['mixture', {}],
  ['wilson', { rank: 1 }],
  ['wilson', { photonCost: 0.5 }],
] as const;

export const mean = (values: ArrayLike<number>) =>
  Array.from(values).reduce((sum, x) => sum + x) / values.length;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function variance(values: number[]): number {
  const centre = mean(values);
  return mean(values.map((x) => (x - centre) ** 2));
}

let runs = 0;

export function runOn(prior: PriorName, given: object, data: DataSet, levels: number): Run {
  const options = parseValues(estimators[prior].parameters, given);
  return {
    prior,
    model: { cells: cellsOf(data, levels, 1.5), levels, options },
    key: `trial ${runs++}`,
    warmUp: WARM_UP,
  };
}

/** Every estimate that a method yields. */
export async function estimatesOf(
  prior: PriorName,
  given: object,
  data: DataSet,
  rest: Partial<Problem> = {},
) {
  const { load, parameters } = estimators[prior];
  const problem = { data, grid: { extent: 6, size: 33 }, pool: inlinePool, live: false, ...rest };
  const estimates: Estimate[] = [];
  for await (const estimate of (await load())(problem, parseValues(parameters, given) as never)) {
    if (estimate) estimates.push(estimate);
  }
  return estimates;
}

export const posteriorOf = async (prior: PriorName, given: object, data: DataSet) =>
  (await estimatesOf(prior, given, data)).at(-1)!;

async function pointsOf(run: Run, draws: number, first?: unknown) {
  let chain = { ...newChain(run.model, await samplerOf(run), 0), point: first };
  const points = [];
  while (chain.kept < draws) {
    const step = await advanceChain({ run, chain, until: draws });
    chain = { point: undefined, ...step.chain };
    points.push(...step.points);
  }
  return points;
}

/** For each statistic, by how many standard errors a chain with no readings misses the mean of direct prior draws. */
export async function priorErrors(
  prior: PriorName,
  given: object,
  draws: number,
): Promise<Record<string, number>> {
  const run = { ...runOn(prior, given, NO_DATA, 8), start: 'unused' };
  const sampler = await samplerOf(run);
  const random = Random.keyed('prior');
  const statistics = (point: unknown) => {
    const rho = sampler.state(point);
    const first = (point as Partial<Blend>).components?.[0];
    return {
      ...sampler.parts(point),
      ...Object.fromEntries(traced.map((observable) => [observable.name, observable.of(rho)])),
      ...(first && {
        firstWeight: first.weight,
        firstAmplitude: Math.log(Math.abs(first.pure[0])),
        secondAmplitude: Math.log(Math.abs(first.pure[1])),
        lastShape: first.pure.at(-1)! ** 2,
      }),
    } as Record<string, number>;
  };
  const direct = Array.from({ length: draws }, () => statistics(sampler.fromPrior(random)));
  const chain = (await pointsOf(run, draws, sampler.fromPrior(random))).map(statistics);
  const errors: Record<string, number> = {};
  for (const name of Object.keys(direct[0])) {
    const [expected, found] = [direct, chain].map((rows) => rows.map((row) => row[name]));
    const effective = mixingOf([Float64Array.from(found)]).bulk;
    const error = Math.sqrt(variance(expected) * (1 / draws + 1 / effective));
    if (error > 1e-9) errors[name] = (mean(found) - mean(expected)) / error;
  }
  return errors;
}

const Y = linspace(-7, 7, 141);

export function bandHolds(
  marginal: (phase: number, y: Float64Array) => Band,
  truth: DensityMatrix,
  eta: number,
  phase: number,
) {
  const { low, high } = marginal(phase, Y);
  return detectedDensity(truth, eta, phase, Y).every((value, i) => value >= low![i] && value <= high![i]);
}

const RANK_BINS = 5;

/**
 * Simulation-based calibration. For each statistic, the chance of ranks at least this uneven; and how often the
 * band held the true marginal.
 */
export async function calibration(
  prior: PriorName,
  given: object,
  size: Record<'trials' | 'n' | 'levels' | 'draws', number>,
) {
  const { trials, n, levels, draws } = size;
  const source = await samplerOf(runOn(prior, given, NO_DATA, levels));
  const counts: Record<string, number[]> = {};
  let held = 0;
  for (let seed = 0; seed < trials; seed++) {
    const truth = source.state(source.fromPrior(Random.keyed('truth', seed)));
    const data = simulateReadings(truth, { n, eta: 0.9, seed });
    const run = runOn(prior, { ...given, chainSeed: seed }, data, levels);
    const sampler = await samplerOf(run);
    run.warmUp = warmUpOf(sampler);
    run.start = completed(sampler.prepare(completed(roughEstimate(data))));
    const states = (await pointsOf(run, draws)).map((point) => sampler.state(point));

    const likelihood = likelihoodOf(run.model.cells, levels);
    const fit = { name: 'logLikelihood', of: (rho: DensityMatrix) => likelihood.ofState(rho) };
    for (const statistic of [...traced, fit]) {
      const values = states.map((rho) => statistic.of(rho));
      if (variance(values) < 1e-18) continue;
      const actual = statistic.of(truth);
      const share = values.filter((value) => value < actual).length / (draws + 1);
      (counts[statistic.name] ??= Array<number>(RANK_BINS).fill(0))[Math.floor(RANK_BINS * share)]++;
    }
    const { marginal } = posteriorAnswers(normalisedSum(states), states, {}, data.eta);
    held += Number(bandHolds(marginal, truth, data.eta, seed));
  }
  const chances = Object.entries(counts).map(([name, bins]) => {
    const expected = mean(bins);
    return [name, chiSquareTail((RANK_BINS * variance(bins)) / expected, RANK_BINS - 1)] as const;
  });
  return { chances: Object.fromEntries(chances), counts, coverage: held / trials };
}
