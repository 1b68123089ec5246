// Passes over a chunk of readings. V8 moves constants out of a loop only if its test comes last.

// In bytes: where a chunk of 8192 readings lies, and the first place that is free for other things.
export const PHASES: usize = 0;
export const QUADRATURES: usize = 65536;
export const NOISE: usize = 2 * QUADRATURES;
export const FREE: usize = NOISE + QUADRATURES / 2;

/** Adding this leaves the nearest integer, modulo 2³², in a double's low bits. */
export const ROUNDER: f64 = 6755399441055744.0;

/** Four doubles, scaled and rounded to i32. */
export function rounded(from: usize, scale: v128): v128 {
  const rounder = f64x2.splat(ROUNDER);
  const low = f64x2.add(f64x2.mul(v128.load(from), scale), rounder);
  const high = f64x2.add(f64x2.mul(v128.load(from, 16), scale), rounder);
  return i32x4.shuffle(low, high, 0, 2, 4, 6);
}

/** values = signal × values + vacuum × noise, where the noise is f32. The count is padded to be even. */
export function mix(values: usize, noise: usize, count: usize, signal: f64, vacuum: f64): void {
  let i: usize = 0;
  do {
    const added = f64x2.mul(f64x2.splat(vacuum), f64x2.promote_low_f32x4(v128.load64_zero(noise + (i >> 1))));
    v128.store(values + i, f64x2.add(f64x2.mul(f64x2.splat(signal), v128.load(values + i)), added));
  } while ((i += 16) < count << 3);
}

/** The largest magnitude among the doubles, or NaN if one is. Their count is padded to a multiple of four. */
export function largest(values: usize, count: usize): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let sum = even;
  let at = values;
  do {
    const first = f64x2.abs(v128.load(at));
    const second = f64x2.abs(v128.load(at, 16));
    even = f64x2.pmax(even, first);
    odd = f64x2.pmax(odd, second);
    sum = f64x2.add(sum, f64x2.add(first, second));
  } while ((at += 32) < values + (count << 3));
  // pmax passes over a NaN, and the sum keeps it.
  const both = f64x2.max(f64x2.max(even, odd), f64x2.min(sum, even));
  return max(f64x2.extract_lane(both, 0), f64x2.extract_lane(both, 1));
}

function increment(address: usize): void {
  store<i32>(address, load<i32>(address) + 1);
}

/** Keeps a phase on a sector's edge, such as a whole number of degrees, in that sector despite rounding. */
const NUDGE: f64 = 1e-9;

/** The tables are those of measurement/sectors.ts, and `scale` is bins for each unit of quadrature. */
export function countSectors(
  phase: usize,
  quadrature: usize,
  count: usize,
  sectors: f64,
  bins: f64,
  scale: f64,
  counts: usize,
  moments: usize,
): void {
  const rounder = f64x2.splat(ROUNDER);
  let i: usize = 0;
  do {
    const position = f64x2.add(
      f64x2.mul(v128.load(phase + i), f64x2.splat(sectors / Math.PI)),
      f64x2.splat(NUDGE),
    );
    const whole = f64x2.floor(position);
    const turns = f64x2.floor(f64x2.mul(f64x2.add(whole, f64x2.splat(0.5)), f64x2.splat(1 / sectors)));
    const sector = f64x2.sub(whole, f64x2.mul(turns, f64x2.splat(sectors)));
    const mirror = i64x2.shl(f64x2.add(turns, rounder), 63);
    const bin = f64x2.floor(v128.xor(f64x2.mul(v128.load(quadrature + i), f64x2.splat(scale)), mirror));
    const cell = f64x2.add(
      f64x2.add(f64x2.mul(sector, f64x2.splat(2 * bins)), bin),
      f64x2.splat(ROUNDER + bins),
    );
    const row = f64x2.add(sector, rounder);
    const within = f64x2.sub(position, whole);
    increment(counts + 4 * i32x4.extract_lane(cell, 0));
    addMoments(moments + 24 * i32x4.extract_lane(row, 0), f64x2.extract_lane(within, 0));
    if (i + 8 < count << 3) {
      increment(counts + 4 * i32x4.extract_lane(cell, 2));
      addMoments(moments + 24 * i32x4.extract_lane(row, 2), f64x2.extract_lane(within, 1));
    }
  } while ((i += 16) < count << 3);
}

function addMoments(sums: usize, value: f64): void {
  store<f64>(sums, load<f64>(sums) + 1);
  store<f64>(sums, load<f64>(sums, 8) + value, 8);
  store<f64>(sums, load<f64>(sums, 16) + value * value, 16);
}
