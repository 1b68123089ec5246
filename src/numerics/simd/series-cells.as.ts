// The likelihood's sum over cells in single precision. estimators/bayes/fock/cell-blocks.ts describes the tables.
import { Layout } from './series-layout.as';
import {
  all,
  evens,
  logarithm,
  minus,
  minusTimes,
  odds,
  over,
  plus,
  plusTimes,
  times,
  total,
} from './singles.as';

/** The bytes of one group's harmonics, which are a vector of cosine and one of sine terms for each diagonal. */
function harmonicBytes(at: Layout): usize {
  return ((at.levels + 1) >> 1) << 6;
}

function toHarmonics(at: Layout): void {
  const stride = harmonicBytes(at);
  const pitch = at.pitch;
  const span = at.groups * stride;
  memory.fill(at.harmonics, 0, span);
  for (let d: usize = 0, table = at.table; d < at.levels; d++) {
    const first = at.harmonics + (d << 5);
    for (let re = at.rho + 2 * d * pitch, end = re + ((at.levels - d) << 2); re < end; re += 16) {
      const re0 = v128.load32_splat(re);
      const re1 = v128.load32_splat(re, 4);
      const re2 = v128.load32_splat(re, 8);
      const re3 = v128.load32_splat(re, 12);
      const im0 = v128.load32_splat(re + pitch);
      const im1 = v128.load32_splat(re + pitch, 4);
      const im2 = v128.load32_splat(re + pitch, 8);
      const im3 = v128.load32_splat(re + pitch, 12);
      for (let to = first, last = first + span; to < last; to += stride, table += 64) {
        let entry = v128.load(table);
        let cosine = plusTimes(v128.load(to), entry, re0);
        let sine = plusTimes(v128.load(to, 16), entry, im0);
        entry = v128.load(table, 16);
        cosine = plusTimes(cosine, entry, re1);
        sine = plusTimes(sine, entry, im1);
        entry = v128.load(table, 32);
        cosine = plusTimes(cosine, entry, re2);
        sine = plusTimes(sine, entry, im2);
        entry = v128.load(table, 48);
        v128.store(to, plusTimes(cosine, entry, re3));
        v128.store(to, plusTimes(sine, entry, im3), 16);
      }
    }
  }
}

function pairSums(a: v128, b: v128): v128 {
  return plus(evens(a, b), odds(a, b));
}

/** The adjoint of `toHarmonics`, less the slope of the unseen cells. */
function fromHarmonics(at: Layout): void {
  const stride = harmonicBytes(at);
  const pitch = at.pitch;
  const span = at.groups * stride;
  for (let d: usize = 0, table = at.table; d < at.levels; d++) {
    const first = at.byHarmonic + (d << 5);
    for (let k = 2 * d * pitch, end = k + ((at.levels - d) << 2); k < end; k += 16) {
      let re0 = all(0);
      let re1 = re0;
      let re2 = re0;
      let re3 = re0;
      let im0 = re0;
      let im1 = re0;
      let im2 = re0;
      let im3 = re0;
      for (let from = first, last = first + span; from < last; from += stride, table += 64) {
        const cosine = v128.load(from);
        const sine = v128.load(from, 16);
        let entry = v128.load(table);
        re0 = plusTimes(re0, entry, cosine);
        im0 = plusTimes(im0, entry, sine);
        entry = v128.load(table, 16);
        re1 = plusTimes(re1, entry, cosine);
        im1 = plusTimes(im1, entry, sine);
        entry = v128.load(table, 32);
        re2 = plusTimes(re2, entry, cosine);
        im2 = plusTimes(im2, entry, sine);
        entry = v128.load(table, 48);
        re3 = plusTimes(re3, entry, cosine);
        im3 = plusTimes(im3, entry, sine);
      }
      const re = pairSums(pairSums(re0, re1), pairSums(re2, re3));
      const im = pairSums(pairSums(im0, im1), pairSums(im2, im3));
      v128.store(at.slope + k, minus(re, v128.load(at.unseen + k)));
      v128.store(at.slope + k + pitch, minus(im, v128.load(at.unseen + k + pitch)));
    }
  }
}

/** Poisson's log-likelihood, less a constant that leaves it near 0. So rounding matters only to second order. */
function fitOf(counts: usize, expected: usize, end: usize): f32 {
  let sum = all(0);
  // V8 keeps constants in registers only in a loop of this kind.
  do {
    const count = v128.load(counts);
    const unit = f32x4.pmax(count, all(1));
    const due = v128.load(expected);
    sum = plus(sum, plusTimes(minus(unit, due), count, inline.always(logarithm(due, unit))));
    expected += 16;
  } while ((counts += 16) < end);
  return total(sum);
}

/**
 * From a block's sums over the even and the odd cosine and sine terms, writes the counts that it expects. If
 * `sloped`, it also writes the slopes in those sums.
 */
function weighBlock(
  evenCosine: v128,
  evenSine: v128,
  oddCosine: v128,
  oddSine: v128,
  floor: v128,
  counts: usize,
  waves: usize,
  expected: usize,
  slopes: usize,
  sloped: bool,
): void {
  const cosineAbove = plus(evenCosine, oddCosine);
  const cosineBelow = minus(evenCosine, oddCosine);
  const sineAbove = plus(evenSine, oddSine);
  const sineBelow = minus(evenSine, oddSine);
  const density0 = f32x4.pmax(plus(cosineAbove, sineAbove), floor);
  const density1 = f32x4.pmax(plus(cosineBelow, sineBelow), floor);
  const density2 = f32x4.pmax(minus(cosineAbove, sineAbove), floor);
  const density3 = f32x4.pmax(minus(cosineBelow, sineBelow), floor);
  const direct = v128.load32_splat(waves);
  const mirrored = v128.load32_splat(waves, 4);
  v128.store(expected, times(direct, density0));
  v128.store(expected, times(direct, density1), 16);
  v128.store(expected, times(mirrored, density2), 32);
  v128.store(expected, times(mirrored, density3), 48);
  if (!sloped) return;
  const by0 = minus(over(v128.load(counts), density0), direct);
  const by1 = minus(over(v128.load(counts, 16), density1), direct);
  const by2 = minus(over(v128.load(counts, 32), density2), mirrored);
  const by3 = minus(over(v128.load(counts, 48), density3), mirrored);
  v128.store(slopes, plus(plus(by0, by2), plus(by1, by3)));
  v128.store(slopes, plus(minus(by0, by2), minus(by1, by3)), 16);
  v128.store(slopes, minus(plus(by0, by2), plus(by1, by3)), 32);
  v128.store(slopes, minus(minus(by0, by2), minus(by1, by3)), 48);
}

/** Rounding hides a density below this share of its mean over the phases. */
const FAINTEST: f32 = 1e-7;

/** The bytes of a block's counts, of the counts that it expects, and of the slopes in its sums. */
const BLOCK: usize = 64;

/** Weighs two blocks of a group, from `block` on. What it writes goes `offset` bytes into each buffer. */
function weighTwo(
  at: Layout,
  block: usize,
  offset: usize,
  harmonics: usize,
  stride: usize,
  sloped: bool,
): void {
  const a = load<usize>(at.blockWaves + 4 * block);
  const b = load<usize>(at.blockWaves + 4 * block, 4);
  let a0 = all(0);
  let a1 = a0;
  let a2 = a0;
  let a3 = a0;
  let b0 = a0;
  let b1 = a0;
  let b2 = a0;
  let b3 = a0;
  for (let from = harmonics, end = from + stride, i = a, j = b; from < end; from += 64, i += 16, j += 16) {
    let term = v128.load(from);
    a0 = plusTimes(a0, term, v128.load32_splat(i, 16));
    b0 = plusTimes(b0, term, v128.load32_splat(j, 16));
    term = v128.load(from, 16);
    a1 = plusTimes(a1, term, v128.load32_splat(i, 20));
    b1 = plusTimes(b1, term, v128.load32_splat(j, 20));
    term = v128.load(from, 32);
    a2 = plusTimes(a2, term, v128.load32_splat(i, 24));
    b2 = plusTimes(b2, term, v128.load32_splat(j, 24));
    term = v128.load(from, 48);
    a3 = plusTimes(a3, term, v128.load32_splat(i, 28));
    b3 = plusTimes(b3, term, v128.load32_splat(j, 28));
  }
  const floor = times(v128.load(harmonics), all(FAINTEST));
  const counts = at.counts + BLOCK * block;
  const expected = at.expected + offset;
  const slopes = at.bySum + offset;
  inline.always(weighBlock(a0, a1, a2, a3, floor, counts, a, expected, slopes, sloped));
  inline.always(
    weighBlock(b0, b1, b2, b3, floor, counts + BLOCK, b, expected + BLOCK, slopes + BLOCK, sloped),
  );
}

/** Adds the slopes in those two blocks' sums to the slopes in their group's harmonics. */
function pullTwo(at: Layout, block: usize, offset: usize, slopes: usize, stride: usize): void {
  const a = load<usize>(at.blockWaves + 4 * block);
  const b = load<usize>(at.blockWaves + 4 * block, 4);
  const sums = at.bySum + offset;
  const a0 = v128.load(sums);
  const a1 = v128.load(sums, 16);
  const a2 = v128.load(sums, 32);
  const a3 = v128.load(sums, 48);
  const b0 = v128.load(sums, 64);
  const b1 = v128.load(sums, 80);
  const b2 = v128.load(sums, 96);
  const b3 = v128.load(sums, 112);
  for (let to = slopes, end = to + stride, i = a, j = b; to < end; to += 64, i += 16, j += 16) {
    let sum = plusTimes(v128.load(to), a0, v128.load32_splat(i, 16));
    v128.store(to, plusTimes(sum, b0, v128.load32_splat(j, 16)));
    sum = plusTimes(v128.load(to, 16), a1, v128.load32_splat(i, 20));
    v128.store(to, plusTimes(sum, b1, v128.load32_splat(j, 20)), 16);
    sum = plusTimes(v128.load(to, 32), a2, v128.load32_splat(i, 24));
    v128.store(to, plusTimes(sum, b2, v128.load32_splat(j, 24)), 32);
    sum = plusTimes(v128.load(to, 48), a3, v128.load32_splat(i, 28));
    v128.store(to, plusTimes(sum, b3, v128.load32_splat(j, 28)), 48);
  }
}

/** The sum of the products of two matrices' numbers on diagonal d. */
export function overlapOn(at: Layout, d: usize, first: usize, second: usize): v128 {
  const pitch = at.pitch;
  let sum = all(0);
  for (let k = 2 * d * pitch, end = k + ((at.levels - d) << 2); k < end; k += 16) {
    const re = times(v128.load(first + k), v128.load(second + k));
    sum = plus(sum, plusTimes(re, v128.load(first + k + pitch), v128.load(second + k + pitch)));
  }
  return sum;
}

/** log L − n tr ρ up to a constant, if `valued`. If `sloped`, writes its slope in each of ρ's numbers. */
export function weighRho(at: Layout, valued: bool, sloped: bool): f64 {
  const stride = harmonicBytes(at);
  toHarmonics(at);
  if (sloped) memory.fill(at.byHarmonic, 0, at.groups * stride);
  let value: f64 = 0;
  for (let group: usize = 0, first: usize = 0; group < at.groups; group++) {
    const blocks = load<usize>(at.blockCounts + 4 * group);
    const counts = at.counts + BLOCK * first;
    for (let i: usize = 0; i < blocks; i += 2)
      weighTwo(at, first + i, BLOCK * i, at.harmonics + group * stride, stride, sloped);
    for (let i: usize = 0; sloped && i < blocks; i += 2)
      pullTwo(at, first + i, BLOCK * i, at.byHarmonic + group * stride, stride);
    if (valued && blocks) value += fitOf(counts, at.expected, counts + BLOCK * blocks);
    first += blocks;
  }
  if (sloped) fromHarmonics(at);
  for (let d: usize = 0; valued && d < at.levels; d += 2) value -= total(overlapOn(at, d, at.unseen, at.rho));
  return value;
}
