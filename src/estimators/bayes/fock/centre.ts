import { resized } from '../../../numerics/matrix.ts';
import { traceOfProduct } from '../../../quantum/comparison.ts';
import { type DensityMatrix, photonProbabilities } from '../../../quantum/density-matrix.ts';
import { factorOfState, stateOfFactor } from '../../../quantum/factor.ts';
import { quantile } from '../../ensemble.ts';
import { barycentre } from './barycentre.ts';

/** A state whose last two levels hold this much ends in a cliff. */
const CLIFF = 0.05;

/** What lies past a cliff is in doubt while this share of the draws has less there than noise gives. */
const DOUBTERS = 0.02;

/** The variance of √(1 − purity) over its squared mean, at which the lesser weights are halved. */
const HALVING_DOUBT = 0.6;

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
  return resized(purified(centre, draws), mean.size);
}

/**
 * Shrinks all weights but the largest, as far as the draws doubt that the state is mixed at all. A pure state lies on
 * the boundary, so every draw errs to the same side of it, and so does their barycentre.
 */
function purified(centre: DensityMatrix, draws: DensityMatrix[]): DensityMatrix {
  let [roots, squares] = [0, 0];
  for (const rho of draws) {
    const impurity = Math.max(1 - traceOfProduct(rho, rho), 1e-12);
    roots += Math.sqrt(impurity);
    squares += impurity;
  }
  const doubt = (draws.length * squares) / roots ** 2 - 1;
  const scale = 1 / Math.sqrt(1 + (doubt / HALVING_DOUBT) ** 3);
  const { size } = centre;
  return stateOfFactor(
    factorOfState(centre, size).map((value, at) => (at % (2 * size) < 2 ? value : scale * value)),
    size,
  );
}
