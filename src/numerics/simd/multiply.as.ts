/** c = a b for row-major a (rows × inner) and b (inner × columns), in blocks of 4 × 4. */
export function multiply(a: usize, b: usize, c: usize, rows: usize, inner: usize, columns: usize): void {
  const aStride = inner << 3;
  const stride = columns << 3;
  // The last block of each direction overlaps its neighbour, so rows and columns must be at least 4.
  for (let i: usize = 0; i < rows; i += 4) {
    const row = min(i, rows - 4);
    for (let j: usize = 0; j < columns; j += 4) {
      const offset = min(j, columns - 4) << 3;
      let c00 = f64x2.splat(0);
      let c01 = c00;
      let c10 = c00;
      let c11 = c00;
      let c20 = c00;
      let c21 = c00;
      let c30 = c00;
      let c31 = c00;
      let right = b + offset;
      for (let left = a + row * aStride, end = left + aStride; left < end; left += 8, right += stride) {
        const b0 = v128.load(right);
        const b1 = v128.load(right, 16);
        let x = v128.load64_splat(left);
        c00 = f64x2.add(c00, f64x2.mul(x, b0));
        c01 = f64x2.add(c01, f64x2.mul(x, b1));
        x = v128.load64_splat(left + aStride);
        c10 = f64x2.add(c10, f64x2.mul(x, b0));
        c11 = f64x2.add(c11, f64x2.mul(x, b1));
        x = v128.load64_splat(left + 2 * aStride);
        c20 = f64x2.add(c20, f64x2.mul(x, b0));
        c21 = f64x2.add(c21, f64x2.mul(x, b1));
        x = v128.load64_splat(left + 3 * aStride);
        c30 = f64x2.add(c30, f64x2.mul(x, b0));
        c31 = f64x2.add(c31, f64x2.mul(x, b1));
      }
      const out = c + row * stride + offset;
      storeFour(out, c00, c01);
      storeFour(out + stride, c10, c11);
      storeFour(out + 2 * stride, c20, c21);
      storeFour(out + 3 * stride, c30, c31);
    }
  }
}

function storeFour(address: usize, first: v128, second: v128): void {
  v128.store(address, first);
  v128.store(address, second, 16);
}

/** Replaces `count` doubles at each place, an even number, by their sums and their differences. */
export function butterfly(first: usize, second: usize, count: usize): void {
  let i: usize = 0;
  do {
    const a = v128.load(first + i);
    const b = v128.load(second + i);
    v128.store(first + i, f64x2.add(a, b));
    v128.store(second + i, f64x2.sub(a, b));
  } while ((i += 16) < count << 3);
}
