import { brief } from './calibration-rules.ts';
import { extremesOf } from './extremes.ts';

/** Noise thins out towards its extremes, however coarsely it is digitised. A converter at its limit piles it up there. */
export function clippingWarning(name: string, values: Float64Array, what = 'readings'): string[] {
  const { min, max, low, high } = extremesOf(values);
  const piles = [
    { ...low, value: min },
    { ...high, value: max },
  ].filter(({ count, nextCount }) => nextCount > 0 && count >= 3 * nextCount + 3);
  if (piles.length === 0) return [];
  const count = piles.reduce((sum, pile) => sum + pile.count, 0);
  const limits = piles.map(({ value }) => Number(value.toPrecision(5))).join(' or ');
  return [
    `Clipping: ${count} ${what} of ${name} (${brief((100 * count) / values.length)}%) are exactly ${limits}, with none beyond. The detector or converter was at its limit, so the state’s outer parts are distorted.`,
  ];
}

/** Zeros that fill an array's unused end come in a run, which a converter's own zeros would not make by chance. */
export function paddingWarning(name: string, values: Float64Array): string[] {
  let [zeros, longest] = [0, 0];
  for (let at = 0; (at = values.indexOf(0, at)) >= 0;) {
    const start = at;
    while (values[at] === 0) at++;
    zeros += at - start;
    longest = Math.max(longest, at - start);
  }
  // The share may be far higher at one phase than over all of them.
  const share = Math.sqrt((zeros - longest + 1) / (values.length - longest + 1));
  if (longest < 12 || values.length * share ** longest > 1e-6) return [];
  return [
    `Padding: ${zeros} readings of ${name} are exactly 0, up to ${longest} in a row. They were used, and distort the state. If they only fill an array, remove them.`,
  ];
}
