// Products with a complex factor A (levels × rank, row by row, re and im interleaved), in blocks of 2 × 2.
// A Hermitian matrix is held as its lower diagonals, one after another. The last block overlaps itself.
import { plusProduct } from './likelihood.as';

/** The address of element (j, k) or (k, j), whichever is lower. */
function elementOf(diagonals: usize, levels: usize, j: usize, k: usize): usize {
  const column = min(j, k);
  const d = max(j, k) - column;
  return diagonals + ((d * levels - ((d * (d - 1)) >> 1) + column) << 4);
}

function swapped(pair: v128): v128 {
  return v128.shuffle<f64>(pair, pair, 1, 0);
}

function storeOverlap(
  out: usize,
  levels: usize,
  j: usize,
  k: usize,
  along: v128,
  across: v128,
  scale: f64,
): void {
  if (k > j) return;
  const address = elementOf(out, levels, j, k);
  const weight = j == k ? scale : 2 * scale;
  store<f64>(address, weight * (f64x2.extract_lane(along, 0) + f64x2.extract_lane(along, 1)));
  store<f64>(address, weight * (f64x2.extract_lane(across, 1) - f64x2.extract_lane(across, 0)), 8);
}

/** Writes AA†/tr AA†, doubled off the main diagonal, and returns tr AA†. */
export function factorToDiagonals(factor: usize, levels: usize, rank: usize, out: usize): f64 {
  const stride = rank << 4;
  let squares = f64x2.splat(0);
  for (let at = factor, end = factor + levels * stride; at < end; at += 16) {
    squares = plusProduct(squares, v128.load(at), v128.load(at));
  }
  const trace = f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1);
  const scale = 1 / trace;
  for (let j0: usize = 0; j0 < levels; j0 += 2) {
    const j1 = min(j0 + 1, levels - 1);
    for (let k0: usize = 0; k0 <= j0; k0 += 2) {
      const k1 = min(k0 + 1, levels - 1);
      let along00 = f64x2.splat(0);
      let along01 = along00;
      let along10 = along00;
      let along11 = along00;
      let across00 = along00;
      let across01 = along00;
      let across10 = along00;
      let across11 = along00;
      for (let at = factor, end = factor + stride; at < end; at += 16) {
        const a0 = v128.load(at + j0 * stride);
        const a1 = v128.load(at + j1 * stride);
        let b = v128.load(at + k0 * stride);
        along00 = plusProduct(along00, a0, b);
        along10 = plusProduct(along10, a1, b);
        b = swapped(b);
        across00 = plusProduct(across00, a0, b);
        across10 = plusProduct(across10, a1, b);
        b = v128.load(at + k1 * stride);
        along01 = plusProduct(along01, a0, b);
        along11 = plusProduct(along11, a1, b);
        b = swapped(b);
        across01 = plusProduct(across01, a0, b);
        across11 = plusProduct(across11, a1, b);
      }
      inline.always(storeOverlap(out, levels, j0, k0, along00, across00, scale));
      inline.always(storeOverlap(out, levels, j0, k1, along01, across01, scale));
      inline.always(storeOverlap(out, levels, j1, k0, along10, across10, scale));
      inline.always(storeOverlap(out, levels, j1, k1, along11, across11, scale));
    }
  }
  return trace;
}

function storeSum(address: usize, byReal: v128, byImaginary: v128): void {
  v128.store(address, plusProduct(byReal, swapped(byImaginary), f64x2(-1, 1)));
}

/** out = scale · (R − shift · I) A. `square` is room for levels² complex numbers. */
export function diagonalsTimesFactor(
  diagonals: usize,
  factor: usize,
  levels: usize,
  rank: usize,
  shift: f64,
  scale: f64,
  square: usize,
  out: usize,
): void {
  for (let d: usize = 0; d < levels; d++) {
    for (let k: usize = 0; k + d < levels; k++, diagonals += 16) {
      const shifted = f64x2.sub(v128.load(diagonals), f64x2(d == 0 ? shift : 0, 0));
      v128.store(square + ((k * levels + k + d) << 4), f64x2.mul(shifted, f64x2(scale, -scale)));
      v128.store(square + (((k + d) * levels + k) << 4), f64x2.mul(shifted, f64x2.splat(scale)));
    }
  }
  const stride = rank << 4;
  for (let j0: usize = 0; j0 < levels; j0 += 2) {
    const next = min(j0 + 1, levels - 1) - j0;
    const nextRow = (next * levels) << 4;
    for (let column: usize = 0; column < stride; column += 32) {
      const nextColumn = min(column + 16, stride - 16) - column;
      let real00 = f64x2.splat(0);
      let real01 = real00;
      let real10 = real00;
      let real11 = real00;
      let imaginary00 = real00;
      let imaginary01 = real00;
      let imaginary10 = real00;
      let imaginary11 = real00;
      let right = factor + column;
      for (let left = square + ((j0 * levels) << 4), end = left + (levels << 4); left < end; left += 16) {
        const a0 = v128.load(right);
        const a1 = v128.load(right + nextColumn);
        right += stride;
        let r = v128.load64_splat(left);
        real00 = plusProduct(real00, r, a0);
        real01 = plusProduct(real01, r, a1);
        r = v128.load64_splat(left, 8);
        imaginary00 = plusProduct(imaginary00, r, a0);
        imaginary01 = plusProduct(imaginary01, r, a1);
        r = v128.load64_splat(left + nextRow);
        real10 = plusProduct(real10, r, a0);
        real11 = plusProduct(real11, r, a1);
        r = v128.load64_splat(left + nextRow, 8);
        imaginary10 = plusProduct(imaginary10, r, a0);
        imaginary11 = plusProduct(imaginary11, r, a1);
      }
      const address = out + j0 * stride + column;
      inline.always(storeSum(address, real00, imaginary00));
      inline.always(storeSum(address + nextColumn, real01, imaginary01));
      inline.always(storeSum(address + next * stride, real10, imaginary10));
      inline.always(storeSum(address + next * stride + nextColumn, real11, imaginary11));
    }
  }
}
