import { eigenvalues } from '../../../numerics/eigen.ts';
import { traceOfProduct } from '../../../quantum/comparison.ts';
import { type DensityMatrix, photonProbabilities } from '../../../quantum/density-matrix.ts';
import { factorOfState, stateOfFactor } from '../../../quantum/factor.ts';
import { quantile } from '../../ensemble.ts';
import { normalisedSum } from '../record.ts';
import { barycentre } from './barycentre.ts';

/** A state whose last two levels hold this much ends in a cliff. */
const CLIFF = 0.05;

/** What lies past a cliff is in doubt while this share of the draws has less there than noise gives. */
const DOUBTERS = 0.02;

/** That noise, in units of the last two levels' weight over √n. */
const NOISE = 2.5;

/** Past this doubt the lesser weights soon fade. */
const FADING_DOUBT = 0.22;

/** Directions that hold less than this share of one reading are left out. */
const NEGLIGIBLE_READINGS = 0.01;

const weightOn = (rho: DensityMatrix, from: number, to?: number) =>
  photonProbabilities(rho)
    .subarray(from, to)
    .reduce((sum, weight) => sum + weight, 0);

/**
 * Whether the state may end in a cliff at the `needed` levels, as a lossy Fock state does. The next levels then hold
 * noise of order 1/√n, which would outweigh every other error.
 */
export function endsInCliff(mean: DensityMatrix, draws: DensityMatrix[], needed: number, readings: number) {
  const edge = weightOn(mean, Math.max(needed - 2, 0), needed);
  const beyond = quantile(Float64Array.from(draws, (rho) => weightOn(rho, needed)).sort(), DOUBTERS);
  return needed < mean.size && edge > CLIFF && beyond < (NOISE * edge) / Math.sqrt(readings);
}

/** Whether no draw doubts the sign of a qubit's coherence. */
export const isCoherent = (draws: DensityMatrix[], qubit: DensityMatrix) =>
  draws.every(({ re, im }) => re[1] * qubit.re[1] + im[1] * qubit.im[1] > 0);

/** The sum of a state's lesser eigenvalues, over its largest. */
const mixednessOf = (rho: DensityMatrix) => Math.max(1 / eigenvalues(rho)[0] - 1, 1e-15);

/**
 * The draws' barycentre, with all weights but the largest rescaled. A `qubit` takes the purity of maximum likelihood's
 * state: with one lesser weight, what a prior gains at one purity it loses at the next.
 */
export function* centreOf(
  draws: DensityMatrix[],
  readings: number,
  likeliest?: DensityMatrix,
  qubit = false,
): Generator<undefined, DensityMatrix> {
  const negligible = Math.min(NEGLIGIBLE_READINGS / readings, 1e-5);
  const centre = yield* barycentre(normalisedSum(draws), draws, qubit ? 0 : negligible);
  const likeliestScale = likeliest ? mixednessOf(likeliest) / mixednessOf(centre) : 0;
  const scale = Math.sqrt(qubit ? likeliestScale : fading(doubtOf(draws), likeliestScale));
  const { size } = centre;
  return stateOfFactor(
    factorOfState(centre, size).map((value, at) => (at % (2 * size) < 2 ? value : scale * value)),
    size,
  );
}

/** The variance of √(1 − purity) over its squared mean: large where the state may be pure. */
function doubtOf(draws: DensityMatrix[]): number {
  let [roots, squares] = [0, 0];
  for (const rho of draws) {
    const impurity = Math.max(1 - traceOfProduct(rho, rho), 1e-12);
    roots += Math.sqrt(impurity);
    squares += impurity;
  }
  return (draws.length * squares) / roots ** 2 - 1;
}

/**
 * A pure state lies on the boundary, so every draw errs to the same side of it: where the draws doubt that the state is
 * mixed at all, the lesser weights fade, but no further than the scale that gives maximum likelihood's. Short of that
 * doubt they rise from the barycentre's, which averages their roots, towards the draws' mean.
 */
function fading(doubt: number, likeliestScale: number): number {
  const trust = 1 / (1 + (doubt / FADING_DOUBT) ** 6);
  return trust * (1 + doubt) + (1 - trust) * Math.min(likeliestScale, 1);
}
