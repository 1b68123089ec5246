/** Passes over a recording. Each is made once, so that a new η costs nothing that grows with the readings. */
import { cachedOn } from '../numerics/cache.ts';
import { narrowest, orderFaults, sinusoidFault } from './calibration-checks.ts';
import { clippingFault } from './calibration-clipping.ts';
import { fitPhaseDependence, fitWithoutPhases, spreadOf } from './calibration-fit.ts';
import { outlierFault } from './calibration-outliers.ts';
import { coverageFault, evidentPhaseUnit, isLopsided } from './calibration-rules.ts';
import { narrowness } from './calibration-units.ts';
import { extremesOf } from './extremes.ts';
import { type Fault, type PhaseUnit, RADIANS_IN, type Recording, type Stated } from './recording.ts';

export const spread = cachedOn(spreadOf);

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
    const lopsided = `The readings of ${name} are lopsided, which those of a phase-averaged state cannot be. The phase may not have been random over the whole circle.`;
    const ofOrder = binWidth ? [] : orderFaults(recording, kind, fit, RADIANS_IN[unit]);
    const clipped = binWidth ? [] : clippingFault(name, quadrature, 'readings', narrowest(fit));
    return [
      ...faults,
      ...coverageFault(fit),
      ...(isLopsided(fit, quadrature.length) ? [{ text: lopsided }] : []),
      // A clipped vacuum only makes the readings seem wider.
      ...clipped.map((fault) => (isVacuum ? { ...fault, narrows: undefined } : fault)),
      ...(binWidth ? [] : outlierFault(recording, fit, () => spread(quadrature))),
      // Drift and correlation bend the sinusoids too, and the other way round.
      ...sinusoidFault(name, fit).filter(({ grave }) => grave || ofOrder.length === 0),
      ...ofOrder,
    ];
  },
  2,
);

/** Undefined when it must be asked. Without phases any unit will do. */
export function phaseUnitOf(recording: Recording, asked: PhaseUnit | 'auto'): PhaseUnit | undefined {
  if (!recording.phase || recording.phasesFitted) return 'rad';
  return asked === 'auto' ? evidentPhaseUnit(recording, extremesOf(recording.phase)) : asked;
}

/** What someone needs to know of a file to answer the questions that it leaves open. */
export interface RecordingSummary {
  name: string;
  count: number;
  dropped: number;
  stated: Stated;
  /** Undefined when it must be asked. */
  phaseUnit?: PhaseUnit;
  /** Absent where the files' own phases are not used. */
  phaseRange?: [min: number, max: number];
  /** Under each usual unit: the photons detected (divide by η for the state's), and whether any state could do it. */
  conventions: { vacuumVariance: number; meanPhotons: number; possible: boolean }[];
  /** The mean of y² over phase, less any offset. */
  power: number;
  notes: string[];
  faults: Fault[];
}

const CONVENTIONS = [0.25, 0.5, 1];

export const photonsDetected = (power: number, vacuumVariance: number) => (power / vacuumVariance - 1) / 2;

/** `phaseUnit` is the user's answer, if they have given one; the photon numbers are surer with it. */
export function summarise(recording: Recording, phaseUnit: PhaseUnit | 'auto' = 'auto'): RecordingSummary {
  const { name, phase, quadrature, dropped, stated, notes } = recording;
  const unit = phaseUnitOf(recording, phaseUnit);
  const faults = unit ? faultsOf(recording, unit) : (recording.faults ?? []);
  const fit = unit && fitOf(recording, unit);
  const { mean, variance, count } = spread(quadrature);
  const power = fit?.offset ? fit.variance + fit.amplitude ** 2 / 2 : variance + mean ** 2;
  const ownPhases = phase && !recording.phasesFitted && !recording.phasesFromSetting;
  return {
    name,
    count,
    dropped,
    stated,
    phaseUnit: phaseUnitOf(recording, 'auto'),
    phaseRange: ownPhases ? [extremesOf(phase).min, extremesOf(phase).max] : undefined,
    conventions: CONVENTIONS.map((vacuumVariance) => ({
      vacuumVariance,
      meanPhotons: photonsDetected(power, vacuumVariance),
      possible: !fit || !narrowness(recording, fit, faults, vacuumVariance)?.impossible,
    })),
    power,
    notes,
    faults,
  };
}
