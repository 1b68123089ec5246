/** Passes over a recording. Each is made once, so that a new η costs nothing that grows with the readings. */
import { cachedOn } from '../../numerics/cache.ts';
import { type Fault, type PhaseUnit, RADIANS_IN, type Recording } from '../recording.ts';
import { clippingFault } from './clipping.ts';
import { coverageFault, lopsidedFault } from './coverage.ts';
import { phasesFault } from './doubtful-phases.ts';
import { orderFaults } from './order.ts';
import { outlierFault } from './outliers.ts';
import { fitPhaseDependence, fitWithoutPhases } from './phase-fit.ts';
import { narrowest } from './sensitivity.ts';

export const fitOf = cachedOn(
  ({ phase, quadrature }: Recording, unit: PhaseUnit) =>
    phase ? fitPhaseDependence(phase, quadrature, RADIANS_IN[unit]) : fitWithoutPhases(quadrature),
  2,
);

/** What is wrong with a recording, whatever its units and efficiency. */
export const faultsOf = cachedOn(
  (recording: Recording, unit: PhaseUnit, isVacuum: boolean = false): Fault[] => {
    const { name, phase, quadrature, binWidth, faults = [] } = recording;
    const fit = fitOf(recording, unit);
    const kind = isVacuum ? 'vacuum' : phase ? 'state' : 'phaseless';
    const ofOrder = binWidth ? [] : orderFaults(recording, kind, fit, RADIANS_IN[unit]);
    const clipped = binWidth ? [] : clippingFault(name, quadrature, 'readings', narrowest(fit));
    return [
      ...faults,
      ...coverageFault(fit),
      ...lopsidedFault(recording, fit),
      // A clipped vacuum only makes the readings seem wider.
      ...clipped.map((fault) => (isVacuum ? { ...fault, narrows: undefined } : fault)),
      ...(binWidth ? [] : outlierFault(recording, fit)),
      // Drift and correlation bend the sinusoids too, and the other way round.
      ...phasesFault(recording, fit, RADIANS_IN[unit]).filter(({ grave }) => grave || ofOrder.length === 0),
      ...ofOrder,
    ];
  },
  2,
);
