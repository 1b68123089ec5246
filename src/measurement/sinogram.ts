import { cachedOn } from '../numerics/cache.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { sinc } from '../numerics/special.ts';
import { forEachChunk } from './chunks.ts';
import { type DataSet, MAX_QUADRATURE, UNKNOWN_PHASE } from './data-set.ts';
import { inStepWithLattice } from './digitiser.ts';
import { PHASE_BINS } from './phase-bins.ts';
import { type PhaseWeights, phaseWeightsFor } from './phase-weights.ts';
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

const spline = (x: number) => (Math.max(2 - Math.abs(x), 0) ** 3 - 4 * Math.max(1 - Math.abs(x), 0) ** 3) / 6;

/** It is quicker to share each reading between two of this many times more rays, and then spread the rays. */
const FINER = 4;
const FRACTIONS = 512;
const heightTaps = new Float32Array(4 * FRACTIONS).map((_, i) => spline((i >> 2) / FRACTIONS + 1 - (i & 3)));
const rayTaps = new Float32Array(4 * FINER).map((_, i) => spline((i + 1) / FINER - 2));

/** What the cells leave of harmonic m of the phase. */
export function phaseBlur({ angles }: Sinogram, m: number): number {
  const half = (m * Math.PI) / (2 * angles);
  return sinc(half) ** 4 * sinc(half / FINER) ** 2;
}

const RAYS = kernels.RAYS.value;

/** The cells to spare after each merged circle. */
const PADDING = 4;

const floatsAt = (place: number, length: number) =>
  new Float32Array(scratch(Math.ceil((place + 4 * length) / 8)).buffer, place, length);

/** Single-precision sums start afresh after each batch of readings, once any phase bin is crowded. */
const BATCH = 2 ** 19;
const CROWDED = 2 ** 13;

const binCounts = () => new Int32Array(scratch(0).buffer, kernels.BIN_COUNTS.value, PHASE_BINS);

/** A simulation keeps its phases when η changes. */
const knownWeights = new WeakMap<Float64Array, PhaseWeights>();

/** New phases are taken to be uniform, and counted on the way. If they prove otherwise, a second pass weights them. */
export const sinogramOf = cachedOn((data: DataSet, angles: number, widest: number): Sinogram => {
  const { phase } = data;
  const step = inStepWithLattice(data, widest);
  let phaseWeights = knownWeights.get(phase);
  let cells = spread(data, angles, step, phaseWeights);
  if (!phaseWeights) {
    phaseWeights = phaseWeightsFor(binCounts(), phase.length);
    knownWeights.set(phase, phaseWeights);
    if (phaseWeights.route !== 'uniform') cells = spread(data, angles, step, phaseWeights);
  }
  const circles = circlesOf(cells, angles);
  return { angles, step, centre: circles.length - 1, circles, phaseWeights };
}, 4);

/** A circle for each height from −step up. The phases' counts are left in the kernels' memory. */
function spread(data: DataSet, angles: number, step: number, phaseWeights?: PhaseWeights): Float32Array {
  const n = data.phase.length;
  const scale = 1 / (Math.sqrt(data.eta) * step);
  const rays = 2 * angles * FINER;
  const weights = phaseWeights?.route === 'uniform' ? undefined : phaseWeights?.weights;
  scratch(RAYS / 8);
  floatsAt(kernels.HEIGHT_TAPS.value, heightTaps.length).set(heightTaps);
  floatsAt(kernels.RAY_TAPS.value, rayTaps.length).set(weights ? rayTaps : rayTaps.map((tap) => tap / n));
  binCounts().fill(0);
  if (weights) floatsAt(kernels.BIN_WEIGHTS.value, PHASE_BINS).set(weights);

  let sums: Float32Array = new Float32Array(0);
  let [heights, width, held] = [0, 0, 0];
  const add = (from: number, count: number, phaseLimit: number, reach: number) =>
    kernels.spread(from, count, phaseLimit, reach, rays, 4 * width, scale * FRACTIONS, !!weights);
  function startAfresh() {
    if (width) sums = merged(rays, width, sums);
    // Room for farther readings. An odd multiple of eight keeps the rays apart in the processor's cache.
    if (heights > width) width = 8 * (Math.ceil((1.15 * heights) / 8) | 1);
    floatsAt(RAYS, (rays + 1) * width).fill(0);
  }
  forEachChunk(data, (count) => {
    if (held >= BATCH) {
      if (binCounts().some((count) => count > CROWDED)) startAfresh();
      held = 0;
    }
    const added = add(0, count, UNKNOWN_PHASE, Math.min((heights - 4) / scale, MAX_QUADRATURE));
    if (added < count) {
      heights = Math.max(heights, Math.ceil(reachOfChunk(data, count) * scale) + 4);
      if (heights > width) startAfresh();
      add(added, count, Infinity, Infinity);
    }
    held += count;
  });
  return merged(rays, width, sums).subarray(0, heights * (2 * angles + PADDING));
}

/** The grid's rays as circles, added to the `earlier` ones. Its last ray is its first again. */
function merged(rays: number, width: number, earlier: Float32Array): Float32Array {
  const end = RAYS + 4 * (rays + 1) * width;
  const cells = floatsAt(end, (rays / FINER + PADDING) * width);
  const grid = floatsAt(RAYS, (rays + 1) * width);
  for (let j = 0; j < width; j++) grid[j] += grid[rays * width + j];
  kernels.mergeRays(rays, 4 * width, end);
  for (let i = 0; i < earlier.length; i++) cells[i] += earlier[i];
  return cells.slice();
}

/** What lies below Z = 0 belongs on the other side. */
function circlesOf(cells: Float32Array, angles: number): Float32Array[] {
  const circles = [];
  for (let at = 0; at < cells.length; at += 2 * angles + PADDING)
    circles.push(cells.subarray(at, at + 2 * angles));
  const below = circles.shift()!;
  for (let a = 0; a < below.length; a++) circles[1][a ^ angles] += below[a];
  return circles;
}

/** Z from the last circle's negative half to its positive one. */
export const heightsOf = ({ centre, step }: Sinogram) =>
  new Float64Array(2 * centre + 1).map((_, j) => (j - centre) * step);
