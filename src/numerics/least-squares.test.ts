import { expect, it } from 'vitest';
import { leastSquares } from './least-squares.ts';
import { Random } from './random.ts';

it.each([1, 4, 9])('finds the lowest point for %i columns of six numbers', (count) => {
  const random = Random.keyed(count);
  const [target, ...columns] = Array.from({ length: count + 1 }, () =>
    new Float64Array(12).map(() => random.normal()),
  );
  const cost = (x: number[]) => {
    let sum = 0.3 * Math.hypot(...x) ** 2;
    for (let i = 0; i < 12; i += 2) {
      const re = columns.reduce((part, v, k) => part + x[2 * k] * v[i] - x[2 * k + 1] * v[i + 1], -target[i]);
      const im = columns.reduce(
        (part, v, k) => part + x[2 * k] * v[i + 1] + x[2 * k + 1] * v[i],
        -target[i + 1],
      );
      sum += re * re + im * im;
    }
    return sum;
  };
  const x = leastSquares(columns, target, 0.3);
  x.forEach((value, i) => expect(cost(x.with(i, value + 1))).toBeCloseTo(cost(x.with(i, value - 1)), 9));
});
