import type { Chart, Proposal } from './chart.ts';
import { ADMIXTURE, amountOf, latentOf } from './flaws.ts';
import { FIRST_ADMIXTURE, FIRST_SLOPE } from './hierarchy.ts';

/** Neither weighs more than this many times the other. */
const MOST_UNEVEN = 6;

function swap(values: Float64Array, first: number, second: number, count: number) {
  const kept = values.slice(first, first + count);
  values.copyWithin(first, second, second + count).set(kept, second);
}

/**
 * Proposes that the source and a heavy first admixture trade places, with their envelopes and weights. A chain whose
 * source is the lesser part of the state could otherwise never let loss stand in for that part.
 */
export function exchanged(chart: Chart, x: Float64Array): Proposal | undefined {
  const weight = amountOf(ADMIXTURE, x);
  if (Math.abs(Math.log(weight)) > Math.log(MOST_UNEVEN)) return undefined;
  const { shared, line, levels } = chart.hierarchy;
  const point = chart.pointAt(x);
  const { latents, factor } = point;
  latents[ADMIXTURE] = Math.sign(x[ADMIXTURE]) * latentOf(ADMIXTURE, 1 / weight);
  swap(latents, FIRST_SLOPE, FIRST_SLOPE + 2 * FIRST_ADMIXTURE, 2);
  swap(latents, shared, shared + FIRST_ADMIXTURE * line, line);
  swap(factor, 0, 2 * line * FIRST_ADMIXTURE, 2 * line);
  const position = chart.positionOf(point);
  // The lesser columns keep their z.
  const column = (k: number) => latents.length + 2 * line * k;
  position.set(x.subarray(column(1), column(FIRST_ADMIXTURE)), column(1));
  position.set(x.subarray(column(FIRST_ADMIXTURE + 1)), column(FIRST_ADMIXTURE + 1));
  const logVolume = (at: Float64Array) =>
    chart.logVolume(at, 0, levels) + chart.logVolume(at, FIRST_ADMIXTURE * line, levels);
  const logRatio = Math.log(latents[ADMIXTURE] / x[ADMIXTURE]) + logVolume(x) - logVolume(position);
  return { position, logRatio };
}
