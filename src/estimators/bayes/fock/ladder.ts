import type { Random } from '../../../numerics/random.ts';
import type { Chart } from './chart.ts';
import type { Envelope } from './envelope.ts';
import { amountOf, latentOf, LOSS } from './flaws.ts';

/** Moves each number `by` places up, or down if that is negative. Those at one end come round to the other. */
const rolled = (values: Float64Array, by: number) =>
  values.map((_, i) => values.at((i - by) % values.length)!);

/** The mean photon number of a source that is near a Fock state. NaN for any other. */
function photonsIfSharp(source: Float64Array): number {
  let [weight, first, second] = [0, 0, 0];
  for (let i = 0; i < source.length; i++) {
    const square = source[i] * source[i];
    weight += square;
    first += (i >> 1) * square;
    second += (i >> 1) ** 2 * square;
  }
  const mean = first / weight;
  return second / weight - mean * mean < mean / 2 ? mean : NaN;
}

/**
 * Few readings cannot tell |n⟩ from |n + 1⟩ behind more loss, and no trajectory joins the two. This proposes a
 * source one level up or down, with the loss that keeps the light as bright.
 */
export function nextRung(chart: Chart, x: Float64Array, { end, shares }: Envelope, random: Random) {
  if (!x[LOSS]) return undefined;
  const by = random.uniform() < 0.5 ? 1 : -1;
  const source = chart.sourceAt(x);
  const photons = photonsIfSharp(source);
  if (!photons) return undefined;
  const moved = rolled(source, 2 * by);
  const loss = amountOf(LOSS, x) + Math.log(photonsIfSharp(moved) / photons);
  if (!(loss > 0)) return undefined;
  const position = x.with(LOSS, Math.sign(x[LOSS]) * latentOf(LOSS, loss));
  position.set(rolled(x.subarray(end - shares.length, end), by), end - shares.length);
  chart.setSource(position, moved);
  const logJacobian = Math.log(x[LOSS] / position[LOSS]) + chart.logVolume(x) - chart.logVolume(position);
  return { position, logJacobian };
}
