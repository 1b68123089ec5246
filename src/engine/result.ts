import type { Mixing } from '../estimators/bayes/diagnostics.ts';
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

/** Where the readings came from, and the recordings that gave their units and their temporal mode. */
export interface FileNames {
  readings: string[];
  vacuum?: string[];
  mode?: string[];
}

export interface Result extends Field {
  format: 'wignerscope/1';
  /** Every setting that affects the numbers, with the values that the automatic ones took. */
  settings: Partial<Settings>;
  files?: FileNames;
  readingCount?: number;
  /** The standard deviation of W, laid out like it. */
  uncertainty?: Float64Array[];
  /** False for a linear estimate, which need not be a state. */
  physical?: boolean;
  /** ρ_jk = ⟨j|ρ|k⟩. The kernel estimator has none. */
  rho?: { re: Float64Array[]; im: Float64Array[] };
  /** The standard errors of those parts, from pattern functions. */
  rhoErrors?: { re: Float64Array[]; im: Float64Array[] };
  /** Intervals are 95%. */
  observables: Record<string, Measured>;
  photonNumbers?: Measured[];
  /** For the Bayesian methods: an array for each chain. */
  draws?: Record<string, Float64Array[]>;
  /** How well the chains agree, keyed like `draws`. */
  mixing?: Record<string, Mixing>;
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

const UNFINISHED = 'This result was saved before the analysis had finished.';

/** `keys` are the settings to record. */
export function resultOf(frame: Frame, keys: SettingKey[], files?: FileNames): Result {
  const { observables, photonNumbers, draws, diagnostics, converged, notes, seconds } = frame;
  const unfinished = frame.shortcut ? `${UNFINISHED} It is a preview ${frame.shortcut}.` : UNFINISHED;
  const warnings = frame.stage === 'complete' ? frame.warnings : [...frame.warnings, unfinished];
  return {
    format: 'wignerscope/1',
    settings: pickSettings({ ...frame.settings, ...frame.resolved }, keys),
    ...(files && { files }),
    readingCount: frame.readingCount,
    ...fieldOf(frame.wigner, frame.grid),
    ...(frame.uncertainty && { uncertainty: rowsOf(frame.uncertainty, frame.grid.size) }),
    physical: frame.physical,
    ...(frame.rho && { rho: matrixRows(frame.rho), photonNumbers }),
    ...(frame.rhoErrors && { rhoErrors: matrixRows(frame.rhoErrors) }),
    observables,
    ...(draws && { draws }),
    ...(diagnostics.kind === 'bayes' && { mixing: diagnostics.mixing }),
    ...(frame.fit && { fit: { ...frame.fit, residuals: undefined } as Result['fit'] }),
    converged,
    warnings,
    notes,
    seconds,
  };
}
