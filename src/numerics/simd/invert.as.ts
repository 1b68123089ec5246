/**
 * Turns uniform numbers, in place, into draws from the tabulated distributions named by `rows`, an i32 each. The density
 * is linear between knots. For each row, `tables` has 1024 f32: the probability up to and with each knot, of which
 * the first has none. `guides` has 256 u16: a knot shortly before the probability passes g / 256.
 */
export function invert(
  uniforms: usize,
  rows: usize,
  count: usize,
  tables: usize,
  guides: usize,
  first: f64,
  spacing: f64,
): void {
  // Each look into a table has a pass of its own, so that the waits for memory overlap.
  const end = rows + (count << 2);
  let row = rows;
  let at = uniforms;
  do {
    const guide = (load<u32>(row) << 8) + <u32>((reinterpret<u64>(load<f64>(at) + 1) >> 44) & 255);
    store<u32>(row, tables + (((load<u32>(row) << 10) + load<u16>(guides + (guide << 1))) << 2));
    at += 8;
  } while ((row += 4) < end);
  row = rows;
  at = uniforms;
  do {
    // Rounded down, so that it compares with an f32 as it would unrounded.
    const u = f32x4.splat(<f32>reinterpret<f64>(load<i64>(at) & (-1 << 29)));
    let place = load<usize>(row);
    let passed: u32;
    do {
      const near = i16x8.narrow_i32x4_s(f32x4.le(v128.load(place), u), f32x4.le(v128.load(place, 16), u));
      passed = ctz(~i16x8.bitmask(near));
      place += passed << 2;
    } while (passed == 8);
    store<usize>(row, place);
    at += 8;
  } while ((row += 4) < end);
  row = rows;
  at = uniforms;
  do {
    const place = load<usize>(row);
    const knot = <i32>(((place - tables) >> 2) & 1023);
    // Two uniform numbers make the triangle around the knot: the rest of u, and its last twelve bits.
    const u = load<f64>(at);
    const below = <f64>load<f32>(place - 4);
    const rest = (u - below) / (<f64>load<f32>(place) - below);
    const fine = u * 1048576 - floor(u * 1048576);
    store<f64>(at, (<f64>knot + rest - fine) * spacing + first);
    at += 8;
  } while ((row += 4) < end);
}
