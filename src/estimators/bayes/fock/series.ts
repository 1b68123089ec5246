import type { Random } from '../../../numerics/random.ts';
import type { Factor } from '../../../quantum/factor.ts';
import { squaredNorm } from '../sampler.ts';
import { drawFlaws, isTainted } from './flaws.ts';
import { type Hierarchy, SIZE } from './hierarchy.ts';
import { MOST_FAVOUR, parityFavour } from './parity.ts';

/**
 * More loss needs a brighter source. Along that ridge the logarithm of level j's weight rises by about
 * slope × (j − pivot) for each unit by which loss less gain passes `from`. It bends the coordinates, never the density.
 */
export type Ridge = Record<'from' | 'pivot' | 'slope', number>;

/** What the start found out, which every later point inherits. */
export interface Outlook {
  ridge: Ridge;
  /** The direction of the source's legs, if it may be a cat. */
  axis?: number;
  /** How many levels maximum likelihood needs. */
  needed: number;
}

/** One draw. */
export interface Series {
  latents: Float64Array;
  /** Of one column while the admixtures are absent. */
  factor: Factor;
  outlook: Outlook;
}

/** Of log tr AA†, which no state depends on. */
export const TRACE_SPREAD = 0.1;

export function drawSeries(hierarchy: Hierarchy, random: Random): Series {
  const { levels } = hierarchy;
  const latents = new Float64Array(hierarchy.length).map(() => random.normal());
  drawFlaws(hierarchy.flaws, latents, random);
  hierarchy.moveTo(latents);
  const columns = isTainted(latents) ? hierarchy.columns : 1;
  const factor = new Float64Array(2 * levels * columns).map((_, at) => {
    const variance = hierarchy.variance(Math.floor(at / (2 * columns)), (at >> 1) % columns);
    return Math.sqrt(variance / 2) * random.normal();
  });
  if (MOST_FAVOUR * random.uniform() > parityFavour(factor, columns, levels))
    return drawSeries(hierarchy, random);
  latents[SIZE] = TRACE_SPREAD * random.normal() - Math.log(squaredNorm(factor));
  const scale = Math.exp(latents[SIZE] / 2);
  const outlook = { ridge: { from: 0, pivot: 0, slope: 0 }, needed: levels };
  return { latents, factor: factor.map((value) => scale * value), outlook };
}
