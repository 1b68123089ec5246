import type { Cells } from '../../../measurement/cells.ts';
import { Lbfgs } from '../../../numerics/lbfgs.ts';
import type { Random } from '../../../numerics/random.ts';
import { type DensityMatrix, photonProbabilities } from '../../../quantum/density-matrix.ts';
import { factorOfState } from '../../../quantum/factor.ts';
import { fieldMoments } from '../../../quantum/observables.ts';
import { gaussianKet } from '../../../quantum/states/kets.ts';
import { BlendLikelihood } from '../blend/blend.ts';
import { blendStart, type BlendStart } from '../blend/start.ts';
import { Imperfections } from '../imperfections.ts';
import { squaredNorm } from '../sampler.ts';
import { Chart } from './chart.ts';
import type { SeriesDensity } from './density.ts';
import { ADMIXTURE, latentOf, STRAY } from './flaws.ts';
import { FIRST_ADMIXTURE, STRAY_COLUMN } from './hierarchy.ts';
import { axisOf } from './legs.ts';
import { blankOutlook, type Outlook, ridgeOf } from './outlook.ts';
import { columnsOf, type Series } from './series.ts';

export interface SeriesStart {
  /** Orthogonal, and the heaviest first. */
  kets: Float64Array[];
  strengths: number[];
  outlook: Outlook;
  /** The rough estimate's photon-number probabilities. */
  weights: Float64Array;
}

const PERFECT = [0, 0, 0];

/** From the fewest imperfect kets that explain the readings: the heaviest is the source, and the rest are admixtures. */
export function* seriesStart(
  cells: Cells,
  levels: number,
  rank: number | 'auto',
  rough: DensityMatrix,
): Generator<undefined, SeriesStart> {
  const likelihood = new BlendLikelihood(cells);
  const mixed = rank === 'auto';
  let fit = yield* blendStart(likelihood, rough, levels, rank);
  if (mixed) {
    // The fit is free to follow the noise, which gains it about one unit, and seldom 1.5, for each level of each ket.
    // It also pays for the coherences that it must hold near 0, more dearly the more readings there are.
    const hot = hotLight(rough, levels);
    const [ofFit, ofHot] = [fit, hot].map(({ columns, strengths }) =>
      likelihood.logLikelihood(columns, strengths),
    );
    const price = 1.5 * fit.columns.length * rough.size + 2 * Math.log1p(cells.total / 30);
    if (ofFit - ofHot < price) fit = hot;
  }
  const strengths = mixed ? fit.strengths : PERFECT;
  const count = fit.columns.length;
  const orthogonal = factorOfState(new Imperfections(levels).apply(fit.columns, PERFECT), count);
  const kets = fit.columns.map((column, k) =>
    column.map((_, i) => orthogonal[2 * ((i >> 1) * count + k) + (i & 1)]),
  );
  return {
    kets,
    strengths,
    outlook: {
      ridge: ridgeOf(kets[0], strengths),
      axis: axisOf(kets[0]),
      peaks: peaksOf(kets[0], cells.total),
    },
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

/** A level stands alone if it weighs this many times the median of the five around it, and their noise. */
const PEAK = 30;

function peaksOf(source: Float64Array, readings: number): number[] {
  const weights = Array.from(
    { length: source.length / 2 },
    (_, j) => source[2 * j] ** 2 + source[2 * j + 1] ** 2,
  );
  return weights.map((weight, j) => {
    const around = [-2, -1, 0, 1, 2].map((by) => weights[Math.abs(j + by)] ?? 0).sort((a, b) => a - b);
    const contrast = weight / (around[2] + 3 / readings);
    return contrast > PEAK ? Math.log(contrast) : 0;
  });
}

/** A point about as far from the fit as a draw would be, with imperfections and admixtures near the noise. */
export function scatteredStart(
  density: SeriesDensity,
  { kets, strengths, outlook, weights }: SeriesStart,
  readings: number,
  random: Random,
): Series {
  const { hierarchy } = density;
  const nearNoise = () => (0.1 * Math.exp(random.normal())) / Math.sqrt(readings);
  const faint = nearNoise();
  const factor = new Float64Array(2 * hierarchy.line * hierarchy.columns);
  columnsOf(hierarchy, factor).forEach((column, k) => {
    if (k === STRAY_COLUMN && !hierarchy.flaws.includes(STRAY)) return;
    const ket = k === STRAY_COLUMN ? undefined : kets.at(Math.max(k - 1, 0));
    const share = k === STRAY_COLUMN ? faint / 16 : k ? faint / (k - 1) ** 2 : 1 / readings;
    for (let i = 0; i < column.length; i++) {
      const variance = share * ((weights.at(i >> 1) ?? 0) + 0.01) + (k ? 0 : BLUR / readings);
      column[i] = (ket?.[i] ?? 0) + Math.sqrt(variance / 2) * random.normal();
    }
  });
  const latents = likeliestLatents(density, factor, outlook.peaks);
  for (const flaw of hierarchy.flaws)
    if (flaw < ADMIXTURE) latents[flaw] = latentOf(flaw, strengths[flaw] + nearNoise());
  return { latents, factor, outlook };
}

/** Over the number of readings, the least variance of the source's scatter. No level then starts out quite empty. */
const BLUR = 0.3;

const FITTING_STEPS = 40;

/** A grip that holds A still, whatever the latents. */
const RIGID = 1e14;

/** Those that suit A best. A climb from a smooth envelope would never find the `peaks`. */
function likeliestLatents(density: SeriesDensity, factor: Float64Array, peaks: number[]): Float64Array {
  const { hierarchy } = density;
  const { levels, columns, length } = hierarchy;
  const latents = hierarchy.flat(peaks);
  const scales = new Float64Array(length).fill(0.1 / levels);
  const weights = columnsOf(hierarchy, factor).map(squaredNorm);
  for (const flaw of hierarchy.flaws.filter((each) => each >= ADMIXTURE)) {
    latents[flaw] = latentOf(flaw, weights[flaw === STRAY ? STRAY_COLUMN : FIRST_ADMIXTURE] / weights[0]);
    scales[flaw] *= latents[flaw] ** 2;
  }
  const chart = new Chart(density, blankOutlook, Array<number>(columns).fill(RIGID));
  const x = chart.positionOf({ latents, factor, outlook: blankOutlook });
  const whole = x.slice();
  function objective(trial: Float64Array, gradient: Float64Array): number {
    x.set(trial);
    const value = chart.weigh(x, whole);
    gradient.set(whole.subarray(0, length));
    return value;
  }
  const optimiser = new Lbfgs(objective, latents, scales);
  for (let step = 0; step < FITTING_STEPS && optimiser.step(); step++);
  return optimiser.point;
}
