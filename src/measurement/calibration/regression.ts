/** Bayesian regression of values whose errors are 1 on shapes whose coefficients are standard normal. */
import { dot } from '../../numerics/lbfgs.ts';
import { addMultiple, outside } from '../vectors.ts';

/** By Gram and Schmidt's method, with the prior as further rows. The price is −2 times the log of the evidence. */
function regression(shapes: Float64Array[], values: Float64Array) {
  const columns = [...shapes, values].map((given) => {
    const column = new Float64Array(values.length + shapes.length);
    column.set(given);
    return column;
  });
  let logDeterminant = 0;
  for (let j = 0; j < shapes.length; j++) {
    const column = columns[j];
    column[values.length + j] = 1;
    const square = dot(column, column);
    logDeterminant += Math.log(square);
    for (const later of columns.slice(j + 1)) addMultiple(later, column, -dot(later, column) / square);
  }
  const left = columns[shapes.length];
  const misfit = dot(left, left);
  return { price: logDeterminant + misfit, misfit, residuals: left.subarray(0, values.length) };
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
  const within = (vector: Float64Array) => {
    const parts = new Float64Array(basis.length);
    for (let j = 0; j < parts.length; j++) parts[j] = dot(basis[j], vector);
    return parts;
  };
  const unfitted = outside(basis, values);
  return (shapes: Float64Array[]) => {
    const { price, misfit, residuals } = regression(shapes, values);
    return {
      /** In the units of χ². */
      gain: dot(unfitted, unfitted) - price + regression(shapes.map(within), within(values)).price,
      misfit,
      foretold: () =>
        outside(
          basis,
          values.map((value, k) => value - residuals[k]),
        ),
    };
  };
}
