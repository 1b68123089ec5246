import { spreadOf } from './calibration-fit.ts';
import { rounded } from './calibration-rules.ts';
import { unitsWarning } from './calibration.ts';
import { type DataSet, MAX_QUADRATURE, UNKNOWN_PHASE } from './data-set.ts';
import { spreadIndex } from './pictures.ts';

/** Enough to show a wrong convention, which is a factor of two, at little cost beside an estimate. */
const SAMPLE = 1200;

/** Few phases make the fit quick. Rounding to them only blurs a state, so it causes no refusal. */
const PHASE_STEP = Math.PI / 32;

/** For readings that a caller says are calibrated: refuses impossible units, and warns of phases in degrees. */
export function warningsAbout(data: DataSet, phaseAveraged: boolean): string[] {
  const count = Math.min(data.phase.length, SAMPLE);
  const [phase, quadrature] = [new Float64Array(count), new Float64Array(count)];
  for (let i = 0; i < count; i++) {
    const at = spreadIndex(i, count, data.phase.length);
    phase[i] = PHASE_STEP * Math.round(data.phase[at] / PHASE_STEP);
    quadrature[i] = data.quadrature[at];
    // A reading that cannot be used is refused, by its number, when it is binned.
    if (!(Math.abs(quadrature[i]) <= MAX_QUADRATURE && Math.abs(phase[i]) < UNKNOWN_PHASE)) return [];
  }
  const readings = { phase: phaseAveraged ? undefined : phase, quadrature };
  const recording = { name: 'the data set', ...readings, stated: {}, dropped: 0, notes: [] };
  const narrow = unitsWarning(recording, 'rad', 0.5);
  if (narrow) return [narrow];
  const { min, max } = spreadOf(phase);
  if (max - min < 90 || min < -360 || max > 360) return [];
  return [
    `The phases run from ${rounded(min)} to ${rounded(max)}, as degrees do, but were taken as radians. Multiply degrees by π/180; radians pass unremarked once they are reduced modulo 2π.`,
  ];
}
