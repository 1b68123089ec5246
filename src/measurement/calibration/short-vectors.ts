import { rowsOf } from '../../numerics/matrix.ts';

/** Writes the products of two vectors' elements, times a factor. */
export function productsInto(out: Float64Array, a: Float64Array, b: Float64Array, factor = 1): Float64Array {
  for (let i = 0; i < out.length; i++) out[i] = factor * a[i] * b[i];
  return out;
}

/** Vectors of zeros in one buffer. Allocating a short one takes longer than most work on it. */
export const zeroVectors = (count: number, length: number) =>
  rowsOf(new Float64Array(count * length), length);
