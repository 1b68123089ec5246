import { cachedOn } from '../numerics/cache.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { forEachChunk, FREE, PHASES, phasesOf, QUADRATURES, quadraturesOf } from './chunks.ts';
import { type DataSet, MAX_QUADRATURE, refuseReadings } from './data-set.ts';
import { PHASE_BINS } from './overview.ts';
import { type PhaseWeights, phaseWeightsOf } from './phase-weights.ts';

/**
 * The weighted readings, binned over phase and Z = Y/√η. Each is spread over 4 × 4 cells by cubic B-splines,
 * whose known blur can be divided out of the spectrum. Plain bins would need to be a hundred times finer each way.
 */
export interface Sinogram {
  /** Cell a is centred on the phase aπ / angles. A power of two. */
  angles: number;
  step: number;
  /** The index of the last circle. */
  centre: number;
  /** Circle j holds Z = j × step and then −Z, which is Z half a turn on. All of them sum to 1. */
  circles: Float32Array[];
  phaseWeights: PhaseWeights;
}

const FRACTIONS = 1024;
const splineTaps = new Float32Array(4 * FRACTIONS).map((_, i) => {
  const distance = Math.abs((i >> 2) / FRACTIONS + 1 - (i & 3));
  return (Math.max(2 - distance, 0) ** 3 - 4 * Math.max(1 - distance, 0) ** 3) / 6;
});

// Places in the kernels' memory, in bytes.
const TAPS = FREE;
const WEIGHTS = TAPS + splineTaps.byteLength;
const GRID = WEIGHTS + 4 * PHASE_BINS;

/** The splines need three cells past each circle. More keep its neighbours out of its lines of the processor's cache. */
const PADDING = 48;

/** Single-precision sums start afresh after this many readings. */
const BATCH = 2 ** 19;

export const sinogramOf = cachedOn((data: DataSet, angles: number, step: number): Sinogram => {
  const phaseWeights = phaseWeightsOf(data);
  let sums: Float32Array = new Float32Array(0);
  for (let from = 0; from < data.phase.length; from += BATCH) {
    const cells = spreadBatch(data, from, angles, step, sums.length);
    for (let i = 0; i < sums.length; i++) cells[i] += sums[i];
    sums = cells.slice();
  }
  const circles = closedCircles(sums, angles);
  return { angles, step, centre: circles.length - 1, circles, phaseWeights };
}, 4);

/** A grid of at least `length` cells in the kernels' memory, which grows as farther readings come. */
function spreadBatch(data: DataSet, first: number, angles: number, step: number, length: number) {
  const end = Math.min(first + BATCH, data.phase.length);
  const scale = 1 / (Math.sqrt(data.eta) * step);
  const stride = 2 * angles + PADDING;
  const weights = loadTables(phaseWeightsOf(data));
  let heap = scratch(GRID / 8 + length / 2).fill(0, GRID / 8, GRID / 8 + length / 2);
  forEachChunk([phasesOf(data), quadraturesOf(data)], [first, end], (count) => {
    const reach = kernels.largest(QUADRATURES, count);
    if (!(reach <= MAX_QUADRATURE)) refuseReadings(data);
    const needed = (Math.ceil(reach * scale) + 4) * stride;
    if (needed > length) {
      heap = scratch(GRID / 8 + needed / 2).fill(0, GRID / 8 + length / 2, GRID / 8 + needed / 2);
      length = needed;
    }
    kernels.spread(PHASES, QUADRATURES, count, GRID, 4 * stride, angles, scale * FRACTIONS, TAPS, weights);
  });
  return new Float32Array(heap.buffer, GRID, length);
}

/** Returns the weights' place. Equal ones go into the taps, of which each reading takes two, and save a tenth of the time. */
function loadTables({ route, weights }: PhaseWeights): number {
  const { buffer } = scratch(GRID / 8);
  const taps = new Float32Array(buffer, TAPS, splineTaps.length);
  const scale = route === 'uniform' ? Math.sqrt(weights[0]) : 1;
  for (let i = 0; i < taps.length; i++) taps[i] = scale * splineTaps[i];
  new Float32Array(buffer, WEIGHTS).set(weights);
  return route === 'uniform' ? 0 : WEIGHTS;
}

/** The grid starts a cell before phase 0, and a row before Z = 0. What lies there belongs on the other side. */
function closedCircles(cells: Float32Array, angles: number): Float32Array[] {
  const circles = [];
  for (let at = 1; at < cells.length; at += 2 * angles + PADDING) {
    const end = at + 2 * angles;
    cells[end - 1] += cells[at - 1];
    cells[at] += cells[end];
    cells[at + 1] += cells[end + 1];
    circles.push(cells.subarray(at, end));
  }
  const below = circles.shift()!;
  for (let a = 0; a < below.length; a++) circles[1][a ^ angles] += below[a];
  return circles;
}

/** Z from the last circle's negative half to its positive one. */
export const heightsOf = ({ centre, step }: Sinogram) =>
  new Float64Array(2 * centre + 1).map((_, j) => (j - centre) * step);
