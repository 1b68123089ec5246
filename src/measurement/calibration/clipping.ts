import { formatCount } from '../../numerics/format.ts';
import { sumOver } from '../../numerics/sum.ts';
import { extremesOf } from '../extremes.ts';
import type { Fault } from '../recording.ts';
import { brief } from './wording.ts';

const GRAVE_SHARE = 0.05;
/** A round state loses about twice the clipped share of its variance. This leaves a margin. */
const NARROWING = 4;

/**
 * Noise thins out towards its extremes, however coarsely it is digitised. A converter at its limit piles it up there.
 * A state loses more of its variance the smaller its `narrowest` deviation is beside the typical one.
 */
export function clippingFault(name: string, values: Float64Array, what = 'readings', narrowest = 1): Fault[] {
  const { min, max, low, high } = extremesOf(values);
  const piles = [
    { ...low, value: min },
    { ...high, value: max },
  ].filter(({ count, nextCount }) => nextCount > 0 && count >= 3 * nextCount + 3);
  if (piles.length === 0) return [];
  const count = sumOver(piles, (pile) => pile.count);
  const limits = piles.map(({ value }) => Number(value.toPrecision(5))).join(' or ');
  const share = count / values.length;
  const text = `Clipping: ${formatCount(count)} ${what} of ${name} (${brief(100 * share)}%) are exactly ${limits}, with none beyond. The detector or converter was at its limit, so the state’s outer parts are distorted.`;
  return [
    {
      text,
      grave: share > GRAVE_SHARE,
      narrows: { cause: 'the clipping', share: (NARROWING * share) / narrowest },
    },
  ];
}
