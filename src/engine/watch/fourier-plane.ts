import { spectrumFor } from '../../estimators/kernel/back-projection.ts';
import { gammaOf } from '../../estimators/linear/filter.ts';
import type { DataSet } from '../../measurement/data-set.ts';
import { cachedOn } from '../../numerics/cache.ts';
import { axisOf, type Grid, linspace, spacingOf } from '../../numerics/grid.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { quadratureDensity } from '../../quantum/marginal.ts';
import { highestHarmonic, type Slice, sliceOf } from './slices.ts';

/** The size of the Fourier transform of W along the line through the origin at one phase. */
export interface SliceCurves {
  t: Float64Array;
  /** As the readings give it, and then times the gain exp(γt²). */
  detected: Float64Array;
  corrected: Float64Array;
  /** The r.m.s. of `corrected` where there is only noise. */
  noise: Float64Array;
  exact?: Float64Array;
}

const SIZE = 241;
const SLICES = 360;

/** Any gain past this saturates every picture, and a larger one could overflow. */
const gainAt = (t: number, eta: number) => Math.exp(Math.min(gammaOf(eta) * t * t, 80));

/** Two parts of a state that lie within `radius` make fringes of a frequency up to twice that. */
export const frequencyGrid = (radius: number): Grid => ({ extent: Math.min(2 * radius + 2, 20), size: SIZE });

function ringsFor(data: DataSet, radius: number) {
  const { extent } = frequencyGrid(radius);
  const spectrum = spectrumFor(data, { extent: radius, size: 2 }, extent);
  return { spectrum, rings: Math.ceil(extent / spectrum.step) + 2 };
}

/** At each point of the frequency grid: the corrected size, up to the 1 that no state exceeds, and its phase. */
const wholePlane = cachedOn((data: DataSet, radius: number) => {
  const { spectrum, rings } = ringsFor(data, radius);
  const slices = Array.from({ length: SLICES + 1 }, (_, a) =>
    sliceOf(spectrum, (a * Math.PI) / SLICES, rings, radius),
  );
  const grid = frequencyGrid(radius);
  const axis = axisOf(grid);
  const [sizes, phases] = [0, 1].map(() => new Float64Array(SIZE * SIZE));
  // W is real, so the lower half of the plane mirrors the upper.
  for (let at = (SIZE * SIZE - 1) / 2; at < SIZE * SIZE; at++) {
    const [u, v] = [axis[at % SIZE], Math.abs(axis[Math.floor(at / SIZE)])];
    const t = Math.sqrt(u * u + v * v);
    if (t > grid.extent) continue;
    const phase = Math.atan2(v, u);
    const slice = slices[Math.round((phase / Math.PI) * SLICES)];
    const mirror = SIZE * SIZE - 1 - at;
    const edge = Math.min((grid.extent - t) / (2 * spacingOf(grid)), 1);
    sizes[at] = sizes[mirror] = edge * Math.min(sizeAt(slice, t / spectrum.step) * gainAt(t, data.eta), 1);
    phases[at] = phases[mirror] = phase;
  }
  return { sizes, phases };
});

function sizeAt({ cos, sin }: Slice, ring: number): number {
  const [below, share] = [Math.floor(ring), ring % 1];
  const between = (values: Float64Array) => values[below] + share * (values[below + 1] - values[below]);
  return Math.hypot(between(cos), between(sin));
}

/** The part of the plane that the phases below `swept` fill in. */
export function fourierPlane(data: DataSet, radius: number, swept: number): Float64Array {
  const { sizes, phases } = wholePlane(data, radius);
  return sizes.map((size, at) => (phases[at] <= swept ? size : 0));
}

export function sliceCurves(
  data: DataSet,
  radius: number,
  phase: number,
  truth?: DensityMatrix,
): SliceCurves {
  const { spectrum, rings } = ringsFor(data, radius);
  const { cos, sin } = sliceOf(spectrum, phase, rings, radius);
  const t = cos.map((_, k) => k * spectrum.step);
  const detected = cos.map((_, k) => Math.hypot(cos[k], sin[k]));
  const { squaredWeight, evenPhases } = spectrum.sinogram.phaseWeights;
  const noise = t.map((frequency) => {
    const harmonics = Math.min(2 * highestHarmonic(spectrum, frequency, radius) + 1, 2 * evenPhases);
    return Math.sqrt((harmonics * squaredWeight) / 2) * gainAt(frequency, data.eta);
  });
  const corrected = detected.map((size, k) => size * gainAt(t[k], data.eta));
  return { t, detected, corrected, noise, exact: truth && exactSlice(truth, phase, t) };
}

/** The slice theorem: it is the transform of the marginal at that phase. */
function exactSlice(rho: DensityMatrix, phase: number, t: Float64Array): Float64Array {
  const reach = Math.sqrt(2 * rho.size) + 4;
  const x = linspace(-reach, reach, Math.ceil((reach * (2 * reach + t.at(-1)!)) / Math.PI));
  const density = quadratureDensity(rho, phase, x);
  return t.map((frequency) => {
    const part = (wave: (angle: number) => number) =>
      density.reduce((sum, value, i) => sum + value * wave(frequency * x[i]), 0);
    return Math.hypot(part(Math.cos), part(Math.sin)) * (x[1] - x[0]);
  });
}
