import { eigenvalues } from '../../../numerics/eigen.ts';
import { resized } from '../../../numerics/matrix.ts';
import { Random } from '../../../numerics/random.ts';
import { transientCopy } from '../../../numerics/transient.ts';
import type { DensityMatrix } from '../../../quantum/density-matrix.ts';
import { MAX_LEVELS } from '../../parameters.ts';
import { Imperfections } from '../imperfections.ts';
import { type Model, type Prior, type Sampler, squaredNorm, sumOf } from '../sampler.ts';
import { centreOf, endsInCliff, isCoherent } from './centre.ts';
import { Chart } from './chart.ts';
import { SeriesDensity } from './density.ts';
import { STRAY } from './flaws.ts';
import { Hierarchy, SIZE, STRAY_COLUMN } from './hierarchy.ts';
import { DURATION, landscapeOf } from './landscape.ts';
import { jumped } from './moves.ts';
import { following } from './outlook.ts';
import type { FockOptions } from './parameters.ts';
import { columnsOf, drawSeries, type Series } from './series.ts';
import { widenedSectors } from './sectors.ts';
import { shortRun } from './short-run.ts';
import { scatteredStart, type SeriesStart, seriesStart } from './start.ts';

const LEVELS_WITHOUT_READINGS = 12;
const FEWEST_ADMIXTURES = 3;
const EASE_IN = 15;

/** Sectors twice as wide cost about 2% of the information on states of up to this many levels. */
const WIDE_LEVELS = 16;

/** A random Fock series as the source, with other such series mixed in; then loss, gain and jitter; then stray light. */
export const fockSeries: Prior<FockOptions> = {
  resolve({ admixtures }, rough) {
    // The source is brighter than the state, and the levels past maximum likelihood's are left for the prior to judge.
    const levels = rough ? Math.min(Math.round(1.25 * rough.size) + 1, MAX_LEVELS) : LEVELS_WITHOUT_READINGS;
    const rank = rough ? eigenvalues(rough).filter((weight) => weight > 1e-4).length : 0;
    return { levels, admixtures: admixtures === 'auto' ? Math.max(rank, FEWEST_ADMIXTURES) : admixtures };
  },
  // On few levels fine cells cost little, and the prior has no other edge over maximum likelihood.
  // Levels set past the automatic ones make each cell dearer, and count as reached.
  coarseness: (reached, _readings, levels) => Math.min(0.2 + Math.max(reached, 0.8 * levels - 2) / 6, 1.5),
  sampler: seriesSampler,
};

function seriesSampler({ cells, levels, options }: Model<FockOptions>): Sampler<Series, SeriesStart> {
  const { rank, admixtures } = options;
  const mixed = rank === 'auto';
  const kets = mixed ? 1 + (admixtures === 'auto' ? FEWEST_ADMIXTURES : admixtures) : Math.min(rank, levels);
  const hierarchy = new Hierarchy(levels, kets, mixed);
  const density = new SeriesDensity(levels <= WIDE_LEVELS ? widenedSectors(cells) : cells, hierarchy);
  const imperfections = new Imperfections(levels);

  /** The kets pass through the imperfections. The stray light, whose phase is random, adds to the diagonal alone. */
  function state({ latents, factor }: Series): DensityMatrix {
    hierarchy.moveTo(latents);
    const columns = columnsOf(hierarchy, factor);
    const stray = columns.splice(STRAY_COLUMN, 1).at(0);
    const spoiled = imperfections.apply(columns, hierarchy.strengths);
    const rho = { size: levels, re: transientCopy(spoiled.re), im: transientCopy(spoiled.im) };
    if (!stray || !latents[STRAY]) return rho;
    const own = sumOf(columns.map(squaredNorm));
    const trace = own + squaredNorm(stray);
    for (let i = 0; i < rho.re.length; i++) {
      rho.re[i] *= own / trace;
      rho.im[i] *= own / trace;
    }
    for (let i = 0; i < stray.length; i++) rho.re[(i >> 1) * (levels + 1)] += stray[i] ** 2 / trace;
    return rho;
  }

  return {
    fromPrior: (random) => drawSeries(density, random),
    prepare: (rough) => seriesStart(cells, levels, mixed ? 'auto' : kets, rough),
    start: (shared, random) => scatteredStart(density, shared, cells.total, random),
    learned: hierarchy.length,
    firstStiffness: Array.from({ length: hierarchy.length }, (_, i) =>
      i < SIZE ? 30 + cells.total / 10 : 20,
    ),
    duration: DURATION,
    shortened: 0.2,
    landscape(point, stiffness, random) {
      const chart = Chart.around(density, point, hierarchy.columnsAt(point.latents), random);
      return landscapeOf(chart, point, stiffness, cells.total, random);
    },
    jump: (point, _steps, random) =>
      jumped(Chart.around(density, point, hierarchy.columns, random), point, cells.total, random),
    easeIn: EASE_IN,
    adapted(point, sweeps) {
      hierarchy.moveTo(point.latents);
      const [source] = columnsOf(hierarchy, point.factor);
      return { ...point, outlook: following(point.outlook, source, hierarchy.strengths, sweeps) };
    },
    state,
    *centre(mean, points, likeliest) {
      let draws = points.map(state);
      const cliff = likeliest && endsInCliff(mean, draws, likeliest.size, cells.total);
      const qubit = likeliest?.size === 2 && rank !== 1 && (cliff || levels === 2);
      // The readings then fix all three of its numbers, and the draws could only add their own noise.
      if (qubit && isCoherent(draws, likeliest)) return resized(likeliest, levels);
      // Cutting these draws at the cliff would keep the doubt that the further levels cast on the rest.
      if (cliff) {
        const cut = seriesSampler({ cells, levels: likeliest.size, options });
        const random = Random.keyed(options.chainSeed, 'cliff');
        draws = yield* shortRun(cut, resized(mean, likeliest.size), cells.total, random);
      }
      return resized(yield* centreOf(draws, cells.total, likeliest, qubit), levels);
    },
    parts({ latents, factor }) {
      hierarchy.moveTo(latents);
      const [loss, gain, jitter] = hierarchy.strengths;
      const weights = columnsOf(hierarchy, factor).map(squaredNorm);
      return {
        ...(mixed && {
          Loss: -Math.expm1(-loss),
          'Added photons': Math.expm1(gain),
          'Phase jitter (°)': (180 / Math.PI) * Math.sqrt(jitter),
        }),
        ...(kets > 1 && { 'Share of admixtures': 1 - weights[0] / sumOf(weights) }),
      };
    },
    portrait: () => ({}),
    get work() {
      return density.work;
    },
  };
}
