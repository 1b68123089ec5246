import { type ComplexMatrix, zeroMatrix } from '../../numerics/matrix.ts';
import { kernels, scratch } from '../../numerics/simd/runtime.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';

/** Loss, then noisy gain, then phase jitter, at the strengths of strengths.ts; and the gradient back through them. */
export class Imperfections {
  /** What the last output was divided by. Gain multiplies it by about exp(gain). */
  private trace = 1;
  private readonly levels: number;
  private readonly roots: Float64Array;
  /** Lower triangles, row by row with re and im interleaved: after loss, after gain, and two for slopes. */
  private readonly stages: Float64Array[];
  private readonly damping: Float64Array;
  private readonly output: DensityMatrix;
  private strengths: ArrayLike<number> = [];

  constructor(levels: number) {
    this.levels = levels;
    this.roots = new Float64Array(levels + 1).map((_, n) => Math.sqrt(n));
    this.stages = Array.from({ length: 4 }, () => new Float64Array(levels * (levels + 1)));
    this.damping = new Float64Array(levels);
    this.output = zeroMatrix(levels);
  }

  /** AA† after the imperfections, cut to the levels and normalised. The matrix lasts until the next call. */
  apply(columns: Float64Array[], strengths: ArrayLike<number>): DensityMatrix {
    const { levels, damping, output } = this;
    const [lossy, gained, source] = this.stages;
    this.strengths = strengths;
    source.fill(0);
    for (const column of columns) addProjector(source, column);
    this.shift(source, lossy, strengths[0], false);
    this.shift(lossy, gained, strengths[1], true);
    this.trace = 0;
    for (let j = 0; j < levels; j++) this.trace += gained[j * (j + 3)];
    for (let d = 0; d < levels; d++) damping[d] = Math.exp((-strengths[2] * d * d) / 2) / this.trace;
    const { re, im } = output;
    for (let j = 0, at = 0; j < levels; j++) {
      for (let d = j, lower = j * levels, upper = j; d >= 0; d--, lower++, upper += levels, at += 2) {
        re[lower] = re[upper] = damping[d] * gained[at];
        im[upper] = -(im[lower] = damping[d] * gained[at + 1]);
      }
    }
    return output;
  }

  /** From the `slope` R of log L at the last output, where tr Rρ = `readings`: its gradients in the inputs. */
  pullBack(
    slope: ComplexMatrix,
    readings: number,
    columns: Float64Array[],
    byColumn: Float64Array[],
    byStrength: Float64Array,
  ) {
    const { levels, damping, strengths } = this;
    const [lossy, gained, first, second] = this.stages;
    const { re: slopeRe, im: slopeIm } = slope;
    let byJitter = 0;
    for (let j = 0, at = 0; j < levels; j++) {
      for (let d = j, from = j * levels; d >= 0; d--, from++, at += 2) {
        const re = damping[d] * (d ? slopeRe[from] : slopeRe[from] - readings);
        const im = damping[d] * slopeIm[from];
        first[at] = re;
        first[at + 1] = im;
        byJitter -= d * d * (re * gained[at] + im * gained[at + 1]);
      }
    }
    byStrength[2] = byJitter;
    byStrength[1] = this.decayRate(gained, first);
    this.shift(first, second, strengths[1], false);
    byStrength[0] = this.decayRate(second, lossy);
    this.shift(second, first, strengths[0], true);
    columns.forEach((column, c) => writeDoubledProduct(first, column, byColumn[c]));
  }

  /** Loss of this strength or, if `raise`, its adjoint, which is an amplifier up to a constant factor. */
  private shift(from: Float64Array, to: Float64Array, strength: number, raise: boolean) {
    if (!strength) return to.set(from);
    const { length } = from;
    const heap = scratch(2 * length + this.levels);
    heap.set(from);
    kernels.shiftPhotons(0, 8 * length, 16 * length, this.levels, -Math.expm1(-strength), raise);
    to.set(heap.subarray(length, 2 * length));
  }

  /** tr(O ℒρ) for the generator of loss, ℒρ = aρa† − (a†aρ + ρa†a)/2. */
  private decayRate(operator: Float64Array, rho: Float64Array): number {
    const { levels, roots } = this;
    let sum = 0;
    for (let j = 0, at = 0; j < levels; j++) {
      for (let k = 0; k <= j; k++, at += 2) {
        let term = (-(j + k) / 2) * (operator[at] * rho[at] + operator[at + 1] * rho[at + 1]);
        const up = at + 2 * j + 4;
        if (j + 1 < levels)
          term += roots[j + 1] * roots[k + 1] * (operator[at] * rho[up] + operator[at + 1] * rho[up + 1]);
        sum += j === k ? term : 2 * term;
      }
    }
    return sum;
  }
}

/** triangle += aa† */
function addProjector(triangle: Float64Array, a: Float64Array) {
  for (let j = 0, at = 0; j < a.length; j += 2) {
    const re = a[j];
    const im = a[j + 1];
    for (let k = 0; k <= j; k += 2, at += 2) {
      triangle[at] += re * a[k] + im * a[k + 1];
      triangle[at + 1] += im * a[k] - re * a[k + 1];
    }
  }
}

/** out = 2Ha, for the Hermitian H with this lower triangle. */
function writeDoubledProduct(triangle: Float64Array, a: Float64Array, out: Float64Array) {
  for (let j = 0, at = 0; j < a.length; j += 2, at += 2) {
    const aRe = 2 * a[j];
    const aIm = 2 * a[j + 1];
    let re = 0;
    let im = 0;
    for (let k = 0; k < j; k += 2, at += 2) {
      const hRe = triangle[at];
      const hIm = triangle[at + 1];
      re += hRe * a[k] - hIm * a[k + 1];
      im += hRe * a[k + 1] + hIm * a[k];
      out[k] += hRe * aRe + hIm * aIm;
      out[k + 1] += hRe * aIm - hIm * aRe;
    }
    out[j] = 2 * re + triangle[at] * aRe;
    out[j + 1] = 2 * im + triangle[at] * aIm;
  }
}
