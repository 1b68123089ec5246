// Arithmetic on four single-precision numbers at once.

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function plus(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function minus(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function times(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function over(a: v128, b: v128): v128 {
  return f32x4.div(a, b);
}

export function plusTimes(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function minusTimes(sum: v128, a: v128, b: v128): v128 {
  return f32x4.sub(sum, f32x4.mul(a, b));
}

export function evens(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 0, 2, 4, 6);
}

export function odds(a: v128, b: v128): v128 {
  return v128.shuffle<f32>(a, b, 1, 3, 5, 7);
}

export function total(v: v128): f32 {
  const halves = plus(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

/** Adding this rounds a number to a whole one, which then fills the lowest bits. */
const ROUNDER: f32 = 12582912;

/** Of arguments held within ±40, so that products of the results stay in range. */
export function exponential(given: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(given, all(-40)), all(40));
  const doublings = plusTimes(all(ROUNDER), x, all(Mathf.LOG2E));
  const rest = minusTimes(x, minus(doublings, all(ROUNDER)), all(Mathf.LN2));
  let series = plusTimes(all(1.0 / 120), rest, all(1.0 / 720));
  series = plusTimes(all(1.0 / 24), rest, series);
  series = plusTimes(all(1.0 / 6), rest, series);
  series = plusTimes(all(0.5), rest, series);
  series = plusTimes(all(1), rest, series);
  return i32x4.add(plusTimes(all(1), rest, series), i32x4.shl(doublings, 23));
}

/** Of x / unit. Finite at 0, and as accurate near 1 as its arguments are. */
export function logarithm(x: v128, unit: v128): v128 {
  const doublings = i32x4.shr_s(i32x4.sub(x, times(unit, all(Mathf.SQRT1_2))), 23);
  const rest = i32x4.sub(x, i32x4.shl(doublings, 23));
  const ratio = over(minus(rest, unit), plus(rest, unit));
  const square = times(ratio, ratio);
  let series = plusTimes(all(2.0 / 5), square, all(2.0 / 7));
  series = plusTimes(all(2.0 / 3), square, series);
  series = plusTimes(all(2), square, series);
  return plusTimes(times(ratio, series), f32x4.convert_i32x4_s(doublings), all(Mathf.LN2));
}
