import { sumOver } from '../../numerics/sum.ts';
import type { Fault } from '../recording.ts';
import { SIGNIFICANT } from './significance.ts';
import { type Kind, LAGS, type Stretch } from './stretches.ts';
import { brief } from './wording.ts';

const LEAST_CORRELATION = 0.04;
/** 95% intervals are then half as wide as they should be. */
const GRAVE_INFLATION = 4;

/** The correlation at each lag, or 0 where it is not significant. */
export function correlationsOf(stretches: Stretch[]): number[] {
  const power = sumOver(stretches, ({ scores: [[sum, squares]], count }) => squares - (sum * sum) / count);
  return Array.from({ length: LAGS }, (_, k) => {
    const sum = sumOver(stretches, ({ products }) => products[k][0]);
    const error = Math.sqrt(sumOver(stretches, ({ products }) => products[k][1]));
    return Math.abs(sum) > SIGNIFICANT * error ? sum / power : 0;
  });
}

/** The variance of a mean of correlated readings, over that of independent ones. */
export const inflationOf = (correlations: number[]) =>
  1 + 2 * correlations.reduce((sum, value) => sum + value);

export function correlationFault(name: string, kind: Kind, correlations: number[]): Fault[] {
  const inflation = inflationOf(correlations);
  const strongest = correlations.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  if (Math.abs(strongest) < LEAST_CORRELATION && inflation < 1.2) return [];
  const lag = correlations.indexOf(strongest) + 1;
  const found = `Correlated readings: those of ${name} that are ${lag > 1 ? `${lag} apart` : 'neighbours'} have a correlation of ${brief(strongest)}.`;
  // A filter's correlation fades with distance, unless it is close to 1.
  const lasts = strongest > 0 && strongest < 0.7 && Math.min(...correlations) > 0.6 * strongest;
  const advice = lasts
    ? 'It does not fade with distance, so the offset or the phase wanders, or the phases are not the true ones.'
    : 'Keep one reading a pulse, or thin them.';
  const text =
    inflation > 1
      ? `${found} Every interval is then too narrow, by a factor of about ${brief(Math.sqrt(inflation))}${correlations.at(-1)! > 0.1 ? ' or more' : ''}. ${advice}`
      : `${found} Each then holds part of another’s light, as a filter or AC coupling causes, and the intervals do not allow for it.`;
  const grave = kind === 'state' && inflation > GRAVE_INFLATION;
  const filtered = grave ? 1 : Math.max(1 - 1 / Math.max(inflation, 1), Math.abs(strongest));
  const share = lasts || kind === 'vacuum' ? 0 : filtered;
  return [{ text, grave, narrows: { cause: 'a filter that correlates them', share } }];
}
