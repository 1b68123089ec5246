import { eigenDecomposition } from '../../../numerics/eigen.ts';
import { Lbfgs } from '../../../numerics/lbfgs.ts';
import { resized } from '../../../numerics/matrix.ts';
import { type DensityMatrix, photonProbabilities } from '../../../quantum/density-matrix.ts';
import { fieldMoments } from '../../../quantum/observables.ts';
import { MAX_LEVELS } from '../../parameters.ts';
import { IMPERFECTIONS, StrengthChart } from '../strengths.ts';
import { squaredNorm } from '../sampler.ts';
import { type BlendLikelihood, MAX_COMPONENTS } from './blend.ts';
import { photonsOf, weighted } from './columns.ts';
import type { Column } from './pure-prior.ts';

/** The fewest kets, with imperfections, that explain the readings. Their squared norms are their weights. */
export interface BlendStart {
  columns: Column[];
  strengths: number[];
}

type Fitted = BlendStart & { value: number };

const MAX_STEPS = 300;
/** In log-likelihood for each photon. It keeps noise out of the levels that the readings barely see. */
const PHOTON_COST = 2;

/** Levels with some room above those that maximum likelihood needs. */
export const roomyLevels = (needed: number) =>
  Math.min(Math.max(Math.ceil(1.1 * needed) + 3, 16), MAX_LEVELS);

export function* blendStart(
  likelihood: BlendLikelihood,
  rough: DensityMatrix,
  levels: number,
  rank: number | 'auto',
): Generator<undefined, BlendStart> {
  const state = resized(rough, levels);
  const { values, vectors } = eigenDecomposition(state);
  const leading = (count: number) =>
    Array.from({ length: count }, (_, c) => {
      const scale = Math.sqrt(Math.max(values[c % levels], 0.1 / likelihood.readings));
      const row = (c % levels) * levels;
      return new Float64Array(2 * levels).map(
        (_, i) => scale * (i % 2 ? vectors.im : vectors.re)[row + (i >> 1)],
      );
    });
  if (rank !== 'auto') return yield* fitted(likelihood, { columns: leading(rank), strengths: [] });

  const slight = Array<number>(IMPERFECTIONS).fill(0.02);
  let best = yield* fitted(likelihood, { columns: leading(1), strengths: slight });
  for (const source of values[0] < 0.95 ? sourcesBeforeLoss(state, likelihood.readings) : []) {
    const lossy = yield* fitted(likelihood, {
      columns: [source.column],
      strengths: [source.loss, ...slight.slice(1)],
    });
    if (lossy.value > best.value + 1) best = lossy;
  }

  // By chance alone a further ket gains about one unit for each level that the readings reach. The strengths'
  // prior is left out: its peak at zero would favour kets that stand in for the loss.
  const explained = ({ columns, strengths }: BlendStart) => likelihood.logLikelihood(columns, strengths);
  const chance = 4 + rough.size;
  for (let count = 2; count <= Math.min(levels, MAX_COMPONENTS); count = Math.ceil(1.3 * count)) {
    const next = yield* fitted(likelihood, { columns: leading(count), strengths: slight });
    if (explained(next) - explained(best) < chance * (count - best.columns.length)) break;
    best = next;
  }
  return { columns: best.columns, strengths: best.strengths };
}

/**
 * Heavy loss hides the source among ρ's lesser eigenvectors. It shows in the columns of the highest levels, which
 * only the part that lost no photon reaches.
 */
function sourcesBeforeLoss(rho: DensityMatrix, readings: number): { column: Column; loss: number }[] {
  const { size, re, im } = rho;
  const weights = photonProbabilities(rho);
  const reached = [...weights.keys()].filter((n) => weights[n] > 0.3 / Math.sqrt(readings));
  return reached.slice(-3).map((level) => {
    const column = weighted(
      new Float64Array(2 * size).map((_, i) => (i % 2 ? im : re)[(i >> 1) * size + level]),
      1,
    );
    const photons = column.reduce((sum, value, i) => sum + (i >> 1) * value * value, 0);
    return { column, loss: Math.log(Math.max(photons / (fieldMoments(rho).photons + 0.01), 1.05)) };
  });
}

function* fitted(likelihood: BlendLikelihood, start: BlendStart): Generator<undefined, Fitted> {
  const chart = new StrengthChart(start.strengths.map(() => likelihood.readings));
  const count = start.strengths.length;
  const { length } = start.columns[0];
  const point = Float64Array.from([
    ...chart.coordinates(start.strengths),
    ...start.columns.flatMap((column) => [...column]),
  ]);
  const columnsIn = (x: Float64Array) =>
    start.columns.map((_, c) => x.subarray(count + c * length, count + (c + 1) * length));

  const byStrength = new Float64Array(count);

  function objective(x: Float64Array, gradient: Float64Array): number {
    let value = likelihood.logLikelihood(columnsIn(x), chart.strengths(x), {
      byColumn: columnsIn(gradient),
      byStrength,
    });
    value += chart.logPrior(x, byStrength, gradient);
    return value - PHOTON_COST * photonsOf(columnsIn(x), columnsIn(gradient), -PHOTON_COST);
  }

  const optimiser = new Lbfgs(
    objective,
    point,
    point.map(() => 1 / (4 * likelihood.readings + 100)),
  );
  for (let step = 1, before = optimiser.value; step <= MAX_STEPS && optimiser.step(); step++) {
    yield;
    if (step % 10) continue;
    if (optimiser.value - before < 0.3) break;
    before = optimiser.value;
  }
  const scale = 1 / Math.sqrt(squaredNorm(optimiser.point.subarray(count)));
  const columns = columnsIn(optimiser.point).map((column) => column.map((value) => scale * value));
  return { columns, strengths: chart.strengths(optimiser.point), value: optimiser.value };
}
