import type { Findings } from '../estimators/estimator.ts';
import type { Fit } from '../measurement/fit.ts';
import type { Grid } from '../numerics/grid.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import type { Measured } from '../quantum/observable.ts';
import type { Settings } from './settings.ts';

/** The state that an estimate is compared with: the truth for simulated readings, or else the target. */
export interface Reference {
  kind: 'truth' | 'target';
  rho: DensityMatrix;
  wigner: Float64Array;
  observables: Record<string, number>;
}

/** Everything that one snapshot of a reconstruction shows. */
export interface Frame extends Findings {
  /** The settings that were asked for. What the automatic ones became is in `resolved`. */
  settings: Settings;
  /** For a preview on smaller settings than were asked for: what they are, as in “from 500,000 readings”. */
  shortcut?: string;
  grid: Grid;
  readingCount: number;
  /** Changes exactly when the readings do. */
  readingsKey: string;
  reference?: Reference;
  /** Norms of the estimate less the reference, on the grid. */
  error?: { sup: number; l2: number };
  /** Keyed by each observable's name. */
  observables: Record<string, Measured>;
  /** They are left out of this frame, and come with the next. */
  unmeasured?: boolean;
  photonNumbers?: Measured[];
  fit?: Fit;
  /** What was done to a file's rows: how many were dropped, the offset removed, and so on. */
  notes: string[];
  seconds: number;
}
