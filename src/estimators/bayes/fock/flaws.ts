import type { Random } from '../../../numerics/random.ts';
import { IMPERFECTIONS } from '../strengths.ts';

/**
 * Loss, noisy gain and phase jitter, in the units of strengths.ts; and the weights of the first admixture and of stray
 * light, over the source's. Each has its `odds` of being present, and is then `scale` times the square of a standard
 * normal latent. The loss has two such squares, and so is exponential. The latent of an absent flaw is exactly 0.
 */
const FLAWS = [
  { odds: 3, scale: 0.11 },
  { odds: 0.4, scale: 0.3 },
  { odds: 0.4, scale: 0.04 },
  { odds: 1.5, scale: 0.5 },
  { odds: 3, scale: 0.05 },
];

export const [LOSS, GAIN, JITTER] = [0, 1, 2];
export const ADMIXTURE = IMPERFECTIONS;
export const STRAY = ADMIXTURE + 1;
export const FLAW_COUNT = FLAWS.length;

/** An admixture of this weight halves the odds of these flaws. Beside heavy ones, they would only add rank that is not there. */
const RIVAL_WEIGHT = 0.1;
const RIVALLED = [LOSS, STRAY];

export const amountOf = (flaw: number, latents: Float64Array) =>
  FLAWS[flaw].scale * latents[flaw] * latents[flaw];

/** The amount's derivative in its latent. */
export const growthOf = (flaw: number, latents: Float64Array) => 2 * FLAWS[flaw].scale * latents[flaw];

export const latentOf = (flaw: number, amount: number) => Math.sqrt(amount / FLAWS[flaw].scale);

const oddsOf = (flaw: number, latents: Float64Array) =>
  FLAWS[flaw].odds / (RIVALLED.includes(flaw) ? 1 + (amountOf(ADMIXTURE, latents) / RIVAL_WEIGHT) ** 2 : 1);

/** Draws the latents of the `possible` flaws, and zeroes the others. */
export function drawFlaws(possible: number[], latents: Float64Array, random: Random) {
  // The admixture comes before the flaws whose odds it sets.
  for (const flaw of [ADMIXTURE, STRAY, ...Array(IMPERFECTIONS).keys()]) {
    const present = possible.includes(flaw) && random.uniform() * (1 + oddsOf(flaw, latents)) > 1;
    latents[flaw] = present ? Math.hypot(random.normal(), flaw === LOSS ? random.normal() : 0) : 0;
  }
}

/** The log of their prior: a density in each latent that is present, of either sign, and a chance for each that is not. */
export function logFlawPrior(possible: number[], latents: Float64Array): number {
  let [product, squares] = [1, 0];
  for (const flaw of possible) {
    const odds = oddsOf(flaw, latents);
    const latent = latents[flaw];
    const height = flaw === LOSS ? Math.abs(latent) / 2 : 1 / Math.sqrt(2 * Math.PI);
    product *= (latent ? odds * height : 1) / (1 + odds);
    squares += latent * latent;
  }
  return Math.log(product) - squares / 2;
}

/** Writes its gradient. */
export function flawGradient(possible: number[], latents: Float64Array, gradient: Float64Array) {
  for (let flaw = 0; flaw < FLAW_COUNT; flaw++) gradient[flaw] = -latents[flaw];
  if (latents[LOSS]) gradient[LOSS] += 1 / latents[LOSS];
  const weight = amountOf(ADMIXTURE, latents);
  for (const flaw of RIVALLED) {
    if (!possible.includes(flaw)) continue;
    const odds = oddsOf(flaw, latents);
    const byLogOdds = (latents[flaw] ? 1 : -odds) / (1 + odds);
    gradient[ADMIXTURE] -=
      (2 * byLogOdds * weight * growthOf(ADMIXTURE, latents)) / (RIVAL_WEIGHT ** 2 + weight ** 2);
  }
}
