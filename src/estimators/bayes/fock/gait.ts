import type { Random } from '../../../numerics/random.ts';
import { ADMIXTURE, LOSS, STRAY } from './flaws.ts';

/** Each flaw is heavy from about this latent on, give or take the `width`. */
const HEAVY = [
  { flaw: LOSS, from: 2.2, width: 0.14 },
  { flaw: ADMIXTURE, from: 0.65, width: 0.1 },
  { flaw: STRAY, from: 2, width: 0.3 },
];

/** Either gait has at least this chance anywhere, so neither is walled in. */
const LEAST_CHANCE = 0.01;

/**
 * Behind a heavy flaw the readings hold only a few sums of A's elements. The rest roam far, and grow stiffer than
 * warm-up saw, so trajectories there are `long` and take shorter steps. A trajectory's length must not depend on where
 * it starts: the gait is drawn as an auxiliary variable, whose chance joins the posterior's density.
 */
export class Gait {
  readonly long: boolean;
  private readonly odds = HEAVY.map(() => 0);

  constructor(latents: Float64Array, random: Random) {
    this.long = random.uniform() < chanceOfLong(this.totalOdds(latents));
  }

  /** The chance of this gait. Adds its logarithm's gradient. */
  chance(latents: Float64Array, gradient: Float64Array): number {
    const total = this.totalOdds(latents);
    const chance = this.long ? chanceOfLong(total) : 1 - chanceOfLong(total);
    const byTotal = ((this.long ? 1 : -1) * (1 - 2 * LEAST_CHANCE)) / ((1 + total) ** 2 * chance);
    for (let i = 0; i < HEAVY.length; i++) {
      const { flaw, width } = HEAVY[i];
      gradient[flaw] += (byTotal * this.odds[i] * Math.sign(latents[flaw])) / width;
    }
    return chance;
  }

  private totalOdds(latents: Float64Array): number {
    let total = 0;
    for (let i = 0; i < HEAVY.length; i++) {
      const { flaw, from, width } = HEAVY[i];
      total += this.odds[i] =
        latents[flaw] && Math.exp(Math.min((Math.abs(latents[flaw]) - from) / width, 30));
    }
    return total;
  }
}

const chanceOfLong = (odds: number) => LEAST_CHANCE + ((1 - 2 * LEAST_CHANCE) * odds) / (1 + odds);
