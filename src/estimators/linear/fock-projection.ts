import { harmonicShare } from '../../measurement/phase-weights.ts';
import type { Spectrum } from '../../measurement/spectrum.ts';
import { waveTables } from '../../numerics/fourier.ts';
import { multiply, rowsOf, timesMatrix } from '../../numerics/matrix.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { SCATTER_ROWS, scatterOf, standardError } from './scatter.ts';

/**
 * Visits |⟨k + d| exp(itX) |k⟩| with its sign, a Laguerre function of t, for each element on the first `diagonals`
 * of a matrix, times (−1)^⌊d/2⌋. The array of values is reused between visits.
 */
export function forEachLaguerre(
  levels: number,
  diagonals: number,
  t: Float64Array,
  visit: (d: number, k: number, values: Float64Array) => void,
) {
  const lowest = t.map((value) => Math.exp((-value * value) / 4));
  let [current, below] = [new Float64Array(t.length), new Float64Array(t.length)];
  for (let d = 0; d < diagonals; d++) {
    current.set(lowest);
    for (let k = 0; k + d < levels; k++) {
      visit(d, k, current);
      nextLaguerre(below, current, t, k, d);
      [current, below] = [below, current];
    }
    const rise = (d & 1 ? -1 : 1) / Math.sqrt(2 * (d + 1));
    for (let i = 0; i < t.length; i++) lowest[i] *= t[i] * rise;
  }
}

/** Overwrites the functions for k − 1 with those for k + 1. */
function nextLaguerre(below: Float64Array, current: Float64Array, t: Float64Array, k: number, d: number) {
  const fall = Math.sqrt(k * (k + d));
  const scale = 1 / Math.sqrt((k + 1) * (k + 1 + d));
  for (let i = 0; i < t.length; i++)
    below[i] = ((2 * k + 1 + d - 0.5 * t[i] * t[i]) * current[i] - fall * below[i]) * scale;
}

/**
 * The filtered spectrum seen in the Fock basis: ρ_{k+d,k} = 2π Σ w(t) Laguerre(t) h_d(t)*. With no
 * cut-off, these are the pattern-function estimates.
 */
export class FockProjection {
  readonly spectrum: Spectrum;
  /** t on each ring. */
  readonly frequencies: Float64Array;
  private readonly weights: Float64Array;
  /** For even and for odd diagonals, what makes pattern functions: a row for each ring, a column for each Z ≥ 0. */
  private readonly waves: Float64Array[];

  constructor(spectrum: Spectrum, kernelWeights: Float64Array) {
    const { centre, step } = spectrum.sinogram;
    const { cos, sin } = waveTables(spectrum.step * step, 0, kernelWeights.length, centre + 1);
    this.spectrum = spectrum;
    this.weights = kernelWeights.map((weight) => 2 * Math.PI * weight);
    this.frequencies = kernelWeights.map((_, ring) => ring * spectrum.step);
    this.waves = [cos, sin];
  }

  /** Each diagonal's rows over the rings become the pattern functions that they stand for, at each Z ≥ 0. */
  patterns(diagonals: Float64Array[], weights = this.weights): Float64Array[] {
    const rings = weights.length;
    const patterns: Float64Array[] = [];
    for (const [parity, waves] of this.waves.entries()) {
      const times = timesMatrix(waves, rings, waves.length / rings);
      for (let d = parity; d < diagonals.length; d += 2) {
        const rows = diagonals[d].slice();
        for (let at = 0; at < rows.length;)
          for (let ring = 0; ring < rings; ring++) rows[at++] *= weights[ring];
        patterns[d] = times(rows, rows.length / rings);
      }
    }
    return patterns;
  }

  /** For even and for odd rows: Σ w f(Z) exp(−imφ) of their pattern functions, laid out like the spectrum's profiles. */
  means(byParity: Float64Array[]): Float64Array[] {
    const { spectrum, weights } = this;
    const heights = spectrum.sinogram.centre + 1;
    const sharpened = weights.map((weight, ring) => weight * spectrum.sharpening(ring));
    return this.patterns(byParity, sharpened).map((rows, parity) =>
      multiply(rows, spectrum.profiles[parity], [rows.length / heights, heights, spectrum.harmonics]),
    );
  }

  /** The standard error of a sum to which a reading adds row 2d of `profiles` times cos dφ, and row 2d + 1 times sin dφ. */
  errorOf(profiles: Float64Array): number {
    const { sinogram } = this.spectrum;
    const scatter = scatterOf(sinogram);
    const count = profiles.length / scatter.heights.length;
    if (count === 2) return standardError(scatter, profiles.subarray(0, scatter.heights.length));
    const waves = new Float64Array(SCATTER_ROWS * count);
    for (let row = 0, at = 0; row < SCATTER_ROWS; row++) {
      const turnCos = Math.cos(scatter.phases[row]);
      const turnSin = Math.sin(scatter.phases[row]);
      for (let d = 0, cos = 1, sin = 0; d < count / 2; d++) {
        const share = harmonicShare(sinogram.phaseWeights, d);
        waves[at++] = share * cos;
        waves[at++] = share * sin;
        const next = cos * turnCos - sin * turnSin;
        sin = sin * turnCos + cos * turnSin;
        cos = next;
      }
    }
    const response = multiply(waves, profiles, [SCATTER_ROWS, count, scatter.heights.length]);
    return standardError(scatter, response);
  }

  /** tr(ρO) for a Hermitian O, with its standard error. */
  expectation(operator: DensityMatrix): { value: number; error: number } {
    const { size, re, im } = operator;
    const rings = this.frequencies.length;
    const diagonals = diagonalsOf(operator);
    const sums = new Float64Array(2 * diagonals * rings);
    forEachLaguerre(size, diagonals, this.frequencies, (d, k, values) => {
      const real = (d ? 2 : 1) * re[(k + d) * size + k];
      const imaginary = 2 * im[(k + d) * size + k];
      for (let ring = 0; ring < rings; ring++) {
        sums[2 * d * rings + ring] += real * values[ring];
        sums[(2 * d + 1) * rings + ring] += imaginary * values[ring];
      }
    });

    let value = 0;
    for (let k = 0; k < rings; k++) {
      const ring = this.spectrum.ring(k);
      for (let row = 0; row < Math.min(2 * diagonals, ring.length); row += 2)
        value +=
          this.weights[k] * (ring[row] * sums[row * rings + k] - ring[row + 1] * sums[(row + 1) * rings + k]);
    }
    return { value, error: this.errorOf(this.overAllHeights(this.patterns(rowsOf(sums, 2 * rings)))) };
  }

  /** Each diagonal's rows over Z ≥ 0, as one matrix over every Z. Those of odd diagonals are odd. */
  overAllHeights(diagonals: Float64Array[]): Float64Array {
    const { centre } = this.spectrum.sinogram;
    const rows = (diagonals.length * diagonals[0].length) / (centre + 1);
    const profiles = new Float64Array(rows * (2 * centre + 1));
    for (let d = 0, middle = centre; d < diagonals.length; d++) {
      const halves = diagonals[d];
      for (let at = 0; at < halves.length; middle += 2 * centre + 1) {
        for (let j = 0; j <= centre; j++, at++) {
          profiles[middle - j] = d & 1 ? -halves[at] : halves[at];
          profiles[middle + j] = halves[at];
        }
      }
    }
    return profiles;
  }
}

/** How many diagonals, from the main one out, hold all of a matrix. */
export function diagonalsOf({ size, re, im }: DensityMatrix): number {
  for (let d = size - 1; d > 0; d--) {
    for (let at = d * size; at < size * size; at += size + 1)
      if (Math.abs(re[at]) + Math.abs(im[at]) > 1e-9) return d + 1;
  }
  return 1;
}
