/** Bayesian regression of values whose errors are 1 on shapes whose coefficients are standard normal. */
import { dot } from '../../numerics/lbfgs.ts';
import { outside } from '../vectors.ts';

/** By Gram and Schmidt's method, with the prior as further rows. The price is −2 times the log of the evidence. */
function regression(shapes: ArrayLike<number>[], values: ArrayLike<number>) {
  const rows = values.length + shapes.length;
  const table = new Float64Array(rows * (shapes.length + 1));
  [...shapes, values].forEach((given, j) => table.set(given, j * rows));
  let logDeterminant = 0;
  for (let j = 0; j < shapes.length; j++) {
    // The column is 0 past its own row of the prior.
    const [column, used] = [j * rows, values.length + j + 1];
    table[column + used - 1] = 1;
    let square = 0;
    for (let i = 0; i < used; i++) square += table[column + i] ** 2;
    logDeterminant += Math.log(square);
    for (let later = column + rows; later < table.length; later += rows) {
      let share = 0;
      for (let i = 0; i < used; i++) share += table[later + i] * table[column + i];
      share /= square;
      for (let i = 0; i < used; i++) table[later + i] -= share * table[column + i];
    }
  }
  const left = table.subarray(shapes.length * rows);
  const misfit = dot(left, left);
  return { price: logDeterminant + misfit, misfit, left };
}

/**
 * Judges other shapes only by how well they foretell the part of the values that the `given` ones cannot fit. If the
 * given ones are right, that part is pure noise whatever their coefficients, so a poor prior cannot favour the others.
 */
export function judgeAgainst(given: Float64Array[], values: Float64Array) {
  const basis: Float64Array[] = [];
  for (const shape of given) {
    const left = outside(basis, shape);
    const norm = Math.sqrt(dot(left, left));
    if (norm > 1e-9 * Math.sqrt(dot(shape, shape))) basis.push(left.map((value) => value / norm));
  }
  const within = (vector: Float64Array) => basis.map((known) => dot(known, vector));
  const fitted = within(values);
  const unfitted = outside(basis, values);
  return (shapes: Float64Array[]) => {
    const { price, misfit, left } = regression(shapes, values);
    const residuals = left.subarray(0, values.length);
    return {
      /** In the units of χ². */
      gain: dot(unfitted, unfitted) - price + regression(shapes.map(within), fitted).price,
      misfit,
      residuals,
      coefficients: () => left.subarray(values.length).map((value) => -value),
      foretold: () =>
        outside(
          basis,
          values.map((value, k) => value - residuals[k]),
        ),
    };
  };
}
