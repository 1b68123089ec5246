/** Passes over the readings go a chunk at a time, through the kernels' memory. */
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import type { DataSet } from './data-set.ts';

export const PHASES = kernels.PHASES.value;
export const QUADRATURES = kernels.QUADRATURES.value;
const NOISE = kernels.NOISE.value;
export const FREE = kernels.FREE.value;

const CHUNK = (QUADRATURES - PHASES) / 8;

/** Puts `count` values, from `from` on, in their place. Zeros pad them to a multiple of four. */
type Loader = (from: number, count: number) => void;

function loaderOf(values: Float64Array, place: number): Loader {
  return (from, count) => {
    const heap = scratch(FREE / 8);
    heap.set(values.subarray(from, from + count), place / 8);
    if (count < CHUNK) heap.fill(0, place / 8 + count, place / 8 + Math.min(count + 3, CHUNK));
  };
}

const mixers = new WeakMap<DataSet, Loader>();

const quadraturesOf = (data: DataSet) => mixers.get(data) ?? loaderOf(data.quadrature, QUADRATURES);

/** Loads a chunk for each visit. */
export function forEachChunk(data: DataSet, visit: (count: number) => void) {
  const n = data.phase.length;
  const [phases, quadratures] = [loaderOf(data.phase, PHASES), quadraturesOf(data)];
  for (let from = 0; from < n; from += CHUNK) {
    const count = Math.min(n - from, CHUNK);
    phases(from, count);
    quadratures(from, count);
    visit(count);
  }
}

export const firstQuadratures = (data: DataSet, most: number) =>
  writeQuadratures(data, new Float64Array(Math.min(most, data.phase.length)));

function writeQuadratures(data: DataSet, out: Float64Array): Float64Array {
  const load = quadraturesOf(data);
  for (let from = 0; from < out.length; from += CHUNK) {
    const count = Math.min(out.length - from, CHUNK);
    load(from, count);
    out.set(scratch(0).subarray(QUADRATURES / 8, QUADRATURES / 8 + count), from);
  }
  return out;
}

/** Y = √η X + √((1 − η)/2) ξ, in place in the kernels' memory. */
export const addLoss = (values: number, noise: number, count: number, eta: number) =>
  kernels.mix(values, noise, count, Math.sqrt(eta), Math.sqrt((1 - eta) / 2));

/**
 * Every η mixes the same draws, so the readings change smoothly with it. They become an array only if one is asked
 * for, since a drag would fill one for each move.
 */
export function detected(ideal: DataSet, noise: Float32Array, eta: number): DataSet {
  let values: Float64Array | undefined;
  const data: DataSet = {
    phase: ideal.phase,
    eta,
    get quadrature() {
      return (values ??= writeQuadratures(data, new Float64Array(noise.length)));
    },
  };
  const loadIdeal = quadraturesOf(ideal);
  mixers.set(data, (from, count) => {
    loadIdeal(from, count);
    new Float32Array(scratch(0).buffer, NOISE, CHUNK).fill(0, count).set(noise.subarray(from, from + count));
    addLoss(QUADRATURES, NOISE, count, eta);
  });
  return data;
}
