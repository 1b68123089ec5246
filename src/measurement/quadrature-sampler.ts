import { largestMagnitude, linspace } from '../numerics/grid.ts';
import { multiply } from '../numerics/matrix.ts';
import { kernels, scratch } from '../numerics/simd/runtime.ts';
import { sinc } from '../numerics/special.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { densityHarmonics } from '../quantum/marginal.ts';

const KNOTS = 1024;
const HALF = KNOTS / 2;
const GUIDES = 1024;
const STRETCH = 1024;

/**
 * Draws ideal quadratures at the phases kπ/steps by inverting their distributions, so that the same random
 * numbers give nearby readings for nearby states. The density is linear between knots. Its values at the knots
 * are sharpened to cancel the blur of that interpolation and, if `blended`, of blending neighbouring phases.
 */
export class QuadratureSampler {
  readonly steps: number;
  private readonly reach: number;
  private readonly spacing: number;
  /** For each phase, the probability below each knot, and then 1. */
  private readonly cumulative: Float32Array;
  /** For each phase and each g, the knot at which the probability passes g / GUIDES. */
  private readonly guides: Uint16Array;

  constructor(rho: DensityMatrix, steps: number, blended: boolean) {
    const rows = blended ? steps + 1 : steps;
    this.steps = steps;
    this.reach = Math.sqrt(2 * rho.size + 1) + 3.5;
    this.spacing = (2 * this.reach) / (KNOTS - 1);
    this.cumulative = new Float32Array(rows * (KNOTS + 1));
    this.guides = new Uint16Array(rows * GUIDES);

    const x = linspace(-this.reach, this.reach, KNOTS).subarray(HALF);
    const harmonics = densityHarmonics(rho, x);
    const [even, odd] = [0, 1].map((parity) => summed(harmonics, parity, rows, steps, blended));
    const density = new Float64Array(KNOTS);
    const below = new Float64Array(KNOTS + 1);
    for (let row = 0; row < rows; row++) {
      mirror(even, odd, row * HALF, density);
      this.tabulate(row, density, below);
    }
  }

  private tabulate(row: number, density: Float64Array, below: Float64Array) {
    let total = 0;
    for (let i = 1; i < KNOTS - 1; i++) {
      const sharpened = 14 * density[i] - density[i - 1] - density[i + 1];
      if (sharpened > 0) total += sharpened;
      below[i + 1] = total;
    }
    below[KNOTS] = total;
    const { cumulative, guides } = this;
    for (let i = 0, guide = 0, scale = 1 / total; i < KNOTS; i++) {
      const above = Math.fround(below[i + 1] * scale);
      cumulative[row * (KNOTS + 1) + i + 1] = above;
      while (guide < above * GUIDES) guides[row * GUIDES + guide++] = i;
    }
  }

  /** Fills `readings`. For each stretch of them, `choose` sets every one's phase index and uniform number. */
  draw(readings: Float64Array, choose: (rows: Int32Array, uniforms: Float64Array, from: number) => void) {
    // In bytes: the uniform numbers, the rows, the probabilities and the guides.
    const [rowsAt, tablesAt] = [8 * STRETCH, 12 * STRETCH];
    const guidesAt = tablesAt + this.cumulative.byteLength;
    const { buffer } = scratch(Math.ceil((guidesAt + this.guides.byteLength) / 8));
    new Float32Array(buffer, tablesAt).set(this.cumulative);
    new Uint16Array(buffer, guidesAt).set(this.guides);
    for (let from = 0; from < readings.length; from += STRETCH) {
      const count = Math.min(STRETCH, readings.length - from);
      const uniforms = new Float64Array(buffer, 0, count);
      choose(new Int32Array(buffer, rowsAt, count), uniforms, from);
      kernels.invert(0, rowsAt, count, tablesAt, guidesAt, -this.reach, this.spacing);
      readings.set(uniforms, from);
    }
  }
}

/** The even or the odd harmonics' part in the density above x = 0, a row for each phase. Most states lack many of them. */
function summed(harmonics: Float64Array, parity: number, rows: number, steps: number, blended: boolean) {
  const termOf = (index: number) => harmonics.subarray(index * HALF, (index + 1) * HALF);
  const present = [...Array(harmonics.length / HALF).keys()].filter(
    (index) => (index >> 1) % 2 === parity && largestMagnitude(termOf(index)) > 0,
  );
  if (!present.length) return new Float64Array(rows * HALF);
  const waves = new Float64Array(rows * present.length);
  const terms = new Float64Array(present.length * HALF);
  present.forEach((index, column) => {
    const d = index >> 1;
    const wave = index % 2 ? Math.sin : Math.cos;
    const gain = blended ? sinc((d * Math.PI) / (2 * steps)) ** -2 : 1;
    for (let row = 0; row < rows; row++)
      waves[row * present.length + column] = gain * wave((d * row * Math.PI) / steps);
    terms.set(termOf(index), column * HALF);
  });
  return multiply(waves, terms, [rows, present.length, HALF]);
}

/** Odd harmonics change sign with x. */
function mirror(even: Float64Array, odd: Float64Array, from: number, density: Float64Array) {
  for (let i = 0; i < HALF; i++) {
    density[HALF + i] = even[from + i] + odd[from + i];
    density[HALF - 1 - i] = even[from + i] - odd[from + i];
  }
}
