import { binTable, paddedBins, type PhasePair, phasePairs, writeWaves } from './cell-tables.ts';
import type { Cells } from './cells.ts';

/**
 * Cells as the kernel reads them. A quartet is the cells (φ, y), (φ, −y), (π − φ, −y) and (π − φ, y), whose
 * densities share all their products. It holds four counts and then room for four densities. Empty quartets are
 * left out, and those of one bin come in blocks of four.
 */
export interface CellLayout {
  image: Float64Array;
  /** Where each part of the image starts, in doubles. `end` is the first free place. */
  at: Record<
    'table' | 'blockCounts' | 'waves' | 'quartets' | 'harmonics' | 'diagonals' | 'slope' | 'end',
    number
  >;
  /** For each cell that holds readings, where its density will be. */
  slots: Int32Array;
}

const WORKING_SPACE = 16;

export function layOut(cells: Cells, levels: number): CellLayout {
  const pairs = phasePairs(cells);
  const occupied = occupiedPairs(cells, pairs);
  const blocks = occupied.reduce((sum, list) => sum + Math.ceil(list.length / 4), 0);
  const table = binTable(cells, levels);
  const waveLength = 4 * Math.ceil(levels / 2);
  const diagonalsLength = levels * (levels + 1);
  let end = WORKING_SPACE + pairs.length * waveLength;
  const reserve = (length: number) => (end += length) - length;
  const at = {
    table: reserve(table.length),
    blockCounts: reserve(paddedBins(cells) / 2),
    waves: reserve(2 * blocks),
    quartets: reserve(32 * blocks),
    harmonics: reserve(8 * waveLength),
    diagonals: reserve(diagonalsLength),
    slope: reserve(diagonalsLength),
    end,
  };
  const image = new Float64Array(at.diagonals);
  const words = new Uint32Array(image.buffer);
  pairs.forEach((pair, i) => writeWaves(pair, levels, image.subarray(WORKING_SPACE + i * waveLength)));
  image.set(table, at.table);
  words.fill(8 * WORKING_SPACE, 2 * at.waves, 2 * at.quartets);

  const slots = new Int32Array(cells.counts.length);
  let quartet = 0;
  occupied.forEach((list, bin) => {
    words[2 * at.blockCounts + bin] = Math.ceil(list.length / 4);
    for (const i of list) {
      words[2 * at.waves + quartet] = 8 * (WORKING_SPACE + i * waveLength);
      for (let corner = 0; corner < 4; corner++) {
        const cell = cellOf(cells, pairs[i], bin, corner);
        if (cell < 0) continue;
        image[at.quartets + 8 * quartet + corner] = cells.counts[cell];
        slots[cell] = at.quartets + 8 * quartet + 4 + corner;
      }
      quartet++;
    }
    quartet = 4 * Math.ceil(quartet / 4);
  });
  return { image, at, slots };
}

function cellOf({ bins }: Cells, pair: PhasePair, bin: number, corner: number): number {
  const row = corner < 2 ? pair.direct : pair.mirrored;
  return row < 0 ? -1 : (2 * row + 1) * bins + (corner === 0 || corner === 3 ? bin : -1 - bin);
}

/** For each bin, the pairs whose quartet holds a reading. */
function occupiedPairs(cells: Cells, pairs: PhasePair[]): number[][] {
  return Array.from({ length: cells.bins }, (_, bin) => {
    const list = [];
    for (let i = 0; i < pairs.length; i++) {
      for (let corner = 0; corner < 4; corner++) {
        const cell = cellOf(cells, pairs[i], bin, corner);
        if (cell < 0 || cells.counts[cell] === 0) continue;
        list.push(i);
        break;
      }
    }
    return list;
  });
}

/** The slots of the cells that hold readings, in runs of equal count, so that a run needs one logarithm. */
export interface CountRuns {
  slots: Int32Array;
  counts: Float64Array;
  ends: Int32Array;
}

export function countRuns({ counts }: Cells, { slots }: CellLayout): CountRuns {
  const runs = new Map<number, number[]>();
  for (let cell = 0; cell < counts.length; cell++) {
    if (counts[cell] === 0) continue;
    const run = runs.get(counts[cell]);
    if (run) run.push(slots[cell]);
    else runs.set(counts[cell], [slots[cell]]);
  }
  let end = 0;
  return {
    slots: Int32Array.from(([] as number[]).concat(...runs.values())),
    counts: Float64Array.from(runs.keys()),
    ends: Int32Array.from(runs.values(), (run) => (end += run.length)),
  };
}
