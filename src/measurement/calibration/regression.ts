/** Bayesian regression of values whose errors are 1 on shapes whose coefficients are standard normal. */
import { dot } from '../../numerics/lbfgs.ts';
import { outside } from '../vectors.ts';
import { productsInto, zeroVectors } from './short-vectors.ts';

/** Gram and Schmidt's method on the table's columns, with the prior as further rows. Returns the log determinant. */
function orthogonalise(table: Float64Array, values: number, shapes: number): number {
  const rows = values + shapes;
  let logDeterminant = 0;
  for (let j = 0; j < shapes; j++) {
    // The column is 0 past its own row of the prior.
    const column = j * rows;
    const used = values + j + 1;
    table[column + used - 1] = 1;
    let square = 0;
    for (let i = 0; i < used; i++) square += table[column + i] * table[column + i];
    logDeterminant += Math.log(square);
    for (let later = column + rows; later < table.length; later += rows) {
      let share = 0;
      for (let i = 0; i < used; i++) share += table[later + i] * table[column + i];
      share /= square;
      for (let i = 0; i < used; i++) table[later + i] -= share * table[column + i];
    }
  }
  return logDeterminant;
}

/** The components of each vector along an orthonormal basis. */
function within(basis: Float64Array[], vectors: Float64Array[]): Float64Array[] {
  const components = zeroVectors(vectors.length, basis.length);
  for (let j = 0; j < vectors.length; j++)
    for (let k = 0; k < basis.length; k++) components[j][k] = dot(basis[k], vectors[j]);
  return components;
}

/** The price is −2 times the log of the evidence. */
function regression(shapes: Float64Array[], values: Float64Array) {
  const rows = values.length + shapes.length;
  const table = new Float64Array(rows * (shapes.length + 1));
  [...shapes, values].forEach((given, j) => table.set(given, j * rows));
  const logDeterminant = orthogonalise(table, values.length, shapes.length);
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
  const ones = new Float64Array(values.length).fill(1);
  for (const shape of given) {
    const left = outside(basis, shape);
    const norm = Math.sqrt(dot(left, left));
    if (norm > 1e-9 * Math.sqrt(dot(shape, shape))) basis.push(productsInto(left, left, ones, 1 / norm));
  }
  const [fitted] = within(basis, [values]);
  const unfitted = outside(basis, values);
  return (shapes: Float64Array[]) => {
    const { price, misfit, left } = regression(shapes, values);
    const residuals = left.subarray(0, values.length);
    return {
      /** In the units of χ². */
      gain: dot(unfitted, unfitted) - price + regression(within(basis, shapes), fitted).price,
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
