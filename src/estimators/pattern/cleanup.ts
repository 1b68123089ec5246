import { eigenDecomposition } from '../../numerics/eigen.ts';
import { zeroMatrix } from '../../numerics/matrix.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { stateOfFactor } from '../../quantum/factor.ts';

/** Zeroes each element that noise alone could have made: the universal threshold, √(2 log N²) standard errors. */
export function thresholded(rho: DensityMatrix, errors: DensityMatrix): DensityMatrix {
  const threshold = Math.sqrt(4 * Math.log(rho.size));
  const kept = zeroMatrix(rho.size);
  for (let i = 0; i < rho.re.length; i++) {
    if (Math.hypot(rho.re[i], rho.im[i]) < threshold * Math.max(errors.re[i], errors.im[i])) continue;
    kept.re[i] = rho.re[i];
    kept.im[i] = rho.im[i];
  }
  return kept;
}

/** The nearest state in the Frobenius norm: one shift of all eigenvalues, with those left below zero dropped. */
export function nearestState(matrix: DensityMatrix): DensityMatrix {
  const { size } = matrix;
  const { values, vectors } = eigenDecomposition(matrix);
  const depths = values.map((value) => values[0] - value);
  let [rank, sum] = [1, 0];
  while (rank < size && depths[rank] < (1 + sum) / rank) sum += depths[rank++];
  const factor = new Float64Array(2 * size * rank);
  for (let c = 0; c < rank; c++) {
    const scale = Math.sqrt((1 + sum) / rank - depths[c]);
    for (let j = 0; j < size; j++) {
      factor[2 * (j * rank + c)] = scale * vectors.re[c * size + j];
      factor[2 * (j * rank + c) + 1] = scale * vectors.im[c * size + j];
    }
  }
  return stateOfFactor(factor, size);
}
