import { cachedOn } from '../../numerics/cache.ts';

export interface Spread {
  count: number;
  min: number;
  max: number;
  mean: number;
  variance: number;
}

export function spreadOf(values: Float64Array): Spread {
  const count = values.length;
  const origin = values[0];
  let min = origin;
  let max = origin;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < count; i++) {
    const value = values[i];
    if (value < min) min = value;
    if (value > max) max = value;
    sum += value - origin;
    squares += (value - origin) ** 2;
  }
  const variance = (squares - (sum * sum) / count) / Math.max(count - 1, 1);
  return { count, min, max, mean: origin + sum / count, variance };
}

export const spread = cachedOn(spreadOf);
