import {
  binTable,
  paddedBins,
  type PhasePair,
  phasePairs,
  writeWaves,
} from '../../../measurement/cell-tables.ts';
import type { Cells } from '../../../measurement/cells.ts';

/** Table entries below this are dropped: their products would leave single precision's range, which is slow. */
const NEGLIGIBLE = 1e-17;

/** The cells (φ, y), (φ, −y), (π − φ, −y) and (π − φ, y) of four neighbouring bins, which share all their products. */
export interface Block {
  /** Its place among the `waves`. */
  pair: number;
  /** Corner by corner. */
  counts: number[];
}

/** Cells as series-cells.as.ts reads them. */
export interface CellBlocks {
  /** For each pair of phases: each row's readings times the bins' width, two blanks, and the waves. */
  waves: Float64Array[];
  /** For each group of four bins, the blocks that hold readings. A blank one makes their number even. */
  groups: Block[][];
  /** By diagonal, then by four of its elements, by group, by element and by bin. Doubled off the main diagonal. */
  table: number[];
  /** How many readings each element expects outside the blocks: a pair of rows, re and im, for each diagonal. */
  unseen: Float64Array[];
}

export function cellBlocks(cells: Cells, levels: number): CellBlocks {
  const { counts, bins, width } = cells;
  const pairs = phasePairs(cells);
  const rowOf = (row: number) => counts.subarray(2 * bins * row, row < 0 ? 0 : 2 * bins * (row + 1));
  const waves = [...pairs, undefined].map((pair) => {
    const record = new Float64Array(4 + 4 * Math.ceil(levels / 2));
    if (!pair) return record;
    record.set([pair.direct, pair.mirrored].map((row) => width * rowOf(row).reduce((a, b) => a + b, 0)));
    writeWaves(pair, levels, record.subarray(4));
    return record;
  });
  const groups = Array.from({ length: paddedBins(cells) / 4 }, (_, group) => {
    const blocks = pairs
      .map((pair, i) => ({ pair: i, counts: countsOf(cells, pair, 4 * group) }))
      .filter((block) => block.counts.some(Boolean));
    return blocks.length % 2 ? [...blocks, { pair: pairs.length, counts: [] }] : blocks;
  });
  return { waves, groups, ...tablesOf(cells, levels, waves, groups) };
}

function countsOf({ counts, bins }: Cells, { direct, mirrored }: PhasePair, first: number): number[] {
  const found = [];
  for (let corner = 0; corner < 4; corner++) {
    const middle = (2 * (corner < 2 ? direct : mirrored) + 1) * bins;
    for (let bin = first; bin < first + 4; bin++)
      found.push(middle < 0 || bin >= bins ? 0 : counts[corner % 3 ? middle - 1 - bin : middle + bin]);
  }
  return found;
}

function tablesOf(cells: Cells, levels: number, waves: Float64Array[], groups: Block[][]) {
  const byBin = binTable(cells, levels);
  const elements = (levels * (levels + 1)) / 2;
  const table: number[] = [];
  const unseen: Float64Array[] = [];
  for (let d = 0, first = 0; d < levels; first += levels - d++) {
    const [re, im] = [new Float64Array(levels - d).fill(d ? 0 : cells.total), new Float64Array(levels - d)];
    // Odd harmonics cancel between y and −y.
    const exposures = (d % 2 ? [] : groups).map((blocks) => {
      let [cosine, sine] = [0, 0];
      for (const { pair } of blocks) {
        cosine += 2 * (waves[pair][0] + waves[pair][1]) * waves[pair][4 + 2 * d];
        sine += 2 * (waves[pair][0] - waves[pair][1]) * waves[pair][5 + 2 * d];
      }
      return { cosine, sine };
    });
    for (let from = 0; from < re.length; from += 4) {
      for (let group = 0; group < groups.length; group++) {
        for (let i = 0, at = 4 * (group * elements + first + from); i < 16; i++, at++) {
          const k = from + (i >> 2);
          const entry = k < re.length && Math.abs(byBin[at]) > NEGLIGIBLE ? (d ? 2 : 1) * byBin[at] : 0;
          table.push(entry);
          if (d % 2 || !entry) continue;
          re[k] -= entry * exposures[group].cosine;
          im[k] -= entry * exposures[group].sine;
        }
      }
    }
    unseen.push(re, im);
  }
  return { table, unseen };
}
