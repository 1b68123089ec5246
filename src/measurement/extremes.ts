import { cachedOn } from '../numerics/cache.ts';

/** One end of a list's values: how many have the most extreme value, and how many the next. */
class End {
  value = -Infinity;
  count = 0;
  next = -Infinity;
  nextCount = 0;

  add(value: number): void {
    if (value > this.value) {
      this.next = this.value;
      this.nextCount = this.count;
      this.value = value;
      this.count = 1;
    } else if (value === this.value) this.count++;
    else if (value === this.next) this.nextCount++;
    else if (value > this.next) {
      this.next = value;
      this.nextCount = 1;
    }
  }
}

function nextOutside(values: Float64Array, from: number, low: number, high: number): number {
  let i = from;
  // Four at a time, since V8 checks the array again in each turn of a loop.
  for (const end = values.length - 3; i < end; i += 4) {
    const a = values[i];
    const b = values[i + 1];
    const c = values[i + 2];
    const d = values[i + 3];
    if (!(a > low && a < high && b > low && b < high && c > low && c < high && d > low && d < high)) break;
  }
  while (i < values.length && values[i] > low && values[i] < high) i++;
  return i;
}

/** The one pass that finds bad numbers, the range and clipping. If any value is NaN, so are `min` and `max`. */
export const extremesOf = cachedOn((values: Float64Array) => {
  const [low, high] = [new End(), new End()];
  // The last few come first, or each value of a ramp would be a new extreme.
  for (const part of [values.subarray(-8), values.subarray(0, -8)]) {
    for (let i = 0; (i = nextOutside(part, i, -low.next, high.next)) < part.length; i++) {
      if (Number.isNaN(part[i])) return { min: NaN, max: NaN, low, high };
      low.add(-part[i]);
      high.add(part[i]);
    }
  }
  return { min: -low.value, max: high.value, low, high };
});

/** Whether every value is a number between ±`limit`. */
export function allWithin(values: Float64Array, limit: number): boolean {
  const { min, max } = extremesOf(values);
  return min > -limit && max < limit;
}
