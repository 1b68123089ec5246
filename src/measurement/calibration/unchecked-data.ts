/** Checks on a data set that a caller says is calibrated. */
import { dot } from '../../numerics/lbfgs.ts';
import { InputError } from '../../parameters/input-error.ts';
import { type DataSet, MAX_QUADRATURE, UNKNOWN_PHASE } from '../data-set.ts';
import type { Fault } from '../recording.ts';
import { sampleOf } from './sample.ts';
import { spreadOf } from './spread.ts';
import { faultsOf, fitOf } from './survey.ts';
import { narrowness } from './units.ts';
import { rounded } from './wording.ts';

/** Enough to show a wrong convention, which is a factor of two, at little cost beside an estimate. */
const SAMPLE = 1200;

/** One such sample in ten thousand is narrow by chance, so the last word is with this many. */
const LARGE_SAMPLE = 50_000;

/** Few phases make the fit quick. Rounding to them only blurs a state, so it causes no refusal. */
const PHASE_STEP = Math.PI / 32;

/** For readings that a caller says are calibrated: refuses impossible units, and phases in degrees. */
export function warningsAbout(data: DataSet, phaseAveraged: boolean, most = SAMPLE): string[] {
  const { phase, quadrature } = sampleOf(data.phase, data.quadrature, most);
  for (let i = 0; i < phase.length; i++) {
    phase[i] = PHASE_STEP * Math.round(phase[i] / PHASE_STEP);
    // A reading that cannot be used is refused, by its number, when it is binned.
    if (!(Math.abs(quadrature[i]) <= MAX_QUADRATURE && Math.abs(phase[i]) < UNKNOWN_PHASE)) return [];
  }
  const readings = { phase: phaseAveraged ? undefined : phase, quadrature };
  const recording = { name: 'the data set', ...readings, stated: {}, dropped: 0, notes: [] };
  const judged = (faults: Fault[]) => narrowness(recording, fitOf(recording, 'rad'), faults, 0.5);
  const narrow = judged([]) && judged(faultsOf(recording, 'rad'));
  if (narrow && most === SAMPLE) return warningsAbout(data, phaseAveraged, LARGE_SAMPLE);
  if (narrow?.impossible || narrow?.grave) throw new InputError(narrow.text, 'vacuumVariance');
  return narrow ? [narrow.text] : degreesWarnings(phase, quadrature);
}

/** A dependence on the phase that chance does not give. */
const EVIDENT = 60;

/** Many turns in radians span what degrees do. The readings tell them apart, unless the state is round. */
function degreesWarnings(phase: Float64Array, quadrature: Float64Array): string[] {
  const { min, max } = spreadOf(phase);
  if (max - min < 90 || min < -360 || max > 360) return [];
  const [asRadians, asDegrees] = [1, Math.PI / 180].map((unit) =>
    dependenceOf(
      quadrature,
      phase.map((value) => unit * value),
    ),
  );
  if (asRadians > Math.max(EVIDENT, 2 * asDegrees)) return [];
  const span = `The phases run from ${rounded(min)} to ${rounded(max)}, as degrees do`;
  if (asDegrees > Math.max(EVIDENT, 2 * asRadians))
    throw new InputError(`${span}, and the readings follow them as degrees. Multiply them by π/180.`);
  return [
    `${span}, but were taken as radians. Multiply degrees by π/180; radians pass unremarked once they are reduced modulo 2π.`,
  ];
}

/** n times the squared correlations of y with cos φ and sin φ, and of y² with cos 2φ and sin 2φ. About 4 by chance. */
function dependenceOf(quadrature: Float64Array, phase: Float64Array): number {
  let sum = 0;
  for (const order of [1, 2]) {
    const powers = quadrature.map((y) => y ** order);
    for (const wave of [Math.cos, Math.sin]) {
      const waves = phase.map((angle) => wave(order * angle));
      const [a, b] = [spreadOf(powers), spreadOf(waves)];
      const product = dot(powers, waves) - a.count * a.mean * b.mean;
      sum += product ** 2 / (a.count * a.variance * b.variance + 1e-9);
    }
  }
  return sum;
}
