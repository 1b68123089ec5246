import type { Random } from '../../../numerics/random.ts';
import { logGamma } from '../../../numerics/special.ts';
import { IMPERFECTIONS, logStrengthDensity } from '../strengths.ts';
import { accepts, pick, pickByOdds } from '../sampler.ts';
import { type Blend, type BlendLikelihood, COMPONENT_ODDS, MAX_COMPONENTS, WEIGHT_SHAPE } from './blend.ts';
import { infidelity, ketOf, levelsOf, photonsOf, weighted } from './columns.ts';
import type { Column, Component, Pure, PurePrior } from './pure-prior.ts';

/** Changes of a ket that would cost far more log-likelihood than this are mostly dropped untried. */
const PLAUSIBLE_COST = 5;

/** Metropolis–Hastings moves on a blend, each of which leaves the posterior invariant. */
export class BlendWalk {
  blend: Blend;
  private logLikelihood: number;
  private readonly prior: PurePrior;
  private readonly likelihood: BlendLikelihood;
  private readonly random: Random;
  private readonly kets = new Map<Pure, Column>();

  constructor(prior: PurePrior, likelihood: BlendLikelihood, blend: Blend, random: Random) {
    this.prior = prior;
    this.likelihood = likelihood;
    this.random = random;
    const components = blend.components.map(({ weight, pure }) => ({
      weight,
      pure: prior.regauge(pure, random),
    }));
    this.blend = { ...blend, components };
    this.logLikelihood = this.weigh(this.blend);
  }

  /** One of the pure prior's own moves, on one component, more often a heavy one. */
  reshape() {
    const { prior, random, likelihood } = this;
    const { components } = this.blend;
    const which = pickByOdds(
      components.map(({ weight }) => 0.1 + Math.sqrt(weight)),
      random,
    );
    const { weight, pure } = components[which];
    const precision = weight * likelihood.readings;
    const proposal = prior.propose(pure, precision, random);
    likelihood.work += 3000 + 10 * prior.cost(pure);
    if (!proposal) return;
    // This first test is the same in both directions, so it only saves work.
    const levels = Math.max(prior.levels(pure), prior.levels(proposal.pure));
    const cost = proposal.subtle
      ? 0
      : precision * infidelity(this.ket(pure, levels), this.ket(proposal.pure, levels));
    if (random.uniform() * cost * cost > PLAUSIBLE_COST ** 2) return;
    const changed = components.map((old, c) => (c === which ? { weight, pure: proposal.pure } : old));
    this.attempt({ components: changed }, proposal.logRatio);
  }

  /** A random walk in the logarithm of one weight. */
  reweigh() {
    const { components } = this.blend;
    if (components.length < 2) return;
    const which = pick(components.length, this.random);
    const change = 1.5 * this.random.normal();
    const changed = components.map(({ weight, pure }, c) => ({
      weight: c === which ? weight * Math.exp(change) : weight,
      pure,
    }));
    const logRatio = WEIGHT_SHAPE * (change - components.length * Math.log(totalWeight(changed)));
    this.attempt({ components: normalised(changed) }, logRatio);
  }

  /** The birth of a component from the prior, with the weight u^(1/WEIGHT_SHAPE), or the death of one. */
  recount() {
    const { random } = this;
    const components = [...this.blend.components];
    const count = components.length;
    if (random.uniform() < 0.5) {
      if (count === MAX_COMPONENTS) return;
      const share = random.uniform() ** (1 / WEIGHT_SHAPE);
      components.splice(pick(count + 1, random), 0, {
        weight: share / (1 - share),
        pure: this.prior.draw(random),
      });
      this.attempt({ components: normalised(components) }, logBirthRatio(count, 1 - share));
    } else if (count > 1) {
      components.splice(pick(count, random), 1);
      this.attempt(
        { components: normalised(components) },
        -logBirthRatio(count - 1, totalWeight(components)),
      );
    }
  }

  /** A random walk in the logarithm of one imperfection's strength. */
  restrengthen() {
    const strengths = [...this.blend.strengths];
    const which = pick(IMPERFECTIONS, this.random);
    const before = logStrengthDensity(which, strengths[which]);
    strengths[which] *= Math.exp(2 * this.random.normal());
    this.attempt({ strengths }, logStrengthDensity(which, strengths[which]) - before);
  }

  /** The log-likelihood, less what the photons cost. */
  private weigh({ components, strengths }: Blend): number {
    const levels = levelsOf(this.prior, components);
    const columns = components.map(({ pure, weight }) => weighted(this.ket(pure, levels), weight));
    const { photonCost } = this.prior;
    return (
      this.likelihood.logLikelihood(columns, strengths) - (photonCost && photonCost * photonsOf(columns))
    );
  }

  /** With any norm. */
  private ket(pure: Pure, levels: number): Column {
    let ket = this.kets.get(pure);
    if (ket?.length !== 2 * levels) {
      this.kets.set(pure, (ket = ketOf(this.prior, pure, levels)));
      this.likelihood.work += 1000 + this.prior.cost(pure);
    }
    return ket;
  }

  private attempt(change: Partial<Blend>, logRatio: number) {
    const blend = { ...this.blend, ...change };
    const logLikelihood = this.weigh(blend);
    if (!accepts(logLikelihood - this.logLikelihood + logRatio, this.random)) return;
    this.blend = blend;
    this.logLikelihood = logLikelihood;
  }
}

const totalWeight = (components: Component[]) => components.reduce((sum, { weight }) => sum + weight, 0);

export function normalised(components: Component[]): Component[] {
  const total = totalWeight(components);
  return components.map(({ weight, pure }) => ({ weight: weight / total, pure }));
}

/** For one more than `count` components, where the old ones keep the weight `kept`. */
function logBirthRatio(count: number, kept: number): number {
  const old = count * WEIGHT_SHAPE;
  const normaliser = logGamma(old + WEIGHT_SHAPE) - logGamma(old) - logGamma(WEIGHT_SHAPE + 1);
  return Math.log(COMPONENT_ODDS) + normaliser + (old - 1) * Math.log(kept);
}
