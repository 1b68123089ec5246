// Bins readings on rays from the origin. Constant addresses cost a loop nothing, so the tables have fixed places.
import { FREE, PHASES, QUADRATURES, rounded } from './readings.as';

/** Four f32 for each 512th of a cell. */
export const HEIGHT_TAPS: usize = FREE;
/** Fifteen f32. */
export const RAY_TAPS: usize = HEIGHT_TAPS + 8192;
/** An i32 and an f32 for each of the 4096 phase bins. */
export const BIN_COUNTS: usize = RAY_TAPS + 64;
export const BIN_WEIGHTS: usize = BIN_COUNTS + 16384;

/** In bytes: as many readings as stay in the nearest cache between finding their places and adding them. */
const BLOCK: usize = 2048;
const PLACES: usize = BIN_WEIGHTS + 16384;
/** Four readings' places: the offsets of their cells, bins and taps, then the shares of their two rays. */
const GROUP: usize = 80;

/** Rows of f32, one for each ray and a last that is the first again. */
export const RAYS: usize = PLACES + (BLOCK / 32) * GROUP;

/**
 * Adds the chunk's readings, from `first` on, to four cells along each of the two nearest rays, and counts their phases.
 * `rays` is a power of two, `stride` is in bytes, and `scale` is 512ths of a cell for each unit of quadrature.
 * Returns where it stopped: at `count`, or a little before a value that is not within its limit.
 */
export function spread(
  first: usize,
  count: usize,
  phaseLimit: f64,
  quadratureLimit: f64,
  rays: i32,
  stride: i32,
  scale: f64,
  weighted: bool,
): usize {
  for (let from = first << 3; from < count << 3; from += BLOCK) {
    const end = min(from + BLOCK, count << 3);
    let farthest = i32x4.splat(0);
    let latest = farthest;
    let i = from;
    let out: usize = 0;
    do {
      farthest = i32x4.max_s(farthest, magnitudes(QUADRATURES + i));
      const signed = rounded(QUADRATURES + i, f64x2.splat(scale));
      const height = i32x4.abs(signed);
      latest = i32x4.max_s(latest, magnitudes(PHASES + i));
      // A whole turn is 2³², and a negative quadrature lies half a turn on.
      const turn = rounded(PHASES + i, f64x2.splat(2147483648.0 / Math.PI));
      const bin = i32x4.shr_u(i32x4.add(turn, i32x4.splat(1 << 18)), 17);
      const angle = v128.xor(turn, v128.and(signed, i32x4.splat(1 << 31)));
      const row = i32x4.mul(i32x4.shr_u(angle, 32 - ctz(rays)), i32x4.splat(stride));
      const past = i32x4.shr_u(i32x4.mul(turn, i32x4.splat(rays)), 9);
      // Those bits, as the fraction of a number from 1 to 2.
      const share = v128.or(past, f32x4.splat(1));
      v128.store(out, i32x4.add(row, i32x4.shl(i32x4.shr_u(height, 9), 2)), PLACES);
      v128.store(out, v128.and(bin, i32x4.splat(4095 << 2)), PLACES + 16);
      v128.store(out, i32x4.shr_u(i32x4.shl(height, 23), 19), PLACES + 32);
      v128.store(out, f32x4.sub(f32x4.splat(2), share), PLACES + 48);
      v128.store(out, f32x4.sub(share, f32x4.splat(1)), PLACES + 64);
      out += GROUP;
    } while ((i += 32) < end);
    if (reaches(farthest, quadratureLimit) || reaches(latest, phaseLimit)) return from >> 3;
    if (weighted) weigh(out);
    depositAll((end - from) >> 3, stride);
  }
  return count;
}

/** The high words of four doubles' magnitudes. They are in the same order as those, with NaN on top. */
function magnitudes(from: usize): v128 {
  return v128.and(i32x4.shuffle(v128.load(from), v128.load(from, 16), 1, 3, 5, 7), i32x4.splat(0x7fffffff));
}

function reaches(highWords: v128, limit: f64): bool {
  return v128.any_true(i32x4.ge_s(highWords, i32x4.splat(<i32>(reinterpret<i64>(limit) >> 32))));
}

function weigh(end: usize): void {
  let at: usize = 0;
  do {
    let weights = v128.load32_zero(load<usize>(at, PLACES + 16), BIN_WEIGHTS);
    weights = v128.load32_lane(load<usize>(at, PLACES + 20), weights, 1, BIN_WEIGHTS);
    weights = v128.load32_lane(load<usize>(at, PLACES + 24), weights, 2, BIN_WEIGHTS);
    weights = v128.load32_lane(load<usize>(at, PLACES + 28), weights, 3, BIN_WEIGHTS);
    v128.store(at, f32x4.mul(weights, v128.load(at, PLACES + 48)), PLACES + 48);
    v128.store(at, f32x4.mul(weights, v128.load(at, PLACES + 64)), PLACES + 64);
  } while ((at += GROUP) < end);
}

function depositAll(count: usize, stride: usize): void {
  let at: usize = 0;
  if (count >= 4) {
    do {
      inline.always(deposit(at, stride));
      inline.always(deposit(at + 4, stride));
      inline.always(deposit(at + 8, stride));
      inline.always(deposit(at + 12, stride));
    } while ((at += GROUP) < (count >> 2) * GROUP);
  }
  for (const end = at + ((count & 3) << 2); at < end; at += 4) deposit(at, stride);
}

function deposit(at: usize, stride: usize): void {
  const cell = load<usize>(at, PLACES);
  const bin = load<usize>(at, PLACES + 16);
  const along = v128.load(load<usize>(at, PLACES + 32), HEIGHT_TAPS);
  const here = f32x4.mul(along, v128.load32_splat(at, PLACES + 48));
  const next = f32x4.mul(along, v128.load32_splat(at, PLACES + 64));
  store<i32>(bin, load<i32>(bin, BIN_COUNTS) + 1, BIN_COUNTS);
  v128.store(cell, f32x4.add(v128.load(cell, RAYS), here), RAYS);
  v128.store(cell + stride, f32x4.add(v128.load(cell + stride, RAYS), next), RAYS);
}

/** Filters the rays, and keeps every fourth. `circles` gets a row for each of their cells, which come in eights, with four f32 to spare. */
export function mergeRays(rays: usize, stride: usize, circles: usize): void {
  for (let ray: usize = 0; ray < rays; ray += 4) {
    for (let column: usize = 0; column < stride; column += 32) {
      let low = f32x4.splat(0);
      let high = low;
      let tap: usize = 0;
      do {
        const at = column + ((ray + tap - 7) & (rays - 1)) * stride;
        const factor = v128.load32_splat(4 * tap, RAY_TAPS);
        low = f32x4.add(low, f32x4.mul(factor, v128.load(at, RAYS)));
        high = f32x4.add(high, f32x4.mul(factor, v128.load(at, RAYS + 16)));
      } while (++tap < 15);
      const out = circles + (column >> 2) * (rays + 16) + ray;
      storeDown(out, rays + 16, low);
      storeDown(out + 4 * (rays + 16), rays + 16, high);
    }
  }
}

function storeDown(at: usize, pitch: usize, values: v128): void {
  v128.store32_lane(at, values, 0);
  v128.store32_lane(at + pitch, values, 1);
  v128.store32_lane(at + 2 * pitch, values, 2);
  v128.store32_lane(at + 3 * pitch, values, 3);
}
