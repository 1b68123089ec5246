import { axisOf, type Grid } from './grid.ts';
import { transposed } from './matrix.ts';
import { kernels, scratch } from './simd/runtime.ts';

/** Functions of one variable, by turns even and odd, tabulated on the upper half of a grid's axis. */
export interface AlternatingBasis {
  size: number;
  /** How many there are of each parity. */
  pairs: number;
  /** Points × pairs. */
  even: Float64Array;
  odd: Float64Array;
}

/** `tabulate` gives the 2 × pairs functions at the points, a row each. */
export function alternatingBasis(
  grid: Grid,
  pairs: number,
  tabulate: (x: Float64Array) => Float64Array,
): AlternatingBasis {
  const x = axisOf(grid).subarray(grid.size >> 1);
  const table = transposed(tabulate(x), pairs, 2 * x.length);
  return {
    size: grid.size,
    pairs,
    even: table.subarray(0, x.length * pairs),
    odd: table.subarray(x.length * pairs),
  };
}

/**
 * The field Σ c_ab f_a(q) f_b(p), with c_ab at a * 2 * pairs + b. Parity halves the work: each direction takes
 * two small matrix products.
 */
export function separableField(coefficients: Float64Array, basis: AlternatingBasis): Float64Array {
  const { size, pairs } = basis;
  const count = 2 * pairs;
  const alongQ = expanded(coefficients, [1, count], count, basis);
  return expanded(alongQ, [count, 1], size, basis);
}

/** So few that a fine grid's rows stay in the cache, and need no fresh memory. */
const POINTS_AT_ONCE = 8;

/** Turns a row for each function into a row for each point of the axis. `steps` lead along a row, and to the next. */
function expanded(
  rows: Float64Array,
  [along, down]: [number, number],
  width: number,
  { size, pairs, even, odd }: AlternatingBasis,
): Float64Array {
  const points = size - (size >> 1);
  // The product's kernel works in fours. An odd number of them keeps a column's cells apart in the processor's cache.
  const stride = 4 * (Math.ceil(width / 4) | 1);
  const basisAt = 2 * pairs * stride;
  const evenAt = basisAt + POINTS_AT_ONCE * pairs;
  const oddAt = evenAt + POINTS_AT_ONCE * stride;
  const heap = scratch(oddAt + POINTS_AT_ONCE * stride);
  for (let k = 0; k < 2 * pairs; k++) {
    const to = ((k & 1) * pairs + (k >> 1)) * stride;
    for (let j = 0, from = k * down; j < width; j++, from += along) heap[to + j] = rows[from];
  }
  const result = new Float64Array(size * width);
  for (let first = 0; first < points; first += POINTS_AT_ONCE) {
    const count = Math.min(points - first, POINTS_AT_ONCE);
    for (let parity = 0; parity < 2; parity++) {
      heap.set((parity ? odd : even).subarray(first * pairs, (first + count) * pairs), basisAt);
      const outAt = parity ? oddAt : evenAt;
      kernels.multiply(
        8 * basisAt,
        8 * parity * pairs * stride,
        8 * outAt,
        Math.max(count, 4),
        pairs,
        stride,
      );
    }
    kernels.butterfly(8 * evenAt, 8 * oddAt, count * stride);
    for (let i = first, at = 0; i < first + count; i++, at += stride) {
      result.set(heap.subarray(oddAt + at, oddAt + at + width), (points - 1 - i) * width);
      result.set(heap.subarray(evenAt + at, evenAt + at + width), (size - points + i) * width);
    }
  }
  return result;
}
