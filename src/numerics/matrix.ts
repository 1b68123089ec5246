import { kernels, scratch } from './simd/runtime.ts';

/** A square complex matrix. Element (j, k) is at j * size + k. */
export interface ComplexMatrix {
  size: number;
  re: Float64Array;
  im: Float64Array;
}

export function zeroMatrix(size: number): ComplexMatrix {
  return { size, re: new Float64Array(size * size), im: new Float64Array(size * size) };
}

export function identity(size: number, scale = 1): ComplexMatrix {
  const matrix = zeroMatrix(size);
  for (let n = 0; n < size; n++) matrix.re[n * size + n] = scale;
  return matrix;
}

/** The same matrix, cut down or padded with zeros. */
export function resized(matrix: ComplexMatrix, size: number): ComplexMatrix {
  if (size === matrix.size) return matrix;
  const result = zeroMatrix(size);
  const kept = Math.min(size, matrix.size);
  for (let j = 0; j < kept; j++) {
    result.re.set(matrix.re.subarray(j * matrix.size, j * matrix.size + kept), j * size);
    result.im.set(matrix.im.subarray(j * matrix.size, j * matrix.size + kept), j * size);
  }
  return result;
}

const BLOCK = 4;

/** The product of real row-major matrices a (rows × inner) and b (inner × columns). */
export function multiply(
  a: Float64Array,
  b: Float64Array,
  [rows, inner, columns]: readonly [number, number, number],
  out: Float64Array = new Float64Array(rows * columns),
): Float64Array {
  return timesMatrix(b, inner, columns)(a, rows, out);
}

/** Multiplies by b for as long as nothing else uses the kernels' memory. */
export function timesMatrix(b: Float64Array, inner: number, columns: number) {
  const width = Math.max(columns, BLOCK);
  const aStart = inner * width;
  copyRows(b, scratch(aStart), inner, columns, width);
  return (a: Float64Array, rows: number, out: Float64Array = new Float64Array(rows * columns)) => {
    const height = Math.max(rows, BLOCK);
    const outStart = aStart + height * inner;
    const heap = scratch(outStart + height * width);
    heap.set(a.subarray(0, rows * inner), aStart);
    kernels.multiply(8 * aStart, 0, 8 * outStart, height, inner, width);
    copyRows(heap.subarray(outStart), out, rows, width, columns);
    return out;
  };
}

function copyRows(from: Float64Array, to: Float64Array, rows: number, fromWidth: number, toWidth: number) {
  if (fromWidth === toWidth) return to.set(from.subarray(0, rows * toWidth));
  const width = Math.min(fromWidth, toWidth);
  for (let i = 0; i < rows; i++)
    for (let j = 0; j < width; j++) to[i * toWidth + j] = from[i * fromWidth + j];
}

export function transposed(matrix: Float64Array, rows: number, columns: number): Float64Array {
  const result = new Float64Array(rows * columns);
  for (let i = 0; i < rows; i++)
    for (let j = 0; j < columns; j++) result[j * rows + i] = matrix[i * columns + j];
  return result;
}

/** Views of the rows of a row-major matrix. */
export function rowsOf(matrix: Float64Array, columns: number): Float64Array[] {
  return Array.from({ length: matrix.length / columns }, (_, i) =>
    matrix.subarray(i * columns, (i + 1) * columns),
  );
}
