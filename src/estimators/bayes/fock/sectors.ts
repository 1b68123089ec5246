import type { Cells } from '../../../measurement/cells.ts';

/** Readings that are spread evenly over two sectors seldom differ by more standard deviations between them. */
const UNEVEN = 4;

/** The same counts, with each two neighbouring sectors joined if their readings are spread evenly over both. */
export function widenedSectors(cells: Cells): Cells {
  const { phases, spreads } = cells;
  const length = 2 * cells.bins;
  const rows = Array.from(phases, (phase, row) => {
    const counts = cells.counts.subarray(row * length, (row + 1) * length);
    return { phase, spread: spreads[row], counts, total: counts.reduce((sum, count) => sum + count) };
  });
  const widened = rows.flatMap((first, row) => {
    if (row % 2) return [];
    const second = rows.at(row + 1);
    if (!second) return first;
    const adjoining =
      first.spread === second.spread && Math.abs(second.phase - first.phase - first.spread) < 1e-9;
    if (!adjoining || (first.total - second.total) ** 2 > UNEVEN ** 2 * (first.total + second.total))
      return [first, second];
    const counts = first.counts.map((count, i) => count + second.counts[i]);
    return { ...first, phase: first.phase + first.spread / 2, spread: 2 * first.spread, counts };
  });
  const counts = new Float64Array(widened.length * length);
  widened.forEach((row, i) => counts.set(row.counts, i * length));
  return {
    ...cells,
    phases: Float64Array.from(widened, ({ phase }) => phase),
    spreads: Float64Array.from(widened, ({ spread }) => spread),
    counts,
  };
}
