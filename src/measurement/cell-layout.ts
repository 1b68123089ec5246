import { binTable, paddedBins, type PhasePair, phasePairs, writeWaves } from './cell-tables.ts';
import type { Cells } from './cells.ts';

/**
 * Cells as the kernel reads them. A quartet is the cells (φ, y), (φ, −y), (π − φ, −y) and (π − φ, y), whose
 * densities share all their products. It holds four counts and then room for four densities. Bins come in fours,
 * and each four has quartets for the phase pairs that hold its readings, pair by pair.
 */
export interface CellLayout {
  image: Float64Array;
  /** Where each part of the image starts, in doubles. `end` is the first free place. */
  at: Record<
    'table' | 'quartets' | 'harmonics' | 'pairCounts' | 'waves' | 'sums' | 'diagonals' | 'slope' | 'end',
    number
  >;
  /** For each cell that holds readings, where its density will be. */
  slots: Int32Array;
}

export function layOut(cells: Cells, levels: number): CellLayout {
  const pairs = phasePairs(cells);
  const lists = Array.from({ length: paddedBins(cells) / 4 }, (_, four) =>
    occupiedPairs(cells, pairs, 4 * four),
  );
  const listed = lists.reduce((sum, list) => sum + list.length, 0);
  const table = binTable(cells, levels);
  // The kernel takes harmonics in fours. The waves come first, and those that pad them are zero.
  const waveLength = 8 * Math.ceil(levels / 4);
  const diagonalsLength = levels * (levels + 1);
  let end = (pairs.length + 1) * waveLength;
  const reserve = (length: number) => (end += length) - length;
  const at = {
    table: reserve(table.length),
    quartets: reserve(32 * listed),
    harmonics: reserve(4 * waveLength),
    pairCounts: reserve(2 * Math.ceil(lists.length / 4)),
    waves: reserve(2 * Math.ceil(listed / 4)),
    sums: reserve(16 * (pairs.length + 1)),
    diagonals: reserve(diagonalsLength),
    slope: reserve(diagonalsLength),
    end,
  };
  const image = new Float64Array(at.sums);
  pairs.forEach((pair, i) => writeWaves(pair, levels, image.subarray(i * waveLength)));
  image.set(table, at.table);

  const words = new Uint32Array(image.buffer);
  const slots = new Int32Array(cells.counts.length);
  let done = 0;
  lists.forEach((list, four) => {
    words[2 * at.pairCounts + four] = list.length;
    for (const i of list) {
      words[2 * at.waves + done] = 8 * i * waveLength;
      if (i < pairs.length) placeQuartets(cells, pairs[i], 4 * four, at.quartets + 32 * done, image, slots);
      done++;
    }
  });
  return { image, at, slots };
}

function placeQuartets(
  { bins, counts }: Cells,
  { direct, mirrored }: PhasePair,
  firstBin: number,
  place: number,
  image: Float64Array,
  slots: Int32Array,
) {
  for (let corner = 0; corner < 4; corner++) {
    const row = corner < 2 ? direct : mirrored;
    if (row < 0) continue;
    const step = corner % 3 ? -1 : 1;
    let cell = (2 * row + 1) * bins + (step > 0 ? firstBin : -1 - firstBin);
    for (
      let to = place + corner, end = to + 8 * Math.min(bins - firstBin, 4);
      to < end;
      to += 8, cell += step
    ) {
      image[to] = counts[cell];
      slots[cell] = to + 4;
    }
  }
}

/** The pairs with a reading in four bins. One past the last pair makes their number even. */
function occupiedPairs(cells: Cells, pairs: PhasePair[], firstBin: number): number[] {
  const list = [];
  for (let i = 0; i < pairs.length; i++)
    if (isOccupied(cells, pairs[i].direct, firstBin) || isOccupied(cells, pairs[i].mirrored, firstBin))
      list.push(i);
  if (list.length % 2) list.push(pairs.length);
  return list;
}

function isOccupied({ bins, counts }: Cells, row: number, firstBin: number): boolean {
  const middle = (2 * row + 1) * bins;
  for (let bin = firstBin, end = Math.min(bin + 4, bins); row >= 0 && bin < end; bin++)
    if (counts[middle + bin] + counts[middle - 1 - bin] > 0) return true;
  return false;
}

/** The slots of the cells that hold readings, in runs of equal count, so that a run needs one logarithm. */
export interface CountRuns {
  slots: Int32Array;
  counts: Float64Array;
  ends: Int32Array;
}

/** Larger counts are rare, and have a run each. */
const SHARED_COUNTS = 4096;

export function countRuns({ counts }: Cells, { slots }: CellLayout): CountRuns {
  const places = new Int32Array(SHARED_COUNTS);
  const alone: number[] = [];
  for (let cell = 0; cell < counts.length; cell++) {
    if (counts[cell] < SHARED_COUNTS) places[counts[cell]]++;
    else alone.push(cell);
  }
  const sorted = new Int32Array(counts.length - places[0]);
  sorted.set(alone.map((cell) => slots[cell]));
  const runCounts = alone.map((cell) => counts[cell]);
  const ends = alone.map((_, i) => i + 1);
  for (let count = 1, end = alone.length; end < sorted.length; count++) {
    const length = places[count];
    if (length === 0) continue;
    places[count] = end;
    runCounts.push(count);
    ends.push((end += length));
  }
  for (let cell = 0; cell < counts.length; cell++) {
    const count = counts[cell];
    if (count > 0 && count < SHARED_COUNTS) sorted[places[count]++] = slots[cell];
  }
  return { slots: sorted, counts: new Float64Array(runCounts), ends: new Int32Array(ends) };
}
