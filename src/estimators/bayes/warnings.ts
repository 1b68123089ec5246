import { likelihoodOf } from '../../measurement/likelihood.ts';
import { eigenvalues } from '../../numerics/eigen.ts';
import { formatCount } from '../../numerics/format.ts';
import { chiSquareTail } from '../../numerics/special.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import type { Run } from './chain.ts';
import { hasConverged } from './convergence.ts';
import { type BayesDiagnostics, CONVERGED_DRAWS, CONVERGED_R_HAT } from './diagnostics.ts';

/** Rejected trajectories bias nothing, but this share of them marks a region that the chains cannot enter. */
const NOTABLE_DIVERGENCES = 0.02;
const MISFIT_CHANCE = 1e-4;

export function chainWarnings({ mixing, chains, kept, divergences }: BayesDiagnostics): string[] {
  const checked = Object.values(mixing);
  const warnings = [];
  if (!checked.every(hasConverged)) {
    const rHat = Math.max(...checked.map(({ rHat }) => rHat));
    const effective = Math.min(...checked.map(({ bulk, tail }) => Math.min(bulk, tail)));
    warnings.push(
      `The chains have not converged after ${formatCount(kept)} draws each: R̂ is ${rHat.toFixed(3)} with ${Math.floor(effective)} effective draws, and should be below ${CONVERGED_R_HAT} with ${CONVERGED_DRAWS}. Do not rely on the error bars. Ask for more draws, or use maximum likelihood.`,
    );
  }
  if (divergences > NOTABLE_DIVERGENCES * chains * kept) {
    warnings.push(
      `${formatCount(divergences)} of ${formatCount(chains * kept)} trajectories diverged, so part of the posterior may have been missed. Check the intervals against maximum likelihood's.`,
    );
  }
  return warnings;
}

/** Compares the posterior mean with the maximum-likelihood state, allowing one degree of freedom for each of its parameters. */
export function misfitWarnings({ model }: Run, mean: DensityMatrix, best: DensityMatrix): string[] {
  const { cells, options, levels } = model;
  const likelihood = likelihoodOf(cells, Math.max(mean.size, best.size));
  const shortfall = likelihood.ofState(best) - likelihood.ofState(mean);
  const rank = eigenvalues(best).filter((weight) => weight * cells.total > 1).length;
  if (chiSquareTail(2 * shortfall, rank * (2 * best.size - rank) + 10) > MISFIT_CHANCE) return [];
  const remedy =
    levels < best.size
      ? 'Allow more levels'
      : options.rank === 'auto'
        ? 'Use maximum likelihood (maxlik), which can'
        : 'Allow a mixed state (rank auto), or use maximum likelihood (maxlik)';
  return [
    `This prior does not hold the state: the posterior falls ${Math.round(shortfall)} short of the best log-likelihood, far more than chance allows, so the estimate and its error bars are wrong. ${remedy}.`,
  ];
}
