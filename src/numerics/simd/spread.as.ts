import { increment, rounded } from './readings.as';

/**
 * Adds each reading to 4 × 4 cells of an f32 grid, with a row of `stride` bytes for each |quadrature| and
 * 2 × `angles` cells round the circle. Positions are fixed-point, with ten bits of fraction that index `taps`, a table of four f32 each.
 * `bins` holds an f32 weight for each of the 4096 phase bins if `weighted`, and otherwise gains an i32 count for each.
 * `angles` is a power of two. The readings are overwritten.
 */
export function spread(
  phase: usize,
  quadrature: usize,
  count: usize,
  grid: usize,
  stride: i32,
  angles: i32,
  scale: f64,
  taps: usize,
  bins: usize,
  weighted: bool,
): void {
  const halfTurn = angles << 10;
  const phaseScale = f64x2.splat(<f64>halfTurn / Math.PI);
  const fraction = i32x4.splat(1023);
  // Four readings at a time give way to the addresses of their cells, their phase bins and their taps.
  let i: usize = 0;
  do {
    const signed = rounded(quadrature + i, f64x2.splat(scale));
    const height = i32x4.abs(signed);
    const mirror = v128.and(i32x4.shr_s(signed, 31), i32x4.splat(halfTurn));
    const angle = v128.and(v128.xor(rounded(phase + i, phaseScale), mirror), i32x4.splat(2 * halfTurn - 1));
    const row = i32x4.mul(i32x4.shr_u(height, 10), i32x4.splat(stride));
    const bin = rounded(phase + i, f64x2.splat(4096 / Math.PI));
    v128.store(phase + i, i32x4.add(row, addresses(grid, i32x4.shr_u(angle, 10), 2)));
    v128.store(phase + i, addresses(bins, v128.and(bin, i32x4.splat(4095)), 2), 16);
    v128.store(quadrature + i, addresses(taps, v128.and(angle, fraction), 4));
    v128.store(quadrature + i, addresses(taps, v128.and(height, fraction), 4), 16);
  } while ((i += 32) < count << 3);
  i = 0;
  do {
    const at = (i << 2) + ((i & ~3) << 2);
    const cell = load<usize>(phase + at);
    let across = v128.load(load<usize>(quadrature + at));
    const bin = load<usize>(phase + at, 16);
    if (weighted) across = f32x4.mul(across, v128.load32_splat(bin));
    else increment(bin);
    const down = v128.load(load<usize>(quadrature + at, 16));
    addTo(cell, across, f32x4.shuffle(down, down, 0, 0, 0, 0));
    addTo(cell + stride, across, f32x4.shuffle(down, down, 1, 1, 1, 1));
    addTo(cell + 2 * stride, across, f32x4.shuffle(down, down, 2, 2, 2, 2));
    addTo(cell + 3 * stride, across, f32x4.shuffle(down, down, 3, 3, 3, 3));
  } while (++i < count);
}

function addresses(table: usize, indices: v128, shift: i32): v128 {
  return i32x4.add(i32x4.splat(<i32>table), i32x4.shl(indices, shift));
}

function addTo(cell: usize, values: v128, factor: v128): void {
  v128.store(cell, f32x4.add(v128.load(cell), f32x4.mul(values, factor)));
}
