import { resized } from '../../../numerics/matrix.ts';
import { type DensityMatrix, photonProbabilities } from '../../../quantum/density-matrix.ts';
import { quantile } from '../../ensemble.ts';
import { barycentre } from './barycentre.ts';

/** A state whose last two levels hold this much ends in a cliff. */
const CLIFF = 0.05;

/** What lies past a cliff is in doubt while this share of the draws has less there than noise gives. */
const DOUBTERS = 0.02;

const weightOn = (rho: DensityMatrix, from: number, to?: number) =>
  photonProbabilities(rho)
    .subarray(from, to)
    .reduce((sum, weight) => sum + weight, 0);

/**
 * The state to report. Where it may end in a cliff at the `needed` levels, as a lossy Fock state does, it is cut
 * there: the next levels hold noise of order 1/√n, which would outweigh every other error. The draws keep it.
 */
export function* centreOf(
  mean: DensityMatrix,
  draws: DensityMatrix[],
  needed: number,
  readings: number,
): Generator<undefined, DensityMatrix> {
  const edge = weightOn(mean, Math.max(needed - 2, 0), needed);
  const beyond = quantile(Float64Array.from(draws, (rho) => weightOn(rho, needed)).sort(), DOUBTERS);
  const cut = edge > CLIFF && 2 * beyond * Math.sqrt(readings) < edge;
  const levels = cut ? Math.min(needed, mean.size) : mean.size;
  const centre = yield* barycentre(
    resized(mean, levels),
    draws.map((rho) => resized(rho, levels)),
  );
  return resized(centre, mean.size);
}
