import type { Random } from '../../../numerics/random.ts';
import { transientCopy } from '../../../numerics/transient.ts';
import type { Chart, Proposal } from './chart.ts';
import { amountOf, GAIN, growthOf, latentOf, LOSS } from './flaws.ts';

/** Moves each number `by` places up, or down if that is negative. Those at one end come round to the other. */
function roll(values: Float64Array, by: number) {
  const cut = (values.length - by) % values.length;
  const head = transientCopy(values.subarray(0, cut));
  values.copyWithin(0, cut).set(head, values.length - cut);
}

/** The mean and the variance of the photon number over a source's levels, which start at `first`. */
function photonsOf(source: Float64Array, first: number) {
  let [weight, sum, squares] = [0, 0, 0];
  for (let i = 0; i < source.length; i++) {
    const square = source[i] * source[i];
    weight += square;
    sum += (first + (i >> 1)) * square;
    squares += (first + (i >> 1)) ** 2 * square;
  }
  return { mean: sum / weight, variance: squares / weight - (sum / weight) ** 2 };
}

/** A source wider than this is far from any Fock state, and seldom has a neighbour on the ladder. */
const SHARP_VARIANCE = 1;
const SELDOM = 0.3;

/** The flaw that sets how bright a source ends up, and the other one, which a proposal draws afresh. */
const rolesAt = (photons: number) => (photons < 0.5 ? [GAIN, LOSS] : [LOSS, GAIN]);

/** The fresh flaw is absent with this chance. Otherwise its latent is standard normal. */
const ABSENT = 0.6;

/** The log of the density with which these flaws are proposed, given log(1 + the photons after them). */
function logProposal(x: Float64Array, photons: number): number {
  const [setting, fresh] = rolesAt(photons);
  const kept = photons * Math.exp(-amountOf(LOSS, x));
  const growth = Math.abs(growthOf(setting, x)) * (setting === LOSS ? kept / (1 + kept) : 1);
  const chance = x[fresh] ? ((1 - ABSENT) * Math.exp(-(x[fresh] ** 2) / 2)) / Math.sqrt(2 * Math.PI) : ABSENT;
  return Math.log(growth * chance);
}

/**
 * Few readings cannot tell |n⟩ from |n + 1⟩ behind more loss, nor amplified vacuum from a lossy photon in stray light,
 * and no trajectory joins them. This proposes a source one level up or down, with flaws that keep the light as bright.
 */
export function nextRung(chart: Chart, x: Float64Array, random: Random): Proposal | undefined {
  const { levels, shared, length } = chart.hierarchy;
  if (!x[LOSS] && !x[GAIN]) return undefined;
  const [from, to] = random.uniform() < 0.5 ? [0, 1] : [1, 0];
  const moved = chart.factorAt(x, 1).subarray(2 * from, 2 * (levels - to));
  const { mean: photons, variance } = photonsOf(moved, from);
  if (!x[rolesAt(photons)[0]] || (variance > SHARP_VARIANCE && random.uniform() > SELDOM)) return undefined;
  const next = photons + to - from;
  const [setting, fresh] = rolesAt(next);
  const position = transientCopy(x);
  position[fresh] = random.uniform() < ABSENT ? 0 : random.normal();
  const brightness = amountOf(GAIN, x) + Math.log1p(photons * Math.exp(-amountOf(LOSS, x)));
  const amount =
    setting === LOSS
      ? Math.log(next / Math.expm1(brightness - amountOf(GAIN, position)))
      : brightness - Math.log1p(next * Math.exp(-amountOf(LOSS, position)));
  if (!(amount > 0)) return undefined;
  position[setting] = (random.uniform() < 0.5 ? 1 : -1) * latentOf(setting, amount);
  // The level that drops off one end lends its latent and its z to the one that opens at the other.
  roll(position.subarray(shared, shared + levels), to - from);
  roll(position.subarray(length, length + 2 * levels), 2 * (to - from));
  chart.setFactor(position, moved, to);
  const logVolumes = chart.logVolume(x, from, levels - 1) - chart.logVolume(position, to, levels - 1);
  return { position, logRatio: logVolumes + logProposal(x, photons) - logProposal(position, next) };
}
