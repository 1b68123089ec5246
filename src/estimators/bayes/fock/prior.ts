import { eigenvalues } from '../../../numerics/eigen.ts';
import { MAX_LEVELS } from '../../parameters.ts';
import { type Model, type Prior, type Sampler, squaredNorm } from '../sampler.ts';
import { centreOf } from './centre.ts';
import { Atlas } from './chart.ts';
import { Hierarchy, SIZE } from './hierarchy.ts';
import { DURATION, jumped, landscapeOf } from './moves.ts';
import type { FockOptions } from './parameters.ts';
import { drawSeries, type Series } from './series.ts';
import { SeriesLikelihood } from './series-likelihood.ts';
import { scatteredStart, type SeriesStart, seriesStart } from './start.ts';

const LEVELS_WITHOUT_READINGS = 12;
const FEWEST_ADMIXTURES = 3;

/** A random Fock series as the source; then loss, gain and jitter; then other such series mixed in. */
export const fockSeries: Prior<FockOptions> = {
  resolve({ admixtures }, rough) {
    // The source is brighter than the state, and the levels past maximum likelihood's are left for the prior to judge.
    const levels = rough ? Math.min(Math.round(1.25 * rough.size) + 1, MAX_LEVELS) : LEVELS_WITHOUT_READINGS;
    const rank = rough ? eigenvalues(rough).filter((weight) => weight > 1e-4).length : 0;
    return { levels, admixtures: admixtures === 'auto' ? Math.max(rank, FEWEST_ADMIXTURES) : admixtures };
  },
  sampler: seriesSampler,
};

function seriesSampler({ cells, levels, options }: Model<FockOptions>): Sampler<Series, SeriesStart> {
  const { rank, admixtures } = options;
  const mixed = rank === 'auto';
  const kets = mixed ? 1 + (admixtures === 'auto' ? FEWEST_ADMIXTURES : admixtures) : Math.min(rank, levels);
  const hierarchy = new Hierarchy(levels, kets, mixed);
  const { columns } = hierarchy;
  const likelihood = new SeriesLikelihood(cells, levels, kets);
  const atlas = new Atlas(hierarchy, likelihood, cells.total);
  const columnsOf = ({ factor }: Series) => factor.length / (2 * levels);

  function state(point: Series) {
    hierarchy.moveTo(point.latents);
    const { size, re, im } = likelihood.state(point.factor, columnsOf(point), hierarchy.strengths);
    return { size, re: re.slice(), im: im.slice() };
  }

  return {
    fromPrior: (random) => drawSeries(hierarchy, random),
    prepare: (rough) => seriesStart(cells, hierarchy, rough, mixed),
    start: (shared, random) => scatteredStart(hierarchy, shared, cells.total, random),
    learned: hierarchy.length,
    firstStiffness: Array.from({ length: hierarchy.length }, (_, i) =>
      i < SIZE ? 30 + cells.total / 10 : 20,
    ),
    duration: DURATION,
    landscape: (point, stiffness, random) =>
      landscapeOf(atlas.around(point, columnsOf(point), random), stiffness, cells.total),
    jump: (point, _steps, random) =>
      jumped(atlas.around(point, columns, random), hierarchy, point.outlook, cells.total, random),
    state,
    centre: (mean, points) => centreOf(mean, points.map(state), points[0].outlook.needed, cells.total),
    parts(point) {
      const { latents, factor } = point;
      hierarchy.moveTo(latents);
      const [loss, gain, jitter] = hierarchy.strengths;
      const admixed = factor.reduce(
        (sum, value, at) => ((at >> 1) % columnsOf(point) ? sum + value * value : sum),
        0,
      );
      return {
        ...(mixed && {
          Loss: -Math.expm1(-loss),
          'Added photons': Math.expm1(gain),
          'Phase jitter (°)': (180 / Math.PI) * Math.sqrt(jitter),
        }),
        ...(columns > 1 && { 'Share of admixtures': admixed / squaredNorm(factor) }),
      };
    },
    portrait: () => ({}),
    get work() {
      return likelihood.work;
    },
  };
}
