import type { MarginalPicture } from '../engine/marginals.ts';
import type { ReadingsPicture } from '../measurement/pictures.ts';
import { degrees } from '../numerics/angles.ts';
import { scaleFor } from './colour.ts';
import { type Axis, banded, type Figure, type Image, type Mark, rangeAround, spanOf } from './figure.ts';
import { formatCount, formatNumber } from '../numerics/format.ts';

export const PHASE_AXIS: Axis = { label: 'phase φ (°)', range: [0, 180], step: 45 };

/** Equal cells that cover phases from 0° to 180° and readings within ±reach. */
export function overPhaseAndReading(columns: number, rows: number, reach: number) {
  const [width, height] = [180 / columns, (2 * reach) / rows];
  return {
    columns,
    rows,
    x: [width / 2, 180 - width / 2],
    y: [height / 2 - reach, reach - height / 2],
    style: 'cells',
  } satisfies Partial<Image>;
}

/** A few fixed phases would be hairlines, so each is drawn a few columns wide. */
function widened(counts: Float32Array, columns: number): Float32Array {
  const used = new Set<number>();
  for (let at = 0; at < counts.length && used.size < columns; at++)
    if (counts[at] > 0) used.add(at % columns);
  const beside = Math.min(Math.floor(columns / used.size / 4), 3);
  if (beside === 0) return counts;
  return counts.map((_, at) => {
    const start = at - (at % columns);
    return Math.max(
      ...counts.subarray(Math.max(at - beside, start), Math.min(at + beside + 1, start + columns)),
    );
  });
}

export function readingsFigure({ reach, rows, columns, counts }: ReadingsPicture, shown = reach): Figure {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const scale = scaleFor('amount', spanOf(counts)[1]);
  return {
    x: PHASE_AXIS,
    y: { label: 'reading y', range: [-shown, shown] },
    image: {
      ...overPhaseAndReading(columns, rows, reach),
      values: widened(counts, columns),
      scale,
      label: 'readings in a cell',
    },
    marks: [],
    summary: `${formatCount(total)} readings against their phase, within ±${formatNumber(reach, 2)}.`,
  };
}

export function marginalFigure(picture: MarginalPicture, reach: number, referenceLabel: string): Figure {
  const { phase, histogram, y, estimate, reference } = picture;
  const { centres, density, count, halfWidth } = histogram;
  const marks: Mark[] = [
    { kind: 'bars', x: centres, y: density, width: centres[1] - centres[0], ink: 'data', label: 'readings' },
    ...banded(y, estimate, 'estimate'),
  ];
  if (reference)
    marks.push({ kind: 'line', x: y, y: reference, ink: 'reference', dashed: true, label: referenceLabel });
  const near = halfWidth > 0 ? `within ${formatNumber(degrees(halfWidth), 2)}° of` : 'at';
  return {
    x: { label: 'reading y', range: [-reach, reach] },
    y: { label: 'density', range: rangeAround([0], density, estimate.high ?? estimate.value, reference) },
    marks,
    summary: `A histogram of the ${formatCount(count)} readings ${near} ${degrees(phase).toFixed(0)}°, with the estimated density, which peaks at ${formatNumber(spanOf(estimate.value)[1])}.`,
  };
}
