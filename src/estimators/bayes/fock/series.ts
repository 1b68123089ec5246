import type { Random } from '../../../numerics/random.ts';
import { squaredNorm, sumOf } from '../sampler.ts';
import { Chart } from './chart.ts';
import { parityFavour, type SeriesDensity, TRACE_SPREAD } from './density.ts';
import { drawFlaws } from './flaws.ts';
import { type Hierarchy, SIZE } from './hierarchy.ts';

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
  /** For each level of the source that stands alone, the logarithm of its weight over its neighbours'. Else 0. */
  peaks: number[];
  /** How many levels maximum likelihood needs. */
  needed: number;
}

export const blankOutlook = (levels: number): Outlook => ({
  ridge: { from: 0, pivot: 0, slope: 0 },
  peaks: [],
  needed: levels,
});

/** One draw. */
export interface Series {
  latents: Float64Array;
  /** A's columns up to the last that is present, each a whole line long, with re and im interleaved. */
  factor: Float64Array;
  outlook: Outlook;
}

/** Views of A's columns, without what lies past the levels. */
export const columnsOf = ({ levels, line }: Hierarchy, factor: Float64Array) =>
  Array.from({ length: factor.length / (2 * line) }, (_, k) =>
    factor.subarray(2 * line * k, 2 * (line * k + levels)),
  );

export function drawSeries(density: SeriesDensity, random: Random): Series {
  const { hierarchy } = density;
  const { length, line, levels } = hierarchy;
  const x = new Float64Array(length + 2 * line * hierarchy.columns).map(
    (_, i) => (i < length ? 1 : Math.SQRT1_2) * random.normal(),
  );
  drawFlaws(hierarchy.flaws, x, random);
  x[SIZE] = 0;
  const chart = new Chart(density, blankOutlook(levels), Array<number>(hierarchy.columns).fill(0));
  const columns = columnsOf(hierarchy, chart.pointAt(x).factor);
  const signed = columns[0].reduce((sum, value, i) => sum + (i & 2 ? -1 : 1) * value * value, 0);
  if (parityFavour(1) * random.uniform() > parityFavour(signed / squaredNorm(columns[0])))
    return drawSeries(density, random);
  x[SIZE] = TRACE_SPREAD * random.normal() - Math.log(sumOf(columns.map(squaredNorm)));
  return chart.pointAt(x);
}
