import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cachedOn } from './cache.ts';
import { multiply } from './matrix.ts';
import { Random } from './random.ts';
import { IDLE_MS, Machine } from './simd/machine.ts';
import residentBytes from './simd/resident.generated.ts';
import { scratch, trimScratch } from './simd/runtime.ts';
import { chiSquareTail, gaussLegendre, logGamma, normalCdf, normalQuantile } from './special.ts';

test('a matrix product of any shape is its definition', () => {
  const side = fc.integer({ min: 1, max: 11 });
  const property = fc.property(side, side, side, (rows, inner, columns) => {
    const random = Random.keyed(rows, inner, columns);
    const [a, b] = [rows * inner, inner * columns].map((length) =>
      Float64Array.from({ length }, () => random.normal()),
    );
    multiply(a, b, [rows, inner, columns]).forEach((value, at) => {
      let sum = 0;
      for (let k = 0; k < inner; k++)
        sum += a[Math.floor(at / columns) * inner + k] * b[k * columns + (at % columns)];
      expect(value).toBeCloseTo(sum, 12);
    });
  });
  fc.assert(property, { seed: 1 });
});

test('special functions agree with their tables', () => {
  expect(logGamma(0.5)).toBeCloseTo(Math.log(Math.PI) / 2, 12);
  expect(logGamma(21)).toBeCloseTo(Math.log(2432902008176640000), 11);
  expect(chiSquareTail(7, 2)).toBeCloseTo(Math.exp(-3.5), 12);
  expect(chiSquareTail(124.342, 100)).toBeCloseTo(0.05, 5);
  expect(normalCdf(-1)).toBeCloseTo(0.158655254, 9);
  expect(normalQuantile(0.975)).toBeCloseTo(1.959964, 6);
  const { nodes, weights } = gaussLegendre(5);
  expect(nodes.reduce((sum, x, i) => sum + weights[i] * x ** 9, 0)).toBeCloseTo(0.1, 13);
});

test('the generator is xoshiro128++, whose first outputs from (1, 2, 3, 4) are published', () => {
  const random = new Random([1, 2, 3, 4]);
  expect([0, 1, 2].map(() => Math.floor(random.uniform() * 2 ** 32))).toEqual([641, 1573767, 3222811527]);
});

test('normal draws follow the normal law, far into its tails', () => {
  const [random, n] = [Random.keyed('normal'), 4e6];
  const counts = new Float64Array(90);
  for (let i = 0; i < n; i++) counts[Math.min(Math.max(Math.floor(10 * random.normal()) + 45, 0), 89)]++;
  const below = (bin) => (bin === 0 ? 0 : bin === 90 ? 1 : normalCdf((bin - 45) / 10));
  const chiSquare = counts.reduce((sum, count, bin) => {
    const expected = n * (below(bin + 1) - below(bin));
    return sum + (count - expected) ** 2 / expected;
  }, 0);
  expect(chiSquareTail(chiSquare, 89)).toBeGreaterThan(1e-3);
});

test('a cache keeps only its most recent keys, for each owner', () => {
  let calls = 0;
  const cached = cachedOn(() => ++calls, 2);
  const owner = {};
  expect([1, 2, 1, 3, 1, 2].map((key) => cached(owner, key))).toEqual([1, 2, 1, 3, 1, 4]);
  expect(cached({}, 1)).toBe(5);
});

test('the kernels give back a large memory, and still work', () => {
  scratch(5e6);
  trimScratch();
  expect(scratch(0).length).toBeLessThan(1e5);
  expect([...multiply(Float64Array.of(1, 2), Float64Array.of(3, 4), [1, 2, 1])]).toEqual([11]);
});

test('a memory is kept while it is in use, given back when idle, and then filled again', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const machine = new Machine(residentBytes);
  const image = Float64Array.of(1, 2, 3);
  const heap = machine.holding(image, 5e5);
  for (let i = 0; i < 5; i++) {
    vi.advanceTimersByTime(IDLE_MS);
    expect(machine.holding(image, 3) === heap).toBe(true);
  }
  vi.advanceTimersByTime(2 * IDLE_MS);
  expect(machine.kernels.memory.buffer.byteLength).toBeLessThan(1e6);
  expect(vi.getTimerCount()).toBe(0);
  expect(machine.holding(image, 3).subarray(0, 3)).toEqual(image);
});
