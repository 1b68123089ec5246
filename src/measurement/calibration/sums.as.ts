// AssemblyScript: the calibration's passes over readings. Pointers are byte offsets.
import { plusProduct } from '../../numerics/simd/likelihood.as';
import { ROUNDER } from '../../numerics/simd/readings.as';

function addTo(address: usize, values: v128): void {
  v128.store(address, f64x2.add(v128.load(address), values));
}

/** Adds 1, the phase's distance from the sector's middle, and four powers of y − origin to each reading's sector. */
export function addToSectors(
  phase: usize,
  quadrature: usize,
  count: usize,
  scale: f64,
  origin: f64,
  sectors: i32,
  sums: usize,
): void {
  let i: usize = 0;
  do {
    const position = load<f64>(phase + i) * scale;
    const rounded = position + ROUNDER;
    const at = sums + 48 * ((<i32>reinterpret<i64>(rounded)) & (sectors - 1));
    const y = load<f64>(quadrature + i) - origin;
    const powers = f64x2(y, y * y);
    addTo(at, f64x2(1, position - (rounded - ROUNDER)));
    addTo(at + 16, powers);
    addTo(at + 32, f64x2.mul(powers, f64x2.splat(y * y)));
  } while ((i += 8) < count << 3);
}

/**
 * Turns readings into residuals about the curves, and writes five pairs of sums: the scores for the offset and the
 * variance; their squares; the score for the phase and its square; the curves' slopes; and their squares.
 */
export function score(
  phase: usize,
  quadrature: usize,
  count: usize,
  scale: f64,
  variance: f64,
  sectors: i32,
  curves: usize,
  out: usize,
): void {
  let scores = f64x2.splat(0);
  let scoreSquares = scores;
  let turns = scores;
  let slopes = scores;
  let slopeSquares = scores;
  const weights = f64x2(1, 0.5 / variance);
  let i: usize = 0;
  do {
    const at =
      curves + 32 * ((<i32>reinterpret<i64>(load<f64>(phase + i) * scale + ROUNDER)) & (sectors - 1));
    const residual = load<f64>(quadrature + i) - load<f64>(at);
    store<f64>(quadrature + i, residual);
    const misses = f64x2(residual, residual * residual - load<f64>(at, 8));
    const slope = v128.load(at, 16);
    const parts = f64x2.mul(f64x2.mul(misses, slope), weights);
    const turned = f64x2.extract_lane(parts, 0) + f64x2.extract_lane(parts, 1);
    scores = f64x2.add(scores, misses);
    scoreSquares = plusProduct(scoreSquares, misses, misses);
    turns = f64x2.add(turns, f64x2(turned, turned * turned));
    slopes = f64x2.add(slopes, slope);
    slopeSquares = plusProduct(slopeSquares, slope, slope);
  } while ((i += 8) < count << 3);
  v128.store(out, scores);
  v128.store(out, scoreSquares, 16);
  v128.store(out, turns, 32);
  v128.store(out, slopes, 48);
  v128.store(out, slopeSquares, 64);
}

/** Sums the products of values that lie `lag` and `lag + 1` apart, about their mean, and then their squares. */
export function sumProducts(values: usize, count: usize, mean: f64, lag: usize, out: usize): void {
  let sums = f64x2.splat(0);
  let squares = sums;
  const centre = f64x2.splat(mean);
  // The next lag has one product fewer, which a value at the mean makes up.
  store<f64>(values + (count << 3), mean);
  const end = values + ((count - lag) << 3);
  do {
    const later = f64x2.sub(v128.load(values + (lag << 3)), centre);
    const products = f64x2.mul(later, f64x2.sub(v128.load64_splat(values), centre));
    sums = f64x2.add(sums, products);
    squares = plusProduct(squares, products, products);
  } while ((values += 8) < end);
  v128.store(out, sums);
  v128.store(out, squares, 16);
}
