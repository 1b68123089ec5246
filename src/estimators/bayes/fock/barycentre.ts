import { eigenDecomposition, eigenvalues } from '../../../numerics/eigen.ts';
import { type ComplexMatrix, multiply } from '../../../numerics/matrix.ts';
import { transient } from '../../../numerics/transient.ts';
import type { DensityMatrix } from '../../../quantum/density-matrix.ts';
import { type Factor, factorOfState, stateOfFactor } from '../../../quantum/factor.ts';

/** Each round uses every so-manyth draw. The first ones only have to come near, yet get at least 30. */
const STRIDES = [13, 11, 7, 5, 3, 3, 1];

/**
 * The Bures barycentre: the state whose root fidelity with the draws is highest on average. The mean spreads each
 * draw's chance admixtures over all directions, and so is too mixed; here they largely cancel.
 *
 * From the mean, it repeats X ← Σ ρX (X†ρX)^(−1/2), which sums the draws' own factors, each turned to lie nearest X.
 * Directions of `negligible` weight are dropped between rounds.
 */
export function* barycentre(
  mean: DensityMatrix,
  draws: DensityMatrix[],
  negligible = 1e-7,
): Generator<undefined, DensityMatrix> {
  let centre = mean;
  for (const stride of STRIDES) {
    const rank = eigenvalues(centre).filter((weight) => weight > negligible).length;
    const factor = factorOfState(centre, rank);
    const sum = new Float64Array(factor.length);
    const step = Math.min(stride, Math.ceil(draws.length / 30));
    for (let i = 0; i < draws.length; i += step) {
      const nearest = factorNearest(draws[i], factor, rank);
      for (let at = 0; at < sum.length; at++) sum[at] += nearest[at];
      yield;
    }
    centre = stateOfFactor(sum, mean.size);
  }
  return centre;
}

/** ρX (X†ρX)^(−1/2) */
function factorNearest(rho: DensityMatrix, factor: Factor, rank: number): Factor {
  const { size } = rho;
  const width = 2 * rank;
  const product = (a: Float64Array, b: Float64Array, inner: number) =>
    multiply(a, b, [size, inner, width], transient(size * width));
  const image = product(rho.re, factor, size);
  addTimesI(image, product(rho.im, factor, size));
  const { values, vectors } = eigenDecomposition(overlaps(factor, image, rank));
  // With real 2 × 2 blocks for complex numbers, the inverse root is a product of these and their transpose.
  const left = transient(width * width);
  const right = transient(width * width);
  for (let c = 0; c < rank; c++) {
    const scale = values[c] > 1e-15 ? 1 / Math.sqrt(Math.sqrt(values[c])) : 0;
    for (let k = 0; k < rank; k++) {
      const re = scale * vectors.re[c * rank + k];
      const im = scale * vectors.im[c * rank + k];
      const at = 2 * (k * width + c);
      const mirror = 2 * (c * width + k);
      left[at] = left[at + width + 1] = right[mirror] = right[mirror + width + 1] = re;
      left[at + 1] = right[mirror + width] = im;
      left[at + width] = right[mirror + 1] = -im;
    }
  }
  return product(product(image, left, width), right, width);
}

function addTimesI(sum: Factor, term: Factor) {
  for (let at = 0; at < sum.length; at += 2) {
    sum[at] -= term[at + 1];
    sum[at + 1] += term[at];
  }
}

/** X†Y, where that is Hermitian. */
function overlaps(x: Factor, y: Factor, rank: number): ComplexMatrix {
  const re = transient(rank * rank);
  const im = transient(rank * rank);
  for (let a = 0; a < rank; a++) {
    for (let b = 0; b <= a; b++) {
      let sumRe = 0;
      let sumIm = 0;
      for (let p = 2 * a, q = 2 * b; p < x.length; p += 2 * rank, q += 2 * rank) {
        sumRe += x[p] * y[q] + x[p + 1] * y[q + 1];
        sumIm += x[p] * y[q + 1] - x[p + 1] * y[q];
      }
      re[a * rank + b] = re[b * rank + a] = sumRe;
      im[b * rank + a] = -sumIm;
      im[a * rank + b] = sumIm;
    }
  }
  return { size: rank, re, im };
}
