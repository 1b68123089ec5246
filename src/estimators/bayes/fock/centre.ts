import { resized } from '../../../numerics/matrix.ts';
import { type DensityMatrix, photonProbabilities } from '../../../quantum/density-matrix.ts';
import { quantile } from '../../ensemble.ts';
import { barycentre } from './barycentre.ts';

/** A fall in weight by this factor, in at least this share of the draws, is a cliff. */
const CLIFF = { fall: 1000, share: 0.02 };

/**
 * The state to report. Where the state may end in a cliff at the `needed` levels, as a lossy Fock state does, it is
 * cut there: the next levels hold noise of order 1/√n, which would outweigh every other error. The draws keep it.
 */
export function* centreOf(
  mean: DensityMatrix,
  draws: DensityMatrix[],
  needed: number,
): Generator<undefined, DensityMatrix> {
  const total = (weights: Float64Array) => weights.reduce((sum, weight) => sum + weight, 0);
  const edge = total(photonProbabilities(mean).subarray(Math.max(needed - 2, 0), needed));
  const tails = Float64Array.from(draws, (rho) => total(photonProbabilities(rho).subarray(needed))).sort();
  const levels = CLIFF.fall * quantile(tails, CLIFF.share) < edge ? Math.min(needed, mean.size) : mean.size;
  const centre = yield* barycentre(
    resized(mean, levels),
    draws.map((rho) => resized(rho, levels)),
  );
  return resized(centre, mean.size);
}
