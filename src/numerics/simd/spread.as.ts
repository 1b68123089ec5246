/** Adding this leaves the nearest integer, modulo 2³², in a double's low bits. */
const ROUNDER: f64 = 6755399441055744.0;

/** Four doubles, scaled and rounded to i32. */
function rounded(from: usize, scale: v128): v128 {
  const rounder = f64x2.splat(ROUNDER);
  const low = f64x2.add(f64x2.mul(v128.load(from), scale), rounder);
  const high = f64x2.add(f64x2.mul(v128.load(from, 16), scale), rounder);
  return i32x4.shuffle(low, high, 0, 2, 4, 6);
}

/** The largest magnitude among the doubles, or NaN if one is. Their count is padded to a multiple of four. */
export function largest(values: usize, count: usize): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let sum = even;
  for (let at = values; at < values + (count << 3); at += 32) {
    const first = f64x2.abs(v128.load(at));
    const second = f64x2.abs(v128.load(at, 16));
    even = f64x2.pmax(even, first);
    odd = f64x2.pmax(odd, second);
    sum = f64x2.add(sum, f64x2.add(first, second));
  }
  // pmax passes over a NaN, and the sum keeps it.
  const both = f64x2.max(f64x2.max(even, odd), f64x2.min(sum, even));
  return max(f64x2.extract_lane(both, 0), f64x2.extract_lane(both, 1));
}

/** Counts the phases into 4096 bins, an i32 each. */
export function countPhases(phase: usize, count: usize, counts: usize): void {
  for (let at = phase; at < phase + (count << 3); at += 8) {
    const bin = counts + (((<i32>reinterpret<i64>(load<f64>(at) * (4096 / Math.PI) + ROUNDER)) & 4095) << 2);
    store<i32>(bin, load<i32>(bin) + 1);
  }
}

/**
 * Adds each reading to 4 × 4 cells of an f32 grid, a row for each quadrature and `angles + 3` cells in a row.
 * Positions are fixed-point, with ten bits of fraction that index `taps`, a table of four f32 each.
 * `weights` holds an f32 for each of the 4096 phase bins, and `angles` is a power of two. The readings are overwritten.
 */
export function spread(
  phase: usize,
  quadrature: usize,
  count: usize,
  grid: usize,
  angles: i32,
  scale: f64,
  centre: i32,
  taps: usize,
  weights: usize,
): void {
  const stride = (angles + 3) << 2;
  const turnBits = ctz(angles) + 10;
  const phaseScale = f64x2.splat(<f64>(angles << 10) / Math.PI);
  const fraction = i32x4.splat(1023);
  // Four readings at a time give way to the addresses of their cells, their weights and their taps.
  for (let i: usize = 0; i < count << 3; i += 32) {
    const turned = rounded(phase + i, phaseScale);
    const mirror = i32x4.shr_s(i32x4.shl(turned, 31 - turnBits), 31);
    const angle = v128.and(turned, i32x4.splat((1 << turnBits) - 1));
    const signed = i32x4.sub(v128.xor(rounded(quadrature + i, f64x2.splat(scale)), mirror), mirror);
    const row = i32x4.mul(i32x4.shr_s(signed, 10), i32x4.splat(stride));
    const column = i32x4.shl(i32x4.shr_u(angle, 10), 2);
    const bin = i32x4.shr_u(i32x4.add(angle, i32x4.splat(1 << (turnBits - 13))), turnBits - 12);
    v128.store(phase + i, addresses(grid + (centre - 1) * stride, i32x4.add(row, column), 0));
    v128.store(phase + i, addresses(weights, v128.and(bin, i32x4.splat(4095)), 2), 16);
    v128.store(quadrature + i, addresses(taps, v128.and(angle, fraction), 4));
    v128.store(quadrature + i, addresses(taps, v128.and(signed, fraction), 4), 16);
  }
  for (let i: usize = 0; i < count; i++) {
    const at = (i << 2) + ((i & ~3) << 2);
    const cell = load<usize>(phase + at);
    const across = f32x4.mul(
      v128.load32_splat(load<usize>(phase + at, 16)),
      v128.load(load<usize>(quadrature + at)),
    );
    const down = load<usize>(quadrature + at, 16);
    addTo(cell, across, v128.load32_splat(down));
    addTo(cell + stride, across, v128.load32_splat(down, 4));
    addTo(cell + 2 * stride, across, v128.load32_splat(down, 8));
    addTo(cell + 3 * stride, across, v128.load32_splat(down, 12));
  }
}

function addresses(table: usize, indices: v128, shift: i32): v128 {
  return i32x4.add(i32x4.splat(<i32>table), i32x4.shl(indices, shift));
}

function addTo(cell: usize, values: v128, factor: v128): void {
  v128.store(cell, f32x4.add(v128.load(cell), f32x4.mul(values, factor)));
}
