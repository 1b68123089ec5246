/**
 * The complex x that minimises |Σ x_k columns_k − target|² + ridge |x|², by Cholesky's method on the normal
 * equations. Every vector has its real and imaginary parts interleaved, and `ridge` must be positive.
 */
export function leastSquares(columns: Float64Array[], target: Float64Array, ridge: number): number[] {
  const count = columns.length;
  // The target rides along as a last row, which leaves the conjugate of L⁻¹ V† target there.
  const lower: number[][] = [];
  for (let j = 0; j <= count; j++) {
    const left = j < count ? columns[j] : target;
    const row: number[] = (lower[j] = []);
    for (let k = 0; k <= j && k < count; k++) {
      const right = columns[k];
      const above = lower[k];
      let re = 0;
      let im = 0;
      for (let i = 0; i < left.length; i += 2) {
        re += left[i] * right[i] + left[i + 1] * right[i + 1];
        im += left[i] * right[i + 1] - left[i + 1] * right[i];
      }
      for (let i = 0; i < 2 * k; i += 2) {
        re -= row[i] * above[i] + row[i + 1] * above[i + 1];
        im -= row[i + 1] * above[i] - row[i] * above[i + 1];
      }
      if (k < j) row.push(re / above[2 * k], im / above[2 * k]);
      else row.push(Math.sqrt(Math.max(re, 0) + ridge), 0);
    }
  }
  const x = lower[count];
  for (let j = count - 1; j >= 0; j--) {
    const row = lower[j];
    const re = x[2 * j] / row[2 * j];
    const im = x[2 * j + 1] / row[2 * j];
    for (let i = 0; i < 2 * j; i += 2) {
      x[i] -= re * row[i] - im * row[i + 1];
      x[i + 1] -= re * row[i + 1] + im * row[i];
    }
    x[2 * j] = re;
    x[2 * j + 1] = -im;
  }
  return x;
}
