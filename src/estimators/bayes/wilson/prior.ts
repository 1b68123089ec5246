import { sumOver } from '../../../numerics/sum.ts';
import { InputError } from '../../../parameters/input-error.ts';
import { type DensityMatrix, photonProbabilities } from '../../../quantum/density-matrix.ts';
import { fieldMoments } from '../../../quantum/observables.ts';
import { blendSampler } from '../blend/blend-sampler.ts';
import type { Component, PurePrior } from '../blend/pure-prior.ts';
import type { WilsonCoefficient } from '../diagnostics.ts';
import type { WilsonOptions } from '../parameters.ts';
import { type Model, type Prior, squaredNorm, sumOf } from '../sampler.ts';
import { WilsonSeries } from './series.ts';
import { GAUGE_SPREAD, ShellLaw } from './shells.ts';

/** The weight outside the lattice past which a state is refused, beside what noise puts there. */
const MOST_OUTSIDE = 0.02;

/** As a lossy Fock state does. Shells would leave weight on the empty levels above, which the readings barely see. */
const endsAbruptly = (rho: DensityMatrix) => sumOf([...photonProbabilities(rho).subarray(-2)]) > 0.2;

export const wilson: Prior<WilsonOptions> = {
  resolve(options, rough) {
    // Nearly all series are bright, so faint light would pass for any one of them behind heavy loss.
    const mixed = rough && options.rank === 'auto';
    const fitting = mixed ? Math.round(80 / (fieldMoments(rough).photons + 0.5)) / 10 : 0;
    return {
      levels:
        mixed && endsAbruptly(rough)
          ? rough.size + 1
          : Math.max(new WilsonSeries(1).shells[0].levels, rough?.size ?? 0),
      photonCost: options.photonCost === 'auto' ? fitting : options.photonCost,
    };
  },
  sampler: (model) => blendSampler(wilsonPrior(model), model),
};

/** A random Wilson series (Naulet and Barat, §3.2). A draw of few shells is worked out on few levels. */
function wilsonPrior({ cells, levels, options }: Model<WilsonOptions>): PurePrior {
  const series = new WilsonSeries(options.shells);
  const law = new ShellLaw(series, options);
  // Gain can carry a draw past its shells' own levels, as far as the readings go.
  const reached = Math.ceil((cells.bins * cells.width) ** 2 / (2 * cells.eta));
  const levelsOf = (pure: Float64Array) =>
    Math.min(Math.max(series.shells[series.count(pure) - 1].levels, reached), levels);
  return {
    termLabel: 'Shells',
    duration: 3.5,
    jumpsPerStep: 1.6,
    photonCost: options.rank === 'auto' && options.photonCost !== 'auto' ? options.photonCost : 0,
    draw: (random) => law.draw(random),
    refuseUnheld(columns) {
      const outside = sumOver(columns, (column) => squaredNorm(column) - squaredNorm(series.project(column)));
      if (outside < MOST_OUTSIDE + 20 / cells.total) return;
      throw new InputError(
        `The state is too large for the Wilson prior: ${Math.round(100 * outside)}% of it lies outside the lattice. Use the mixture or maximum likelihood.`,
        'method',
      );
    },
    near: (ket, precision, random) => law.near(ket, precision, random),
    geometry(pure) {
      const count = series.count(pure);
      const shells = series.shells.slice(0, count);
      return {
        terms: shells.map(({ from, to }, k) => ({
          amplitude: [k, k + 1],
          shape: [count + 2 * from, count + 2 * to],
          reach: 1 / law.squaredRadius(k),
        })),
        walls: shells.slice(1).map((_, k) => ({ inner: k + 1, outer: 0, slope: law.bounds[k + 1] })),
        crowding: 1,
        amplitudeMasses: shells.map((_, k) =>
          k ? 3 / law.bounds[k] ** 2 : 2 * (count + 1 / GAUGE_SPREAD ** 2),
        ),
        shapeMass: 3,
      };
    },
    levels: levelsOf,
    writeKet: (pure, ket) => series.writeKet(pure, ket),
    pullBack: (pure, byKet, gradient) => series.pullBack(pure, byKet, gradient),
    logDensity: (pure, scale, gradient) => law.logDensity(pure, scale, gradient),
    regauge: (pure, random) => law.regauge(pure, random),
    propose: (pure, precision, random) => law.propose(pure, precision, random),
    cost: (pure) => pure.length * levelsOf(pure),
    portrait: (spread) => ({ lattice: latticeOf(series, spread) }),
  };
}

function latticeOf(series: WilsonSeries, draws: Component[][]): WilsonCoefficient[] {
  const lattice = series.sites.map((site, i) => ({
    ...site,
    shell: 1 + series.shells.findIndex(({ to }) => i < to),
    weight: 0,
  }));
  for (const { weight, pure } of draws.flat()) {
    const coefficients = series.coefficients(pure);
    const share = weight / (draws.length * squaredNorm(coefficients));
    coefficients.forEach((value, i) => (lattice[i >> 1].weight += share * value * value));
  }
  return lattice;
}
