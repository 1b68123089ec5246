/** Passes over a recording. Each is made once, so that a new η costs nothing that grows with the readings. */
import { cachedOn } from '../../numerics/cache.ts';
import { type Fault, type PhaseUnit, RADIANS_IN, type Recording } from '../recording.ts';
import { arcsOf, changesShape, MOST_READINGS } from './arc-moments.ts';
import { clippingFault } from './clipping.ts';
import { courseOf, TURN } from './course.ts';
import { coverageFault, lopsidedFault } from './coverage.ts';
import { phasesFault } from './doubtful-phases.ts';
import { orderFaults } from './order.ts';
import { outlierFault } from './outliers.ts';
import { fitPhaseDependence, fitWithoutPhases } from './phase-fit.ts';
import { type FoundScale, scaleByMoments } from './phase-scale.ts';
import { sampleOf } from './sample.ts';
import { type Fitter, scaleByLikelihood } from './scale-likelihood.ts';
import { narrowest } from './sensitivity.ts';

export const fitOf = cachedOn(
  ({ phase, quadrature }: Recording, unit: PhaseUnit) =>
    phase ? fitPhaseDependence(phase, quadrature, RADIANS_IN[unit]) : fitWithoutPhases(quadrature),
  2,
);

const FEWEST_ARCS = 5;
/** Of the phases' scale. Moments that allow no more have settled it. */
const SLIGHT_ERROR = 0.03;

/** What the moments tell of the phases' scale. Nothing where it cannot be checked. */
const scaleOf = cachedOn((recording: Recording, unit: PhaseUnit) => {
  const { phase, quadrature } = recording;
  const fit = fitOf(recording, unit);
  if (!phase || !fit.offset || !(fit.variance > 0)) return undefined;
  const course = courseOf(phase, RADIANS_IN[unit], fit);
  const arcs = course.span < 2.1 * TURN ? arcsOf(phase, quadrature, RADIANS_IN[unit], course, fit) : [];
  if (arcs.length < FEWEST_ARCS) return undefined;
  const { found, room } = scaleByMoments(arcs, course, fit);
  return { course, found, room, open: room > SLIGHT_ERROR && changesShape(arcs) };
}, 2);

/** The faults that come before and after those of the phases. */
const othersOf = cachedOn((recording: Recording, unit: PhaseUnit, isVacuum: boolean) => {
  const { name, phase, quadrature, binWidth, faults = [] } = recording;
  const fit = fitOf(recording, unit);
  const kind = isVacuum ? 'vacuum' : phase ? 'state' : 'phaseless';
  const clipped = binWidth ? [] : clippingFault(name, quadrature, 'readings', narrowest(fit));
  return {
    ofValues: [
      ...faults,
      ...coverageFault(fit),
      ...lopsidedFault(recording, fit),
      // A clipped vacuum only makes the readings seem wider.
      ...clipped.map((fault) => (isVacuum ? { ...fault, narrows: undefined } : fault)),
      ...(binWidth ? [] : outlierFault(recording, fit)),
    ],
    ofOrder: binWidth ? [] : orderFaults(recording, kind, fit, RADIANS_IN[unit]),
  };
}, 2);

/** What is wrong with a recording, whatever its units and efficiency. `likeliest` is a scale that was found with them. */
export function faultsOf(
  recording: Recording,
  unit: PhaseUnit,
  isVacuum = false,
  likeliest?: FoundScale,
): Fault[] {
  const { ofValues, ofOrder } = othersOf(recording, unit, isVacuum);
  const ofPhases = phasesFault(
    recording.name,
    fitOf(recording, unit),
    scaleOf(recording, unit)?.found,
    likeliest,
  );
  // Drift and correlation bend the sinusoids too, and the other way round.
  return [...ofValues, ...ofPhases.filter(({ grave }) => grave || ofOrder.length === 0), ...ofOrder];
}

/** Looks for a scale that the moments may have missed. Less `offset` and times `factor`, readings are in the code's units. */
export const likeliestScale = cachedOn(
  (recording: Recording, unit: PhaseUnit, offset: number, factor: number, fitter: Fitter) => {
    const byMoments = scaleOf(recording, unit);
    if (!byMoments?.open || faultsOf(recording, unit).some(({ grave }) => grave)) return undefined;
    const fit = fitOf(recording, unit);
    const { phase, quadrature } = sampleOf(recording.phase!, recording.quadrature, MOST_READINGS);
    const sample = {
      phase: phase.map((angle) => angle * RADIANS_IN[unit]),
      quadrature: quadrature.map((y) => (y - offset) * factor),
    };
    const left = { value: (fit.offset!.value - offset) * factor, error: fit.offset!.error * factor };
    return scaleByLikelihood(sample, left, byMoments, fit, fitter);
  },
);
