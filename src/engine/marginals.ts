import { detectedDensity } from '../estimators/ensemble.ts';
import type { Band } from '../estimators/estimator.ts';
import { type Histogram, histogramNear, readingsPicture } from '../measurement/pictures.ts';
import { linspace } from '../numerics/grid.ts';
import type { Snapshot } from './analysis.ts';

export interface Marginal {
  phase: number;
  y: Float64Array;
  estimate: Band;
  reference?: Float64Array;
}

export type MarginalPicture = Marginal & { histogram: Histogram };

/** The marginal as detected, over its readings: at the wanted phase or, when the phases are few, the nearest of them. */
export function detectedMarginal({ data, frame, marginal }: Snapshot, wanted: number): MarginalPicture {
  const { phase, histogram } = histogramNear(data, wanted);
  const { reach } = readingsPicture(data);
  const y = linspace(-reach, reach, 241);
  const reference = frame.reference && detectedDensity(frame.reference.rho, data.eta, phase, y);
  return { phase, histogram, y, estimate: marginal(phase, y), reference };
}

/** The marginal of W itself, before any loss, across the grid. */
export function idealMarginal({ frame, marginal }: Snapshot, phase: number): Marginal {
  const y = linspace(-frame.grid.extent, frame.grid.extent, 481);
  const reference = frame.reference && detectedDensity(frame.reference.rho, 1, phase, y);
  return { phase, y, estimate: marginal(phase, y, 1), reference };
}
