// The inner loop of measurement/likelihood.ts, which describes the layouts. A vector holds (re, im) or (cos, sin).

export function plusProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

function storeFour(address: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(address, a);
  v128.store(address, b, 16);
  v128.store(address, c, 32);
  v128.store(address, d, 48);
}

/** Harmonics in phase of the density in four bins: each diagonal of ρ against its part of the table. */
function toHarmonics(table: usize, diagonals: usize, harmonics: usize, levels: usize): void {
  for (let length = levels; length > 0; length--, harmonics += 64) {
    let h0 = f64x2.splat(0);
    let h1 = h0;
    let h2 = h0;
    let h3 = h0;
    const end = diagonals + (length << 4);
    do {
      const element = v128.load(diagonals);
      h0 = plusProduct(h0, element, v128.load64_splat(table));
      h1 = plusProduct(h1, element, v128.load64_splat(table, 8));
      h2 = plusProduct(h2, element, v128.load64_splat(table, 16));
      h3 = plusProduct(h3, element, v128.load64_splat(table, 24));
      table += 32;
    } while ((diagonals += 16) < end);
    inline.always(storeFour(harmonics, h0, h1, h2, h3));
  }
}

/** The adjoint of `toHarmonics`, added to `diagonals`. */
function fromHarmonics(table: usize, diagonals: usize, harmonics: usize, levels: usize): void {
  for (let length = levels; length > 0; length--, harmonics += 64) {
    const h0 = v128.load(harmonics);
    const h1 = v128.load(harmonics, 16);
    const h2 = v128.load(harmonics, 32);
    const h3 = v128.load(harmonics, 48);
    const end = diagonals + (length << 4);
    do {
      let sum = plusProduct(v128.load(diagonals), h0, v128.load64_splat(table));
      sum = plusProduct(sum, h1, v128.load64_splat(table, 8));
      sum = plusProduct(sum, h2, v128.load64_splat(table, 16));
      v128.store(diagonals, plusProduct(sum, h3, v128.load64_splat(table, 24)));
      table += 32;
    } while ((diagonals += 16) < end);
  }
}

/**
 * A tile of a matrix product, with 2 × 4 sums of `count` terms. Each term is two waves times four vectors. The fours,
 * and the sums, lie 128 bytes apart. The waves run along the harmonics of two pairs from `first` and `second` on, or
 * if `listed`, across the pairs of that `list`, at the offsets `first` and `second`.
 */
function sumTile(
  first: usize,
  second: usize,
  listed: bool,
  list: usize,
  fours: usize,
  count: usize,
  out: usize,
): void {
  let a0 = f64x2.splat(0);
  let a1 = a0;
  let a2 = a0;
  let a3 = a0;
  let b0 = a0;
  let b1 = a0;
  let b2 = a0;
  let b3 = a0;
  const end = fours + (count << 7);
  do {
    const at = listed ? load<usize>(list) : list;
    const a = v128.load(first + at);
    const b = v128.load(second + at);
    let x = v128.load(fours);
    a0 = plusProduct(a0, a, x);
    b0 = plusProduct(b0, b, x);
    x = v128.load(fours, 16);
    a1 = plusProduct(a1, a, x);
    b1 = plusProduct(b1, b, x);
    x = v128.load(fours, 32);
    a2 = plusProduct(a2, a, x);
    b2 = plusProduct(b2, b, x);
    x = v128.load(fours, 48);
    a3 = plusProduct(a3, a, x);
    b3 = plusProduct(b3, b, x);
    list += listed ? 4 : 32;
  } while ((fours += 128) < end);
  inline.always(storeFour(out, a0, a1, a2, a3));
  inline.always(storeFour(out + 128, b0, b1, b2, b3));
}

/**
 * From the sums over even and odd harmonics, writes the densities of a quartet of cells. The slopes of
 * Σ count · log density in those two sums take their place.
 */
function weighQuartet(sums: usize, quartet: usize): void {
  const even = v128.load(sums);
  const odd = v128.load(sums, 64);
  const floor = f64x2.splat(1e-30);
  const above = f64x2.add(even, odd);
  const below = f64x2.sub(even, odd);
  const cosines = v128.shuffle<f64>(above, below, 0, 2);
  const sines = v128.shuffle<f64>(above, below, 1, 3);
  const direct = f64x2.pmax(f64x2.add(cosines, sines), floor);
  const mirrored = f64x2.pmax(f64x2.sub(cosines, sines), floor);
  v128.store(quartet, direct, 32);
  v128.store(quartet, mirrored, 48);
  const byDirect = f64x2.div(v128.load(quartet), direct);
  const byMirrored = f64x2.div(v128.load(quartet, 16), mirrored);
  const byCosines = f64x2.add(byDirect, byMirrored);
  const bySines = f64x2.sub(byDirect, byMirrored);
  const byAbove = v128.shuffle<f64>(byCosines, bySines, 0, 2);
  const byBelow = v128.shuffle<f64>(byCosines, bySines, 1, 3);
  v128.store(sums, f64x2.add(byAbove, byBelow));
  v128.store(sums, f64x2.sub(byAbove, byBelow), 64);
}

/** Writes the density of every quartet and, unless `slope` is 0, the diagonals of R there. */
export function weighCells(
  levels: usize,
  bins: usize,
  table: usize,
  pairCounts: usize,
  waves: usize,
  quartets: usize,
  harmonics: usize,
  sums: usize,
  diagonals: usize,
  slope: usize,
): void {
  const elements = (levels * (levels + 1)) >> 1;
  const half = (levels + 1) >> 1;
  if (slope != 0) memory.fill(slope, 0, elements << 4);
  for (let bin: usize = 0; bin < bins; bin += 4, table += elements << 5) {
    const pairs = load<usize>(pairCounts + bin);
    if (pairs == 0) continue;
    toHarmonics(table, diagonals, harmonics, levels);
    for (let pair: usize = 0; pair < pairs; pair += 2) {
      const first = load<usize>(waves + 4 * pair);
      const second = load<usize>(waves + 4 * pair, 4);
      const out = sums + (pair << 7);
      inline.always(sumTile(first, second, false, 0, harmonics, half, out));
      inline.always(sumTile(first + 16, second + 16, false, 0, harmonics + 64, half, out + 64));
    }
    let i: usize = 0;
    do {
      inline.always(weighQuartet(sums + ((i + (i & ~3)) << 4), quartets));
      quartets += 64;
    } while (++i < 4 * pairs);
    if (slope != 0) {
      // Harmonics d and d + 2 share their weights.
      for (let d: usize = 0; d < levels; d += d & 1 ? 3 : 1) {
        const weights = sums + ((d & 1) << 6);
        inline.always(sumTile(d << 4, (d + 2) << 4, true, waves, weights, pairs, harmonics + (d << 6)));
      }
      fromHarmonics(table, slope, harmonics, levels);
    }
    waves += 4 * pairs;
  }
}
