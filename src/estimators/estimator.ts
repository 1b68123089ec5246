import type { DataSet } from '../measurement/data-set.ts';
import type { Grid } from '../numerics/grid.ts';
import type { ParameterTable, ValuesOf } from '../parameters/parameter.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import type { Measured, Observable } from '../quantum/observable.ts';
import type { Diagnostics } from './diagnostics.ts';
import type { Pool } from './tasks.ts';

export interface Problem {
  /** The same object for as long as the readings and their efficiency stay the same, so it can key a cache. */
  data: DataSet;
  grid: Grid;
  pool: Pool;
  /** Someone is watching: yield previews, and work out what only the page's panels show. */
  live: boolean;
  /** This method's last answer to nearby settings. It may start a preview, never the answer. */
  previous?: DensityMatrix;
  /** The true W on a grid. Only the `oracle` bandwidth and the plot of error against 1/h may call it. */
  oracle?: (grid: Grid) => Float64Array;
}

/** A curve with its 95% band, where it has one. */
export interface Band {
  value: Float64Array;
  low?: Float64Array;
  high?: Float64Array;
}

/** What a method has found so far, as plain data that can cross to another thread. */
export interface Findings {
  /** A `preview` is not yet the answer; an `answer` may still lack its error bars; `complete` lacks nothing. */
  stage: 'preview' | 'answer' | 'complete';
  /** What is being worked on, for work that can take over 300 ms. */
  progress?: { label: string; fraction?: number };
  wigner: Float64Array;
  /** The standard deviation of W at each point of the grid. */
  uncertainty?: Float64Array;
  rho?: DensityMatrix;
  /** The standard errors of its real and imaginary parts. */
  rhoErrors?: DensityMatrix;
  /** False for a linear estimate, which need not be a state. */
  physical: boolean;
  converged: boolean;
  /** The values that automatic settings took. */
  resolved: Record<string, number | string | boolean>;
  /** One array a chain, for each observable that is traced. */
  draws?: Record<string, Float64Array[]>;
  /** What a reader must know to use the numbers, a sentence or two each. */
  warnings: string[];
  diagnostics: Diagnostics;
}

export interface Estimate extends Findings {
  /** Undefined when the method cannot give that observable. */
  measure: (observable: Observable) => Measured | undefined;
  /** The density of the readings at one phase, at the points y, for the data's efficiency unless given another. */
  marginal: (phase: number, y: Float64Array, eta?: number) => Band;
}

/**
 * Yields better and better estimates, the last one `complete`. It yields nothing (undefined) every few
 * milliseconds of long work, so that its caller can turn to something newer. Dropping it cancels it.
 */
export type Solver<Options> = (
  problem: Problem,
  options: Options,
) => Steps | AsyncGenerator<Estimate | undefined, void>;

export type Steps = Generator<Estimate | undefined, void, void>;

export interface Estimator<Table extends ParameterTable = ParameterTable> {
  label: string;
  explanation: string;
  /** Takes seconds, so the page offers to pause, step and stop it. */
  slow: boolean;
  parameters: Table;
  load: () => Promise<Solver<ValuesOf<Table>>>;
}

export const defineEstimator = <Table extends ParameterTable>(estimator: Estimator<Table>) => estimator;
