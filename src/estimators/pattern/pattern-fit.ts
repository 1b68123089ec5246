import type { DataSet } from '../../measurement/data-set.ts';
import { identity, multiply } from '../../numerics/matrix.ts';
import { Z_95 } from '../../numerics/special.ts';
import { waveTables } from '../../numerics/fourier.ts';
import type { Grid } from '../../numerics/grid.ts';
import { traceOfProduct } from '../../quantum/comparison.ts';
import { type DensityMatrix, photonProbabilities } from '../../quantum/density-matrix.ts';
import type { Interval, Measured, Observable } from '../../quantum/observable.ts';
import { wignerOn } from '../../quantum/wigner.ts';
import { diagonalsOf, forEachLaguerre } from '../linear/fock-projection.ts';
import { measureMinimum } from '../linear/minimum.ts';
import { Moments } from '../linear/moments.ts';
import { SCATTER_ROWS, withInterval } from '../linear/scatter.ts';
import { errorMap, OFFSETS, type PointResponse } from '../linear/variance-map.ts';
import type { Elements } from './elements.ts';

/** The unbiased matrix, and what can be read from it. */
export class PatternFit {
  readonly wigner: Float64Array;
  /** How much of the state may lie above the levels kept, if the trace or the moments show that some does. */
  readonly leftOut: number;
  private readonly elements: Elements;
  private readonly grid: Grid;
  private readonly moments: Moments;
  private readonly phasesDealt: boolean;

  constructor(elements: Elements, grid: Grid, { eta, phasesDealt = false }: DataSet) {
    this.phasesDealt = phasesDealt;
    this.elements = elements;
    this.grid = grid;
    this.wigner = wignerOn(elements.rho, grid);
    this.moments = new Moments(elements.projection.spectrum, eta);
    const missing = 1 - photonProbabilities(elements.rho).reduce((sum, weight) => sum + weight);
    const byTrace = missing > 0.02 + 2 * this.errorOf(identity(elements.rho.size)) ? Math.min(missing, 1) : 0;
    this.leftOut = Math.max(byTrace, this.moments.weightAbove(elements.rho.size));
  }

  private get sinogram() {
    return this.elements.projection.spectrum.sinogram;
  }

  /** W at radius r is the displaced parity, whose elements are (−1)ᵏ/π times the Laguerre functions at t = 2r. */
  private readonly responseAt: PointResponse = (radius) => {
    const { size } = this.elements.rho;
    const parity = new Float64Array(size * size);
    forEachLaguerre(size, size, Float64Array.of(2 * radius), (d, k, laguerre) => {
      parity[(k + d) * size + k] = (((k + (d >> 1)) & 1 ? -1 : 1) * laguerre[0]) / Math.PI;
    });
    const { cos } = waveTables(Math.PI / SCATTER_ROWS, 0, OFFSETS, size);
    return multiply(cos, this.profilesOf([parity], size), [OFFSETS, size, 2 * this.sinogram.centre + 1]);
  };

  /** For each diagonal and each of a Hermitian matrix's parts, its elements times their pattern functions, over Z. */
  private profilesOf(parts: Float64Array[], diagonals: number): Float64Array {
    const { rho, patterns, projection } = this.elements;
    const halves = patterns.slice(0, diagonals).map((functions, d) => {
      const length = rho.size - d;
      const weights = new Float64Array(parts.length * length);
      for (let i = 0; i < weights.length; i++)
        weights[i] = (d ? 2 : 1) * parts[(i / length) | 0][d * rho.size + (i % length) * (rho.size + 1)];
      return multiply(weights, functions, [parts.length, length, this.sinogram.centre + 1]);
    });
    return projection.overAllHeights(halves);
  }

  /** The standard error of tr(ρO). */
  private errorOf(operator: DensityMatrix): number {
    return this.elements.projection.errorOf(
      this.profilesOf([operator.re, operator.im], diagonalsOf(operator)),
    );
  }

  uncertainty() {
    return errorMap(this.sinogram, this.responseAt, this.grid, this.wigner);
  }

  measure(observable: Observable): Measured | undefined {
    const { rho, errors } = this.elements;
    const { name, level, range } = observable;
    if (Moments.give(name)) return this.moments.measure(name);
    if (level !== undefined)
      return withInterval(rho.re[level * (rho.size + 1)], errors.re[level * (rho.size + 1)]);
    const { value, interval } = this.onLevelsKept(observable);
    // Cutting off a weight m moves a state by a trace distance of at most about √m.
    const slack = this.leftOut && Math.sqrt(this.leftOut) * Math.min(range[1] - range[0], 1);
    const [low, high] = interval!;
    return {
      value,
      interval: [
        Math.min(Math.max(low - slack, range[0]), low),
        Math.max(Math.min(high + slack, range[1]), high),
      ],
    };
  }

  private onLevelsKept(observable: Observable): Measured {
    const { rho, errors } = this.elements;
    const { name, operator } = observable;
    if (operator) {
      const matrix = operator(rho.size);
      return withInterval(traceOfProduct(rho, matrix), this.errorOf(matrix));
    }
    if (name === 'wignerMinimum') {
      return measureMinimum(this.sinogram, this.responseAt, this.grid, this.wigner, rho.size ** 2);
    }
    const variance = traceOfProduct(errors, errors);
    if (name === 'purity') {
      // Noise adds its variance to the purity. With dealt phases only the diagonal has any.
      const diagonal = errors.re.reduce(
        (sum, error, at) => (at % (rho.size + 1) ? sum : sum + error ** 2),
        0,
      );
      return withInterval(
        traceOfProduct(rho, rho) - (this.phasesDealt ? diagonal : variance),
        2 * this.errorOf(rho),
      );
    }
    // The rest are not smooth in ρ. Each moves by at most a known multiple of the matrix's Frobenius error.
    const reach = Z_95 * Math.sqrt(variance * (rho.size + 1));
    const value = observable.of(rho);
    const [low, high] = observable.range;
    const interval: Interval =
      name === 'fidelity' ? fidelityWithin(value, reach / 2) : [value - reach, value + reach];
    return { value, interval: [Math.max(interval[0], low), Math.max(Math.min(interval[1], high), value)] };
  }
}

/** The Bures angle is a metric, and is at most arccos(1 − D) between states at trace distance D. */
function fidelityWithin(fidelity: number, distance: number): Interval {
  const angle = Math.acos(Math.sqrt(Math.min(fidelity, 1)));
  const spread = Math.acos(Math.max(1 - distance, 0));
  return [Math.cos(Math.min(angle + spread, Math.PI / 2)) ** 2, Math.cos(Math.max(angle - spread, 0)) ** 2];
}
