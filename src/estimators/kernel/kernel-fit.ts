import type { DataSet } from '../../measurement/data-set.ts';
import type { Spectrum } from '../../measurement/spectrum.ts';
import { CosineSeries } from '../../numerics/fourier.ts';
import type { Grid } from '../../numerics/grid.ts';
import type { Measured, Observable } from '../../quantum/observable.ts';
import { gammaOf, kernelWeights, type Passband, ringWeights, supportOf } from '../linear/filter.ts';
import { FockProjection } from '../linear/fock-projection.ts';
import { measureMinimum } from '../linear/minimum.ts';
import { Moments } from '../linear/moments.ts';
import { SCATTER_ROWS, scatterOf, standardError, withInterval } from '../linear/scatter.ts';
import { errorMap, OFFSETS, type PointResponse } from '../linear/variance-map.ts';
import { backProjection, spectrumFor } from './back-projection.ts';
import { PowerSpectrum } from './power.ts';

/** The kernel estimate at one bandwidth, and what can be read from it. */
export class KernelFit {
  readonly wigner: Float64Array;
  readonly spectrum: Spectrum;
  private readonly data: DataSet;
  private readonly grid: Grid;
  private readonly band: Passband;
  private readonly weights: Float64Array;
  private readonly kernel: CosineSeries;

  constructor(data: DataSet, grid: Grid, band: Passband) {
    this.data = data;
    this.grid = grid;
    this.band = band;
    this.wigner = backProjection(data, grid, band);
    this.spectrum = spectrumFor(data, grid, supportOf(band));
    this.weights = kernelWeights(this.spectrum.step, band, gammaOf(data.eta));
    this.kernel = new CosineSeries(this.weights, this.spectrum.step);
  }

  private readonly responseAt: PointResponse = (radius) => this.response(radius);

  private response(radius: number) {
    const { heights } = scatterOf(this.spectrum.sinogram);
    const response = new Float64Array(OFFSETS * heights.length);
    for (let i = 0; i < OFFSETS; i++) {
      const along = radius * Math.cos((i * Math.PI) / SCATTER_ROWS);
      for (let j = 0; j < heights.length; j++)
        response[i * heights.length + j] = this.kernel.at(along - heights[j]);
    }
    return response;
  }

  uncertainty() {
    return errorMap(this.spectrum.sinogram, this.responseAt, this.grid, this.wigner);
  }

  /** Intervals hold the noise, not the smoothing. Purity and negative volume would be mostly noise. */
  measure(observable: Observable): Measured | undefined {
    const { spectrum, grid } = this;
    switch (observable.name) {
      case 'wignerOrigin':
        return this.atOrigin(1);
      case 'parity':
        return this.atOrigin(Math.PI);
      case 'wignerMinimum': {
        const resolvedPoints = ((2 * grid.extent * supportOf(this.band)) / Math.PI) ** 2;
        return measureMinimum(spectrum.sinogram, this.responseAt, grid, this.wigner, resolvedPoints);
      }
      case 'fidelity': {
        if (!observable.operator) return undefined;
        const levels = Math.ceil((spectrum.sinogram.centre * spectrum.sinogram.step) ** 2);
        const { value, error } = new FockProjection(spectrum, this.weights).expectation(
          observable.operator(levels),
        );
        return withInterval(value, error);
      }
      default:
        return new Moments(spectrum, this.data.eta).measure(observable.name);
    }
  }

  private atOrigin(scale: number): Measured {
    const value = this.weights.reduce((sum, weight, k) => sum + weight * this.spectrum.ring(k)[0], 0);
    const scatter = scatterOf(this.spectrum.sinogram);
    return withInterval(
      scale * value,
      scale *
        standardError(
          scatter,
          scatter.heights.map((z) => this.kernel.at(z)),
        ),
    );
  }

  /** The estimate's shadow at a phase, over the part of the plane that the state fills, with the loss of η put back. */
  marginal(phase: number, y: Float64Array, eta = this.data.eta): Float64Array {
    const { spectrum, data } = this;
    const power = new PowerSpectrum(spectrum, data);
    const root = Math.sqrt(eta);
    const gain = (t: number) => Math.exp((gammaOf(data.eta) - gammaOf(eta)) * t * t) / (Math.PI * root);
    const density = new Float64Array(y.length);
    for (const [k, weight] of ringWeights(spectrum.step, this.band, gain).entries()) {
      const [t, ring] = [k * spectrum.step, spectrum.ring(k)];
      const highest = Math.min(power.highestHarmonic(t) + 3, spectrum.harmonics - 1);
      const parts = [ring[0], 0];
      for (let m = 1; m <= highest; m++) {
        parts[m & 1] += 2 * (ring[2 * m] * Math.cos(m * phase) - ring[2 * m + 1] * Math.sin(m * phase));
      }
      for (let i = 0; i < y.length; i++) {
        density[i] +=
          weight * (parts[0] * Math.cos((t * y[i]) / root) + parts[1] * Math.sin((t * y[i]) / root));
      }
    }
    return density;
  }

  /** Whether the readings clearly hold detail just where the filter cuts them off. */
  get cutsOffSignal(): boolean {
    const source = new PowerSpectrum(this.spectrum, this.data);
    const t = 0.85 * this.band.cutOff;
    const { power, noise } = source.onRing(Math.round(t / this.spectrum.step));
    return power > 3 * noise && Math.sqrt(power - noise) * Math.exp(gammaOf(this.data.eta) * t * t) > 0.2;
  }
}
