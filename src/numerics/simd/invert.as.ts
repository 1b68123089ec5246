/** A table has 1025 f32 for each row: the probability below each of 1024 knots, and then 1. */
const TABLE_BYTES = 4100;

/**
 * Turns uniform numbers, in place, into draws from the tabulated distributions named by `rows`, an i32 each. The
 * density is linear between knots. `guides` has 1024 u16 for each row: the knot at which it passes g / 1024.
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
  // The guides are read in a pass of their own, so that the waits for memory overlap.
  for (let i: usize = 0; i < count; i++) {
    const row = load<u32>(rows + (i << 2));
    const guide = (row << 10) + (bitsOf(load<f64>(uniforms + (i << 3))) >> 22);
    store<u32>(rows + (i << 2), (row << 10) + load<u16>(guides + (guide << 1)));
  }
  for (let i: usize = 0; i < count; i++) {
    const found = load<u32>(rows + (i << 2));
    const start = tables + (found >> 10) * TABLE_BYTES;
    const u = load<f64>(uniforms + (i << 3));
    let at = start + ((found & 1023) << 2);
    // Two steps without a branch settle nearly every draw.
    at += (<usize>(<f64>load<f32>(at, 4) <= u)) << 2;
    at += (<usize>(<f64>load<f32>(at, 4) <= u)) << 2;
    while (<f64>load<f32>(at, 4) <= u) at += 4;
    // Two uniform numbers make the triangle around the knot: the rest of u, and its last twelve bits.
    const below = <f64>load<f32>(at);
    const rest = (u - below) / (<f64>load<f32>(at, 4) - below);
    const fine = u * 1048576 - floor(u * 1048576);
    store<f64>(uniforms + (i << 3), (<f64>(<i32>((at - start) >> 2)) + rest - fine) * spacing + first);
  }
}

/** ⌊2³² u⌋, for u halfway between multiples of 2⁻³². */
function bitsOf(u: f64): u32 {
  return <u32>(reinterpret<u64>(u + 1) >> 20);
}
