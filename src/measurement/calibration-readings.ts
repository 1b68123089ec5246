import { spread } from './calibration-survey.ts';
import { rounded } from './calibration-rules.ts';
import { calibrate } from './calibration.ts';
import { type DataSet, MAX_QUADRATURE, UNKNOWN_PHASE } from './data-set.ts';

const isWithin = (values: Float64Array, limit: number) => {
  const { min, max, mean } = spread(values);
  return Number.isFinite(mean) && -limit < min && max < limit;
};

/** The checks that files get, for readings that a caller says are calibrated. Impossible units are refused. */
export function warningsAbout({ phase, quadrature, eta }: DataSet, phaseAveraged: boolean): string[] {
  // A reading that cannot be used is refused, by its number, when it is binned.
  if (!isWithin(quadrature, MAX_QUADRATURE) || !isWithin(phase, UNKNOWN_PHASE)) return [];
  const recording = {
    name: 'the data set',
    phase: phaseAveraged ? undefined : phase,
    quadrature,
    stated: { eta, vacuumVariance: 0.5, phaseUnit: 'rad' as const },
    dropped: 0,
    notes: [],
  };
  const { warnings } = calibrate(recording, { offset: 0 });
  const { min, max } = spread(phase);
  if (max - min < 90 || min < -360 || max > 360) return warnings;
  return [
    `The phases run from ${rounded(min)} to ${rounded(max)}, as degrees do, but were taken as radians. Multiply degrees by π/180; radians pass unremarked once they are reduced modulo 2π.`,
    ...warnings,
  ];
}
