/** Adding this leaves the nearest integer, modulo 2³², in a double's low bits. */
const ROUNDER: f64 = 6755399441055744.0;

/** Counts the phases into 4096 bins, and returns the largest |y|: NaN if a reading is, or a phase is past the limit. */
export function scan(phase: usize, quadrature: usize, count: usize, counts: usize, phaseLimit: f64): f64 {
  // Without their signs, doubles are in the order of their bits, and NaN comes last.
  let reach: u64 = 0;
  let widest: u64 = 0;
  for (let i: usize = 0; i < count << 3; i += 8) {
    reach = max(reach, load<u64>(quadrature + i) << 1);
    widest = max(widest, load<u64>(phase + i) << 1);
    const bin = (<i32>reinterpret<i64>(load<f64>(phase + i) * (4096 / Math.PI) + ROUNDER)) & 4095;
    store<i32>(counts + (bin << 2), load<i32>(counts + (bin << 2)) + 1);
  }
  return reinterpret<f64>(widest >> 1) < phaseLimit ? reinterpret<f64>(reach >> 1) : NaN;
}

/**
 * Adds each reading to 4 × 4 cells of an f32 grid, a row for each quadrature and `angles + 3` cells in a row.
 * Positions are fixed-point, with ten bits of fraction that index `taps`, a table of four f32 each.
 * `weights` holds an f32 for each of the 4096 phase bins, and `angles` is a power of two.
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
  const stride = (<usize>(angles + 3)) << 2;
  const turnBits = ctz(angles) + 10;
  const phaseScale = <f64>(angles << 10) / Math.PI;
  const halfBin = 1 << (turnBits - 13);
  for (let i: usize = 0; i < count << 3; i += 8) {
    const turned = <i32>reinterpret<i64>(load<f64>(phase + i) * phaseScale + ROUNDER);
    const mirror = -((turned >> turnBits) & 1);
    const angle = turned & ((1 << turnBits) - 1);
    const signed = <i32>reinterpret<i64>(load<f64>(quadrature + i) * scale + ROUNDER);
    const height = (signed ^ mirror) - mirror + (centre << 10);
    const weight = v128.load32_splat(weights + ((((angle + halfBin) >> (turnBits - 12)) & 4095) << 2));
    const across = f32x4.mul(weight, v128.load(taps + ((angle & 1023) << 4)));
    const down = taps + ((height & 1023) << 4);
    const cell = grid + <usize>((height >> 10) - 1) * stride + ((angle >> 10) << 2);
    addTo(cell, across, down);
    addTo(cell + stride, across, down + 4);
    addTo(cell + 2 * stride, across, down + 8);
    addTo(cell + 3 * stride, across, down + 12);
  }
}

function addTo(cell: usize, values: v128, factor: usize): void {
  v128.store(cell, f32x4.add(v128.load(cell), f32x4.mul(values, v128.load32_splat(factor))));
}
