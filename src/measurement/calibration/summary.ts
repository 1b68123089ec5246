import { extremesOf } from '../extremes.ts';
import type { Fault, PhaseUnit, Recording, Stated } from '../recording.ts';
import { phaseUnitOf } from './phase-unit.ts';
import { spread } from './spread.ts';
import { faultsOf, fitOf } from './survey.ts';
import { narrowness } from './units.ts';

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
