import { spectrumFor } from '../../estimators/kernel/back-projection.ts';
import {
  gammaOf,
  kernelWeights,
  type Passband,
  ringWeights,
  supportOf,
} from '../../estimators/linear/filter.ts';
import type { DataSet } from '../../measurement/data-set.ts';
import type { Spectrum } from '../../measurement/spectrum.ts';
import { cachedOn } from '../../numerics/cache.ts';
import { waveTables } from '../../numerics/fourier.ts';
import { axisOf, type Grid, linspace } from '../../numerics/grid.ts';
import { dataExtent } from '../extent.ts';
import { sliceOf } from './slices.ts';

/** With no filter a histogram is only smoothed, about as much as by its own bins. */
const UNFILTERED: Passband = { cutOff: 8, window: 'smooth' };

const POINTS_A_WAVE = 32;
const STRETCH = 8;

/** Back-projection as it is taught: each of `angles` profiles is smeared across the plane, and the smears are added. */
export class Smears {
  /** Where profiles are given. It reaches the grid's corners. */
  readonly x: Float64Array;
  private readonly grid: Grid;
  private readonly angles: number;
  /** It holds both the grid and the state. */
  private readonly radius: number;
  private readonly spectrum: Spectrum;
  private readonly weights: Float64Array;
  /** A row for each ring, and a column for each x ≥ 0. */
  private readonly waves: { cos: Float64Array; sin: Float64Array };
  /** Entry i is the sum of the first i × STRETCH smears, so that scrubbing either way is quick. */
  private readonly subtotals: Float64Array[];

  /** Without a `band` nothing is filtered. */
  constructor(data: DataSet, grid: Grid, angles: number, band?: Passband) {
    const support = supportOf(band ?? UNFILTERED);
    const reach = Math.SQRT2 * grid.extent;
    const half = Math.max(Math.ceil((POINTS_A_WAVE * support * reach) / (2 * Math.PI)), 160);
    this.grid = grid;
    this.angles = angles;
    this.radius = Math.max(reach, dataExtent(data));
    this.x = linspace(-reach, reach, 2 * half + 1);
    this.spectrum = spectrumFor(data, grid, support);
    const { step } = this.spectrum;
    this.weights = band
      ? kernelWeights(step, band, gammaOf(data.eta))
      : ringWeights(step, UNFILTERED, () => 1 / Math.PI);
    this.waves = waveTables((step * reach) / half, 0, this.weights.length, half + 1);
    this.subtotals = [new Float64Array(grid.size ** 2)];
  }

  phaseOf = (index: number) => (index * Math.PI) / this.angles;

  /** What the filter makes of one reading at 0. */
  kernel(): Float64Array {
    const rings = this.weights.length;
    return this.synthesis(new Float64Array(rings).fill(1), new Float64Array(rings));
  }

  /** What it makes of the readings at one of the angles. */
  profile(index: number): Float64Array {
    const { cos, sin } = sliceOf(this.spectrum, this.phaseOf(index), this.weights.length, this.radius);
    return this.synthesis(cos, sin);
  }

  /** Adds that profile, drawn out along the lines of constant q cos φ + p sin φ, to a field. */
  smear(index: number, field: Float64Array = new Float64Array(this.grid.size ** 2)): Float64Array {
    const profile = this.profile(index);
    const centre = (profile.length - 1) / 2;
    // Just under the true scale, so that rounding takes no corner off the profile's end.
    const axis = axisOf(this.grid).map((point) => (point * (centre - 1e-6)) / this.x.at(-1)!);
    const [cos, sin] = [Math.cos(this.phaseOf(index)), Math.sin(this.phaseOf(index))];
    for (let p = 0, at = 0; p < axis.length; p++) {
      for (let q = 0; q < axis.length; q++, at++) {
        const position = centre + axis[q] * cos + axis[p] * sin;
        const below = position | 0;
        field[at] += profile[below] + (position - below) * (profile[below + 1] - profile[below]);
      }
    }
    return field;
  }

  /** The sum of the first `count` smears, over `divisor`. */
  sum(count: number, divisor: number): Float64Array {
    const known = Math.min(Math.floor(count / STRETCH), this.subtotals.length - 1);
    const total = this.subtotals[known].slice();
    for (let added = known * STRETCH; added < count;) {
      this.smear(added++, total);
      if (added % STRETCH === 0) this.subtotals.push(total.slice());
    }
    for (let at = 0; at < total.length; at++) total[at] /= divisor;
    return total;
  }

  private synthesis(cos: Float64Array, sin: Float64Array): Float64Array {
    const { weights, waves } = this;
    const values = new Float64Array(this.x.length);
    const half = (values.length - 1) / 2;
    for (let k = 0; k < weights.length; k++) {
      for (let j = 0, at = k * (half + 1); j <= half; j++, at++) {
        const even = weights[k] * cos[k] * waves.cos[at];
        const odd = weights[k] * sin[k] * waves.sin[at];
        values[half + j] += even + odd;
        if (j > 0) values[half - j] += even - odd;
      }
    }
    return values;
  }
}

export const smearsOf = cachedOn(
  (data: DataSet, grid: Grid, angles: number, band?: Passband) => new Smears(data, grid, angles, band),
);
