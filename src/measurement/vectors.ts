import { dot } from '../numerics/lbfgs.ts';
import { leastSquares } from '../numerics/least-squares.ts';

export function addMultiple(sum: Float64Array, values: Float64Array, factor: number) {
  for (let i = 0; i < sum.length; i++) sum[i] += factor * values[i];
}

/** The sum of the vectors, each times its weight. */
export function combination(vectors: Float64Array[], weights: ArrayLike<number>): Float64Array {
  const sum = new Float64Array(vectors[0].length);
  vectors.forEach((vector, k) => addMultiple(sum, vector, weights[k]));
  return sum;
}

/** What is left of a vector outside an orthonormal basis. One pass is not enough where that is very little. */
export function outside(basis: Float64Array[], vector: Float64Array): Float64Array {
  const left = vector.slice();
  for (const known of [...basis, ...basis]) addMultiple(left, known, -dot(left, known));
  return left;
}

/** Least squares for real values, with `scales` in inverse proportion to their errors. */
export function weightedFit(columns: Float64Array[], target: Float64Array, scales?: Float64Array): number[] {
  const complex = (values: Float64Array) => {
    const pairs = new Float64Array(2 * values.length);
    for (let i = 0; i < values.length; i++) pairs[2 * i] = values[i] * (scales?.[i] ?? 1);
    return pairs;
  };
  return leastSquares(columns.map(complex), complex(target), 1e-9).filter((_, k) => k % 2 === 0);
}
