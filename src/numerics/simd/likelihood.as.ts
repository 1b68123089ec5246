// The inner loop of measurement/likelihood.ts, which describes the layouts. A vector holds (re, im) or (cos, sin).

export function plusProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

/** Harmonics in phase of the density in four bins: each diagonal of ρ against its part of the table. */
function toHarmonics(table: usize, diagonals: usize, harmonics: usize, levels: usize, stride: usize): void {
  for (let length = levels; length > 0; length--, harmonics += 16) {
    let h0 = f64x2.splat(0);
    let h1 = h0;
    let h2 = h0;
    let h3 = h0;
    for (const end = diagonals + (length << 4); diagonals < end; diagonals += 16, table += 32) {
      const element = v128.load(diagonals);
      h0 = plusProduct(h0, element, v128.load64_splat(table));
      h1 = plusProduct(h1, element, v128.load64_splat(table, 8));
      h2 = plusProduct(h2, element, v128.load64_splat(table, 16));
      h3 = plusProduct(h3, element, v128.load64_splat(table, 24));
    }
    v128.store(harmonics, h0);
    v128.store(harmonics + stride, h1);
    v128.store(harmonics + 2 * stride, h2);
    v128.store(harmonics + 3 * stride, h3);
  }
}

/** The adjoint of `toHarmonics`, added to `diagonals`. */
function fromHarmonics(table: usize, diagonals: usize, harmonics: usize, levels: usize, stride: usize): void {
  for (let length = levels; length > 0; length--, harmonics += 16) {
    const h0 = v128.load(harmonics);
    const h1 = v128.load(harmonics + stride);
    const h2 = v128.load(harmonics + 2 * stride);
    const h3 = v128.load(harmonics + 3 * stride);
    for (const end = diagonals + (length << 4); diagonals < end; diagonals += 16, table += 32) {
      let sum = plusProduct(v128.load(diagonals), h0, v128.load64_splat(table));
      sum = plusProduct(sum, h1, v128.load64_splat(table, 8));
      sum = plusProduct(sum, h2, v128.load64_splat(table, 16));
      v128.store(diagonals, plusProduct(sum, h3, v128.load64_splat(table, 24)));
    }
  }
}

/**
 * From the sums over even and odd harmonics, writes the densities of a quartet of cells, and to `weights` the
 * slope of Σ count · log density in those two sums.
 */
function weighQuartet(even: v128, odd: v128, quartet: usize, weights: usize): void {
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
  v128.store(weights, f64x2.add(byAbove, byBelow));
  v128.store(weights, f64x2.sub(byAbove, byBelow), 16);
}

/** The first 128 bytes of memory are working space. */
const WEIGHTS: usize = 0;

/** Weighs four quartets of one bin, and adds their slope in that bin's harmonics to `slopes`. */
function weighBlock(waves: usize, quartets: usize, harmonics: usize, slopes: usize, stride: usize): void {
  const a = <usize>load<u32>(waves);
  const b = <usize>load<u32>(waves, 4);
  const c = <usize>load<u32>(waves, 8);
  const d = <usize>load<u32>(waves, 12);
  let evenA = f64x2.splat(0);
  let evenB = evenA;
  let evenC = evenA;
  let evenD = evenA;
  let oddA = evenA;
  let oddB = evenA;
  let oddC = evenA;
  let oddD = evenA;
  for (let at: usize = 0; at < stride; at += 32) {
    const even = v128.load(harmonics + at);
    const odd = v128.load(harmonics + at, 16);
    evenA = plusProduct(evenA, even, v128.load(a + at));
    oddA = plusProduct(oddA, odd, v128.load(a + at, 16));
    evenB = plusProduct(evenB, even, v128.load(b + at));
    oddB = plusProduct(oddB, odd, v128.load(b + at, 16));
    evenC = plusProduct(evenC, even, v128.load(c + at));
    oddC = plusProduct(oddC, odd, v128.load(c + at, 16));
    evenD = plusProduct(evenD, even, v128.load(d + at));
    oddD = plusProduct(oddD, odd, v128.load(d + at, 16));
  }
  inline.always(weighQuartet(evenA, oddA, quartets, WEIGHTS));
  inline.always(weighQuartet(evenB, oddB, quartets + 64, WEIGHTS + 32));
  inline.always(weighQuartet(evenC, oddC, quartets + 128, WEIGHTS + 64));
  inline.always(weighQuartet(evenD, oddD, quartets + 192, WEIGHTS + 96));
  if (slopes == 0) return;
  evenA = v128.load(WEIGHTS);
  oddA = v128.load(WEIGHTS, 16);
  evenB = v128.load(WEIGHTS, 32);
  oddB = v128.load(WEIGHTS, 48);
  evenC = v128.load(WEIGHTS, 64);
  oddC = v128.load(WEIGHTS, 80);
  evenD = v128.load(WEIGHTS, 96);
  oddD = v128.load(WEIGHTS, 112);
  for (let at: usize = 0; at < stride; at += 32) {
    let even = plusProduct(v128.load(slopes + at), evenA, v128.load(a + at));
    let odd = plusProduct(v128.load(slopes + at, 16), oddA, v128.load(a + at, 16));
    even = plusProduct(even, evenB, v128.load(b + at));
    odd = plusProduct(odd, oddB, v128.load(b + at, 16));
    even = plusProduct(even, evenC, v128.load(c + at));
    odd = plusProduct(odd, oddC, v128.load(c + at, 16));
    v128.store(slopes + at, plusProduct(even, evenD, v128.load(d + at)));
    v128.store(slopes + at, plusProduct(odd, oddD, v128.load(d + at, 16)), 16);
  }
}

/** Writes the density of every quartet and, unless `slope` is 0, the diagonals of R there. */
export function weighCells(
  levels: usize,
  bins: usize,
  table: usize,
  blockCounts: usize,
  waves: usize,
  quartets: usize,
  harmonics: usize,
  diagonals: usize,
  slope: usize,
): void {
  const elements = (levels * (levels + 1)) >> 1;
  const stride = ((levels + 1) >> 1) << 5;
  const slopes = harmonics + 4 * stride;
  if (slope != 0) memory.fill(slope, 0, elements << 4);
  for (let bin: usize = 0; bin < bins; bin += 4, table += elements << 5, blockCounts += 16) {
    if (!v128.any_true(v128.load(blockCounts))) continue;
    toHarmonics(table, diagonals, harmonics, levels, stride);
    for (let at: usize = 0; at < 4 * stride; at += 16) v128.store(slopes + at, f64x2.splat(0));
    for (let i: usize = 0; i < 4; i++) {
      for (let left = load<u32>(blockCounts + 4 * i); left > 0; left--, waves += 16, quartets += 256) {
        weighBlock(waves, quartets, harmonics + i * stride, slope == 0 ? 0 : slopes + i * stride, stride);
      }
    }
    if (slope != 0) fromHarmonics(table, slope, slopes, levels, stride);
  }
}
