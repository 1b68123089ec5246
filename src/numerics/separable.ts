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

/** Turns a row for each function into a row for each point of the axis. `steps` lead along a row, and to the next. */
function expanded(
  rows: Float64Array,
  [along, down]: [number, number],
  width: number,
  { size, pairs, even, odd }: AlternatingBasis,
): Float64Array {
  const points = size - (size >> 1);
  // The product's kernel works in fours. An odd number of them keeps a column's cells apart in the processor's cache.
  const [height, stride] = [Math.max(points, 4), 4 * (Math.ceil(width / 4) | 1)];
  const rowsAt = height * pairs;
  const evenAt = rowsAt + pairs * stride;
  const oddAt = evenAt + height * stride;
  const heap = scratch(oddAt + height * stride);
  for (let parity = 0; parity < 2; parity++) {
    heap.set(parity ? odd : even);
    for (let k = 0; k < pairs; k++) {
      for (let j = 0, from = (2 * k + parity) * down, to = rowsAt + k * stride; j < width; j++, from += along)
        heap[to + j] = rows[from];
    }
    kernels.multiply(0, 8 * rowsAt, 8 * (parity ? oddAt : evenAt), height, pairs, stride);
  }
  kernels.butterfly(8 * evenAt, 8 * oddAt, height * stride);
  const result = new Float64Array(size * width);
  for (let i = 0; i < points; i++) {
    result.set(heap.subarray(oddAt + i * stride, oddAt + i * stride + width), (points - 1 - i) * width);
    result.set(heap.subarray(evenAt + i * stride, evenAt + i * stride + width), (size - points + i) * width);
  }
  return result;
}
