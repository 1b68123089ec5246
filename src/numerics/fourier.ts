import FFT from 'fft.js';

/** fft.js on typed arrays. Complex numbers are interleaved, and `out` is never the input. */
export interface Fourier {
  /** Σ x_j exp(−2πi jk/size) */
  transform(out: Float64Array, complex: Float64Array): void;
  /** The same for real x. Only k ≤ size/2 is filled in. */
  realTransform(out: Float64Array, real: Float64Array): void;
}

const plans = new Map<number, Fourier>();

/** `size` is a power of two. */
export function fourier(size: number): Fourier {
  const plan = plans.get(size) ?? new FFT(size);
  plans.set(size, plan);
  return plan;
}

export const powerOfTwoFrom = (least: number) => 2 ** Math.ceil(Math.log2(least));

/** Tables of cos(jkθ) and sin(jkθ), with a row for each j from `first` and a column for each k from 0. */
export function waveTables(theta: number, first: number, rows: number, columns: number) {
  const cos = new Float64Array(rows * columns);
  const sin = new Float64Array(rows * columns);
  for (let j = 0; j < rows; j++) {
    const stepCos = Math.cos((first + j) * theta);
    const stepSin = Math.sin((first + j) * theta);
    cos[j * columns] = 1;
    for (let at = j * columns + 1; at < (j + 1) * columns; at++) {
      cos[at] = cos[at - 1] * stepCos - sin[at - 1] * stepSin;
      sin[at] = sin[at - 1] * stepCos + cos[at - 1] * stepSin;
    }
  }
  return { cos, sin };
}

/** u ↦ Σ c_k cos(k × step × u), tabulated once and then read to about 1% of its fastest wave. */
export class CosineSeries {
  private readonly table: Float64Array;
  private readonly scale: number;

  constructor(coefficients: Float64Array, step: number) {
    const size = powerOfTwoFrom(20 * coefficients.length);
    const padded = new Float64Array(size);
    padded.set(coefficients);
    this.table = new Float64Array(2 * size);
    this.scale = (size * step) / (2 * Math.PI);
    fourier(size).realTransform(this.table, padded);
  }

  at(u: number): number {
    const { table } = this;
    const position = Math.min(Math.abs(u) * this.scale, table.length / 4 - 1);
    const below = position | 0;
    return table[2 * below] + (position - below) * (table[2 * below + 2] - table[2 * below]);
  }
}
