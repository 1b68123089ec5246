import type { Cells } from '../../../measurement/cells.ts';
import { cellBlocks } from './cell-blocks.ts';
import { ENVELOPES, type Hierarchy } from './hierarchy.ts';

/** Where series-layout.as.ts's sizes and addresses start. Every place here counts singles. */
export const LAYOUT = 4;

/** The lengths of the records of series-chart.as.ts, and of a block of series-cells.as.ts. */
export const [ENVELOPE_RECORD, COLUMN_RECORD] = [6, 3];
const BLOCK = 16;

/** The kernels' memory for one posterior, with its tables filled in, and the places of its parts. */
export function imageOf(cells: Cells, { levels, line, columns, shared, abscissae }: Hierarchy) {
  const { waves, groups, table, unseen } = cellBlocks(cells, levels);
  const blocks = groups.flat();
  const pitch = line + 4;
  const matrix = 2 * levels * pitch;
  const coordinates = (ENVELOPES + 2 * columns) * line;
  let end = LAYOUT + 48;
  // Zeros follow each part.
  const reserve = (length: number) => {
    const start = end;
    end = start + 4 * Math.ceil(length / 4) + 4;
    return start;
  };
  const firstWaves = reserve(waves.length * waves[0].length);
  const at = {
    numbers: reserve(line),
    ones: reserve(line),
    roots: reserve(line),
    offsets: reserve(line),
    binomialSteps: reserve(levels * pitch),
    table: reserve(table.length),
    blockCounts: reserve(groups.length),
    blockWaves: reserve(blocks.length),
    counts: reserve(BLOCK * blocks.length),
    unseen: reserve(matrix),
    envelopes: reserve(ENVELOPE_RECORD * ENVELOPES),
    columns: reserve(COLUMN_RECORD * columns),
    results: reserve(7),
    // The shared latents, which the kernels skip, come just before.
    doubles: reserve(2 * (shared + coordinates)) + 2 * shared,
    scales: reserve(columns * line),
    position: reserve(coordinates),
    gradient: reserve(coordinates),
    shares: reserve(ENVELOPES * line),
    growths: reserve(ENVELOPES * line),
    byShare: reserve(ENVELOPES * line),
    slack: reserve(columns * line),
    kets: reserve(2 * columns * pitch),
    byKet: reserve(2 * columns * pitch),
    lossAmplitudes: reserve(levels * pitch),
    gainAmplitudes: reserve(levels * pitch),
    emitted: reserve(matrix),
    lossy: reserve(matrix),
    gained: reserve(matrix),
    rho: reserve(matrix),
    slope: reserve(matrix),
    beforeGain: reserve(matrix),
    beforeLoss: reserve(matrix),
    harmonics: reserve(8 * line * groups.length),
    byHarmonic: reserve(8 * line * groups.length),
    expected: reserve(BLOCK * waves.length),
    bySum: reserve(BLOCK * waves.length),
  };
  const image = new Float64Array(end / 2);
  const [singles, words] = [new Float32Array(image.buffer), new Uint32Array(image.buffer)];
  words.set([levels, 4 * line, 4 * pitch, groups.length, ...Object.values(at).map((i) => 4 * i)], LAYOUT);
  for (let j = 0; j < levels; j++) {
    singles[at.numbers + j] = j;
    singles[at.ones + j] = 1;
    singles[at.roots + j] = Math.sqrt(j + 1);
    singles[at.offsets + j] = abscissae[j];
    for (let l = 1; j + l < levels; l++) singles[at.binomialSteps + l * pitch + j] = Math.sqrt((j + l) / l);
  }
  singles.set(table, at.table);
  waves.forEach((record, i) => singles.set(record, firstWaves + i * record.length));
  unseen.forEach((row, i) => singles.set(row, at.unseen + i * pitch));
  groups.forEach(({ length }, i) => (words[at.blockCounts + i] = length));
  blocks.forEach(({ pair, counts }, i) => {
    singles.set(counts, at.counts + BLOCK * i);
    words[at.blockWaves + i] = 4 * (firstWaves + pair * waves[0].length);
  });
  /** Of the cells' part in a gradient, in nanoseconds or so. */
  const cost = blocks.length * (8 + levels) + table.length / 5;
  return { image, at, pitch, cost };
}
