import { axisOf, type Grid } from './grid.ts';
import { multiply, transposed } from './matrix.ts';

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
  const count = 2 * basis.pairs;
  const alongQ = expandRows(coefficients, count, basis);
  return expandRows(transposed(alongQ, basis.size, count), basis.size, basis);
}

let halves = new Float64Array(0);

/** Turns a row for each function into a row for each point of the axis. */
function expandRows(
  rows: Float64Array,
  width: number,
  { size, pairs, even, odd }: AlternatingBasis,
): Float64Array {
  const points = size - (size >> 1);
  const length = Math.max(points, pairs) * width;
  if (halves.length < 2 * length) halves = new Float64Array(2 * length);
  const [evenPart, oddPart] = [even, odd].map((table, parity) => {
    const part = halves.subarray(parity * length);
    for (let k = 0; k < pairs; k++) {
      part.set(rows.subarray((2 * k + parity) * width, (2 * k + parity + 1) * width), k * width);
    }
    return multiply(table, part, [points, pairs, width], part);
  });
  const result = new Float64Array(size * width);
  for (let i = 0; i < points; i++) {
    const above = (size - points + i) * width;
    const below = (points - 1 - i) * width;
    for (let j = 0, k = i * width; j < width; j++, k++) {
      const evenValue = evenPart[k];
      const oddValue = oddPart[k];
      result[below + j] = evenValue - oddValue;
      result[above + j] = evenValue + oddValue;
    }
  }
  return result;
}
