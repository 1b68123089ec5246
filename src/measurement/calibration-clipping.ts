import { brief } from './calibration-rules.ts';

function nextReaching(values: Float64Array, from: number, side: number, bound: number): number {
  let i = from;
  while (i < values.length && side * values[i] < bound) i++;
  return i;
}

/** How many values are the most extreme on one side, and how many have the next value. */
function pileUp(values: Float64Array, side: 1 | -1) {
  let [end, atEnd, next, atNext] = [-Infinity, 0, -Infinity, 0];
  for (let i = 0; (i = nextReaching(values, i, side, next)) < values.length; i++) {
    const value = side * values[i];
    if (value > end) [next, atNext, end, atEnd] = [end, atEnd, value, 1];
    else if (value === end) atEnd++;
    else [next, atNext] = [value, value === next ? atNext + 1 : 1];
  }
  return { value: side * end, count: atNext && atEnd >= 3 * atNext + 3 ? atEnd : 0 };
}

/** Noise thins out towards its extremes, however coarsely it is digitised. A converter at its limit piles it up there. */
export function clippingWarning(name: string, values: Float64Array, what = 'readings'): string[] {
  const piles = [pileUp(values, -1), pileUp(values, 1)].filter(({ count }) => count > 0);
  if (piles.length === 0) return [];
  const count = piles.reduce((sum, pile) => sum + pile.count, 0);
  const limits = piles.map(({ value }) => Number(value.toPrecision(5))).join(' or ');
  return [
    `Clipping: ${count} ${what} of ${name} (${brief((100 * count) / values.length)}%) are exactly ${limits}, with none beyond. The detector or converter was at its limit, so the state’s outer parts are distorted.`,
  ];
}
