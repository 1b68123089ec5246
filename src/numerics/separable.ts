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
  // The product's kernel needs at least four rows and columns.
  const [height, stride] = [Math.max(points, 4), Math.max(width, 4)];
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
  const result = new Float64Array(size * width);
  for (let i = 0; i < points; i++) {
    const above = (size - points + i) * width;
    const below = (points - 1 - i) * width;
    for (let j = 0, k = i * stride; j < width; j++, k++) {
      const evenValue = heap[evenAt + k];
      const oddValue = heap[oddAt + k];
      result[below + j] = evenValue - oddValue;
      result[above + j] = evenValue + oddValue;
    }
  }
  return result;
}
