import { cachedOn } from '../numerics/cache.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { CHUNK, copierOf, loadChunk, quadraturesOf } from './chunks.ts';
import type { DataSet } from './data-set.ts';
import { overviewOf, PHASE_BINS } from './overview.ts';
import { type PhaseWeights, phaseWeightsOf } from './phase-weights.ts';

/**
 * The weighted readings, binned over phase and Z = Y/√η. Each is spread over 4 × 4 cells by cubic B-splines,
 * whose known blur can be divided out of the spectrum. Plain bins would need to be a hundred times finer each way.
 */
export interface Sinogram {
  /** Cell a is centred on the phase aπ / angles. A power of two. */
  angles: number;
  /** Row j is centred on Z = (j − centre) × step, and there are 2 × centre + 1 rows. */
  step: number;
  centre: number;
  /** Row by row, summing to 1. */
  mass: Float64Array;
  phaseWeights: PhaseWeights;
}

const FRACTIONS = 1024;
const splineTaps = new Float32Array(4 * FRACTIONS).map((_, i) => {
  const distance = Math.abs((i >> 2) / FRACTIONS + 1 - (i & 3));
  return (Math.max(2 - distance, 0) ** 3 - 4 * Math.max(1 - distance, 0) ** 3) / 6;
});

/** Single-precision sums are moved to double precision after this many readings. */
const BATCH = 2 ** 18;

export const sinogramOf = cachedOn((data: DataSet, angles: number, step: number): Sinogram => {
  const phaseWeights = phaseWeightsOf(data);
  const scale = 1 / (Math.sqrt(data.eta) * step);
  const centre = Math.ceil(overviewOf(data).reach * scale) + 2;
  const rows = 2 * centre + 1;
  const mass = new Float64Array(rows * angles);

  // In bytes: a chunk of phases, one of quadratures, the taps, the weights and the grid.
  const taps = 16 * CHUNK;
  const weights = taps + splineTaps.byteLength;
  const grid = weights + 4 * PHASE_BINS;
  const heap = scratch(Math.ceil(grid / 8 + (rows * (angles + 3)) / 2));
  new Float32Array(heap.buffer, taps).set(splineTaps);
  new Float32Array(heap.buffer, weights).set(phaseWeights.weights);
  const cells = new Float32Array(heap.buffer, grid, rows * (angles + 3));

  const [phases, quadratures, n] = [copierOf(data.phase), quadraturesOf(data), data.phase.length];
  for (let batch = 0; batch < n; batch += BATCH) {
    cells.fill(0);
    for (let from = batch; from < Math.min(batch + BATCH, n); from += CHUNK) {
      const count = loadChunk(heap, phases, from, n, 0);
      loadChunk(heap, quadratures, from, n, CHUNK);
      kernels.spread(0, 8 * CHUNK, count, grid, angles, scale * FRACTIONS, centre, taps, weights);
    }
    addWrapped(mass, cells, rows, angles);
  }
  return { angles, step, centre, mass, phaseWeights };
}, 4);

/** The cells before phase 0 and from π on belong to the other end, mirrored. */
function addWrapped(mass: Float64Array, cells: Float32Array, rows: number, angles: number) {
  for (let j = 0; j < rows; j++) {
    const [from, to, mirrored] = [j * (angles + 3) + 1, j * angles, (rows - 1 - j) * angles];
    for (let a = 0; a < angles; a++) mass[to + a] += cells[from + a];
    mass[mirrored + angles - 1] += cells[from - 1];
    mass[mirrored] += cells[from + angles];
    mass[mirrored + 1] += cells[from + angles + 1];
  }
}

/** Z at the centre of each row. */
export const heightsOf = ({ centre, step }: Sinogram) =>
  new Float64Array(2 * centre + 1).map((_, j) => (j - centre) * step);
