import type { Fit } from '../measurement/fit.ts';
import { axisOf, type Grid } from '../numerics/grid.ts';
import { rowsOf } from '../numerics/matrix.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import type { Measured } from '../quantum/observable.ts';
import type { Frame } from './frame.ts';
import { pickSettings, type SettingKey, type Settings } from './settings.ts';

/** A Wigner function on a square grid. */
export interface Field {
  /** The values of q, and equally of p. */
  axis: Float64Array;
  /** A row for each p, of a value for each q. */
  wigner: Float64Array[];
}

export interface Result extends Field {
  format: 'wignerscope/1';
  /** Every setting that affects the numbers, with the values that the automatic ones took. */
  settings: Partial<Settings>;
  /** ρ_jk = ⟨j|ρ|k⟩. The kernel estimator has none. */
  rho?: { re: Float64Array[]; im: Float64Array[] };
  /** The standard errors of those parts, from pattern functions. */
  rhoErrors?: { re: Float64Array[]; im: Float64Array[] };
  /** Intervals are 95%. */
  observables: Record<string, Measured>;
  photonNumbers?: Measured[];
  /** For the Bayesian methods: an array for each chain. */
  draws?: Record<string, Float64Array[]>;
  fit?: Omit<Fit, 'residuals'>;
  converged: boolean;
  warnings: string[];
  /** What was done to a file's rows. */
  notes?: string[];
  /** The computation alone, without start-up and file reading. */
  seconds: number;
}

export const fieldOf = (wigner: Float64Array, grid: Grid): Field => ({
  axis: axisOf(grid),
  wigner: rowsOf(wigner, grid.size),
});

export const matrixRows = ({ re, im, size }: DensityMatrix) => ({
  re: rowsOf(re, size),
  im: rowsOf(im, size),
});

/** `keys` are the settings to record. */
export function resultOf(frame: Frame, keys: SettingKey[]): Result {
  const { observables, photonNumbers, draws, converged, warnings, notes, seconds } = frame;
  return {
    format: 'wignerscope/1',
    settings: pickSettings({ ...frame.settings, ...frame.resolved }, keys),
    ...fieldOf(frame.wigner, frame.grid),
    ...(frame.rho && { rho: matrixRows(frame.rho), photonNumbers }),
    ...(frame.rhoErrors && { rhoErrors: matrixRows(frame.rhoErrors) }),
    observables,
    ...(draws && { draws }),
    ...(frame.fit && { fit: { ...frame.fit, residuals: undefined } as Result['fit'] }),
    converged,
    warnings,
    notes,
    seconds,
  };
}
