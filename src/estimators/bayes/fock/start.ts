import type { Cells } from '../../../measurement/cells.ts';
import { Lbfgs } from '../../../numerics/lbfgs.ts';
import type { Random } from '../../../numerics/random.ts';
import { type DensityMatrix, photonProbabilities } from '../../../quantum/density-matrix.ts';
import { type Factor, factorOfState } from '../../../quantum/factor.ts';
import { fieldMoments } from '../../../quantum/observables.ts';
import { gaussianKet } from '../../../quantum/states/kets.ts';
import { BlendLikelihood } from '../blend/blend.ts';
import { blendStart, type BlendStart } from '../blend/start.ts';
import { Imperfections } from '../imperfections.ts';
import { squaredNorm } from '../sampler.ts';
import { ADMIXTURE, latentOf } from './flaws.ts';
import { type Hierarchy, SIZE } from './hierarchy.ts';
import { axisOf } from './legs.ts';
import type { Outlook, Ridge, Series } from './series.ts';

export interface SeriesStart {
  factor: Factor;
  strengths: number[];
  outlook: Outlook;
  /** The rough estimate's photon-number probabilities. */
  weights: Float64Array;
}

const PERFECT = [0, 0, 0];

/** From the fewest imperfect kets that explain the readings: the heaviest is the source, and the rest are admixtures. */
export function* seriesStart(
  cells: Cells,
  { levels, columns, kets }: Hierarchy,
  rough: DensityMatrix,
  mixed: boolean,
): Generator<undefined, SeriesStart> {
  const likelihood = new BlendLikelihood(cells);
  let fit = yield* blendStart(likelihood, rough, levels, mixed ? 'auto' : kets);
  if (mixed) {
    // The fit is free to follow the noise, which gains it about one unit, and seldom 1.5, for each level of each ket.
    const hot = hotLight(rough, levels);
    const [ofFit, ofHot] = [fit, hot].map(({ columns, strengths }) =>
      likelihood.logLikelihood(columns, strengths),
    );
    if (ofFit - ofHot < 1.5 * fit.columns.length * rough.size) fit = hot;
  }
  const strengths = mixed ? fit.strengths : PERFECT;
  const imperfections = new Imperfections(levels);
  const orthogonal = factorOfState(imperfections.apply(fit.columns, PERFECT), fit.columns.length);
  const [source, ...others] = fit.columns.map(({ length }, k) =>
    new Float64Array(length).map((_, i) => orthogonal[2 * ((i >> 1) * fit.columns.length + k) + (i & 1)]),
  );
  const rest = 1 - squaredNorm(source);
  const mixedIn = rest > 1e-9 ? factorOfState(imperfections.apply(others, strengths), kets - 1) : undefined;
  const factor = new Float64Array(2 * levels * columns).map((_, at) => {
    const [j, c] = [Math.floor(at / (2 * columns)), at % (2 * columns)];
    return c < 2
      ? source[2 * j + c]
      : mixedIn && c < 2 * kets
        ? Math.sqrt(rest) * mixedIn[2 * (kets - 1) * j + c - 2]
        : 0;
  });
  return {
    factor,
    strengths,
    outlook: { ridge: ridgeOf(source, strengths), axis: axisOf(source), needed: rough.size },
    weights: photonProbabilities(rough),
  };
}

/** The amplified coherent state with the same ⟨a⟩ and ⟨a†a⟩. A climb from the leading eigenvector misses a strong gain. */
function hotLight(rough: DensityMatrix, levels: number): BlendStart {
  const { first, photons } = fieldMoments(rough);
  const gain = Math.max(1 + photons - Math.hypot(...first) ** 2, 1);
  const [q, p] = first.map((part) => part * Math.sqrt(2 / gain));
  const { re, im } = gaussianKet(0, q, p);
  const column = new Float64Array(2 * levels).map((_, i) => (i % 2 ? im : re)[i >> 1]);
  return { columns: [column], strengths: [0, Math.log(gain), 0] };
}

/** A tilt of t adds t × the variance to the photon number, and a loss of t takes t × the mean. */
function ridgeOf(source: Float64Array, [loss, gain]: number[]): Ridge {
  const [weight, first, second] = [0, 1, 2].map((power) =>
    source.reduce((sum, value, i) => sum + (i >> 1) ** power * value * value, 0),
  );
  const pivot = first / weight;
  return { from: loss - gain, pivot, slope: pivot / Math.max(second / weight - pivot ** 2, pivot, 1e-9) };
}

/** A point about as far from the fit as a draw would be, with imperfections and admixtures near the noise. */
export function scatteredStart(
  hierarchy: Hierarchy,
  start: SeriesStart,
  readings: number,
  random: Random,
): Series {
  const { columns } = hierarchy;
  const nearNoise = () => (0.1 * Math.exp(random.normal())) / Math.sqrt(readings);
  const faint = nearNoise();
  const factor = start.factor.map((value, at) => {
    const [j, k] = [Math.floor(at / (2 * columns)), (at >> 1) % columns];
    const variance = (k ? faint / k ** 2 : 1 / readings) * ((start.weights.at(j) ?? 0) + 0.01);
    return value + Math.sqrt(variance / 2) * random.normal();
  });
  const latents = likeliestLatents(hierarchy, factor, 0.3 / readings);
  for (const flaw of hierarchy.flaws)
    if (flaw < ADMIXTURE) latents[flaw] = latentOf(flaw, start.strengths[flaw] + nearNoise());
  return { latents, factor, outlook: start.outlook };
}

const FITTING_STEPS = 40;

/** Those that suit A best, when each of its elements has `blur` times its column's share added to its square. */
function likeliestLatents(hierarchy: Hierarchy, factor: Factor, blur: number): Float64Array {
  const { levels, columns, length, slopes, envelopes } = hierarchy;
  function objective(latents: Float64Array, gradient: Float64Array): number {
    hierarchy.moveTo(latents);
    for (const part of [hierarchy.byStrength, slopes, ...envelopes.map((each) => each.slopes)]) part.fill(0);
    const size = Math.exp(latents[SIZE]);
    let value = 0;
    for (let j = 0, at = 0; j < levels; j++) {
      for (let k = 0; k < columns; k++, at += 2) {
        const variance = size * hierarchy.variance(j, k);
        const energy = (factor[at] ** 2 + factor[at + 1] ** 2 + (k ? 0 : blur)) / variance;
        value -= energy + Math.log(variance);
        slopes[k] += energy - 1;
        envelopes[k].slopes[j] += energy - 1;
      }
    }
    hierarchy.pullBack(latents, gradient);
    return value + hierarchy.logPrior(latents);
  }
  const broad = new Float64Array(length);
  for (const flaw of hierarchy.flaws) if (flaw >= ADMIXTURE) broad[flaw] = latentOf(flaw, 0.1);
  const optimiser = new Lbfgs(objective, broad, new Float64Array(length).fill(1 / (10 * levels)));
  for (let step = 0; step < FITTING_STEPS && optimiser.step(); step++);
  return optimiser.point;
}
