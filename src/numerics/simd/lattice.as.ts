/**
 * Spreads standing waves over a square lattice of frequencies, `side` points each way and four doubles at each.
 * A node is a direction's cosine and sine, then four amplitudes. `taps` holds five doubles for each 2048th of a step.
 */
export function spreadWaves(
  nodes: usize,
  count: usize,
  radius: f64,
  weight: f64,
  taps: usize,
  lattice: usize,
  side: usize,
): void {
  for (let node = nodes; node < nodes + 48 * count; node += 48) {
    const u = <usize>((radius * load<f64>(node) + 0.5) * 2048);
    const v = <usize>((radius * load<f64>(node, 8) + 0.5) * 2048);
    const down = taps + 40 * (u & 2047);
    const across = taps + 40 * (v & 2047);
    const first = f64x2.mul(f64x2.splat(weight), v128.load(node, 16));
    const second = f64x2.mul(f64x2.splat(weight), v128.load(node, 32));
    let row = lattice + 32 * ((u >> 11) * side + (v >> 11));
    for (let tap = down; tap < down + 40; tap += 8, row += 32 * side) {
      const share = v128.load64_splat(tap);
      const low = f64x2.mul(share, first);
      const high = f64x2.mul(share, second);
      addFour(row, low, high, v128.load64_splat(across));
      addFour(row + 32, low, high, v128.load64_splat(across, 8));
      addFour(row + 64, low, high, v128.load64_splat(across, 16));
      addFour(row + 96, low, high, v128.load64_splat(across, 24));
      addFour(row + 128, low, high, v128.load64_splat(across, 32));
    }
  }
}

function addFour(at: usize, low: v128, high: v128, factor: v128): void {
  v128.store(at, f64x2.add(v128.load(at), f64x2.mul(low, factor)));
  v128.store(at, f64x2.add(v128.load(at, 16), f64x2.mul(high, factor)), 16);
}
