import type { Random } from '../../../numerics/random.ts';
import { squaredNorm, sumOf } from '../sampler.ts';
import { Chart } from './chart.ts';
import { type SeriesDensity, TRACE_SPREAD } from './density.ts';
import { mostFavour, parityFavour, thermalFavour } from './favour.ts';
import { amountOf, drawFlaws, GAIN } from './flaws.ts';
import { type Hierarchy, SIZE } from './hierarchy.ts';
import { blankOutlook, type Outlook } from './outlook.ts';

/** One draw. */
export interface Series {
  latents: Float64Array;
  /** A's columns up to the last that is present, each a whole line long, with re and im interleaved. */
  factor: Float64Array;
  outlook: Outlook;
}

/** Views of A's columns, without what lies past the levels. */
export function columnsOf({ levels, line }: Hierarchy, factor: Float64Array): Float64Array[] {
  const columns = [];
  for (let from = 0; from < factor.length; from += 2 * line)
    columns.push(factor.subarray(from, from + 2 * levels));
  return columns;
}

/** The favour enters by rejection: first of the flaws, by the most that they allow, and then of the whole. */
export function drawSeries(density: SeriesDensity, random: Random): Series {
  const { hierarchy } = density;
  const { length, line } = hierarchy;
  const x = new Float64Array(length + 2 * line * hierarchy.columns).map(
    (_, i) => (i < length ? 1 : Math.SQRT1_2) * random.normal(),
  );
  do drawFlaws(hierarchy.flaws, x, random);
  while (mostFavour(Infinity) * random.uniform() > mostFavour(amountOf(GAIN, x)));
  x[SIZE] = 0;
  const chart = new Chart(density, blankOutlook, Array<number>(hierarchy.columns).fill(0));
  const columns = columnsOf(hierarchy, chart.pointAt(x).factor);
  const signed = columns[0].reduce((sum, value, i) => sum + (i & 2 ? -1 : 1) * value * value, 0);
  const [gain, weight] = [amountOf(GAIN, x), sumOf(columns.map(squaredNorm))];
  const vacuum = squaredNorm(columns[0].subarray(0, 2)) / weight;
  const favour = parityFavour(signed / squaredNorm(columns[0])) + thermalFavour(gain, vacuum);
  if (mostFavour(gain) * random.uniform() > favour) return drawSeries(density, random);
  x[SIZE] = TRACE_SPREAD * random.normal() - Math.log(weight);
  return chart.pointAt(x);
}
