import { cachedOn } from '../numerics/cache.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { forEachChunk, FREE, PHASES, QUADRATURES } from './chunks.ts';
import type { DataSet } from './data-set.ts';
import { PHASE_BINS, type PhaseWeights, phaseWeightsFor } from './phase-weights.ts';
import { reachOfChunk } from './reach.ts';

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
const BINS = TAPS + splineTaps.byteLength;
const GRID = BINS + 4 * PHASE_BINS;

/** The splines need three cells past each circle. More keep its neighbours out of its lines of the processor's cache. */
const PADDING = 48;

/** Single-precision sums start afresh after this many readings. */
const BATCH = 2 ** 19;

/** A simulation keeps its phases when η changes. */
const knownWeights = new WeakMap<Float64Array, PhaseWeights>();

/** New phases are taken to be uniform, and counted on the way. If they prove otherwise, a second pass weights them. */
export const sinogramOf = cachedOn((data: DataSet, angles: number, step: number): Sinogram => {
  const { phase } = data;
  let phaseWeights = knownWeights.get(phase);
  let cells = spread(data, angles, step, phaseWeights);
  if (!phaseWeights) {
    phaseWeights = phaseWeightsFor(new Int32Array(scratch(0).buffer, BINS, PHASE_BINS), phase.length);
    knownWeights.set(phase, phaseWeights);
    if (phaseWeights.route !== 'uniform') cells = spread(data, angles, step, phaseWeights);
  }
  const circles = closedCircles(cells, angles);
  return { angles, step, centre: circles.length - 1, circles, phaseWeights };
}, 4);

/** The grid grows as farther readings come. With equal weights, the phases' counts are left at BINS. */
function spread(data: DataSet, angles: number, step: number, phaseWeights?: PhaseWeights): Float32Array {
  const n = data.phase.length;
  const scale = 1 / (Math.sqrt(data.eta) * step);
  const stride = 2 * angles + PADDING;
  const weights = phaseWeights?.route === 'uniform' ? undefined : phaseWeights?.weights;
  loadTables(n, weights);
  let length = 0;
  const grid = (least: number) => new Float32Array(scratch((GRID + 4 * least) / 8).buffer, GRID, least);
  function add(count: number) {
    const needed = (Math.ceil(reachOfChunk(data, count) * scale) + 4) * stride;
    if (needed > length) grid(needed).fill(0, length);
    length = Math.max(length, needed);
    kernels.spread(
      PHASES,
      QUADRATURES,
      count,
      GRID,
      4 * stride,
      angles,
      scale * FRACTIONS,
      TAPS,
      BINS,
      !!weights,
    );
  }

  let sums = new Float32Array(0);
  for (let from = 0; from < n; from += BATCH) {
    grid(length).fill(0);
    forEachChunk(data, add, from, Math.min(from + BATCH, n));
    const cells = grid(length);
    for (let i = 0; i < sums.length; i++) cells[i] += sums[i];
    sums = cells.slice();
  }
  return sums;
}

/** Equal weights go into the taps, of which each reading takes two. */
function loadTables(n: number, weights?: Float32Array) {
  const { buffer } = scratch(GRID / 8);
  const taps = new Float32Array(buffer, TAPS, splineTaps.length);
  const scale = weights ? 1 : 1 / Math.sqrt(n);
  for (let i = 0; i < taps.length; i++) taps[i] = scale * splineTaps[i];
  new Float32Array(buffer, BINS, PHASE_BINS).fill(0).set(weights ?? []);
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
