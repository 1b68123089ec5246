import type { Factor } from '../../../quantum/factor.ts';

/**
 * Most sources are even or odd, so the prior of one with parity Π is multiplied by 1 + FAVOUR × Π^SHARPNESS. That is
 * bounded, and so a cat of any other phase needs only modest fringes to show it.
 */
const FAVOUR = 15;
const SHARPNESS = 12;

export const MOST_FAVOUR = 1 + FAVOUR;

/** That multiplier for A's first column. With `byFactor`, adds the gradient of its logarithm. */
export function parityFavour(factor: Factor, columns: number, levels: number, byFactor?: Factor): number {
  let [weight, signed] = [0, 0];
  for (let j = 0, at = 0; j < levels; j++, at += 2 * columns) {
    const square = factor[at] * factor[at] + factor[at + 1] * factor[at + 1];
    weight += square;
    signed += j % 2 ? -square : square;
  }
  const parity = signed / weight;
  const growth = FAVOUR * parity ** (SHARPNESS - 1);
  const favour = 1 + growth * parity;
  for (let j = 0, at = 0; byFactor && j < levels; j++, at += 2 * columns) {
    const slope = (2 * SHARPNESS * growth * ((j % 2 ? -1 : 1) - parity)) / (favour * weight);
    byFactor[at] += slope * factor[at];
    byFactor[at + 1] += slope * factor[at + 1];
  }
  return favour;
}
