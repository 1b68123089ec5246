import { dot } from '../numerics/lbfgs.ts';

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
