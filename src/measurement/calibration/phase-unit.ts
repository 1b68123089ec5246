/** Whether a recording’s phases are radians or degrees. */
import { InputError } from '../../parameters/input-error.ts';
import { extremesOf } from '../extremes.ts';
import type { PhaseUnit, Recording } from '../recording.ts';
import { rounded } from './wording.ts';

/** 2π, rounded up as a file might. */
const FULL_TURN = 6.3;

/** Undefined when it must be asked: a scan of fifty turns in radians looks like degrees. Without phases any will do. */
export function phaseUnitOf(recording: Recording, asked: PhaseUnit | 'auto'): PhaseUnit | undefined {
  if (!recording.phase || recording.phasesFitted) return 'rad';
  if (asked !== 'auto') return asked;
  if (recording.stated.phaseUnit) return recording.stated.phaseUnit;
  const { min, max } = extremesOf(recording.phase);
  const likeRadians = max - min >= 2.5 && min >= -FULL_TURN && max <= FULL_TURN;
  return likeRadians && !recording.foreignPhaseUnit && !countsSteps(recording) ? 'rad' : undefined;
}

/** Whole numbers are more likely the steps of a scan than radians. */
const countsSteps = ({ phase }: Recording) => !!phase?.every(Number.isInteger);

export function resolvePhaseUnit(recording: Recording, asked: PhaseUnit | 'auto'): PhaseUnit {
  if (asked === 'rad' && recording.phasesFromSetting) {
    throw new InputError('phases is always in degrees, so phase-unit cannot be rad.', 'phaseUnit');
  }
  const unit = phaseUnitOf(recording, asked);
  if (unit) return unit;
  const { min, max } = extremesOf(recording.phase!);
  const labelled = recording.foreignPhaseUnit ? ` and are labelled ${recording.foreignPhaseUnit}` : '';
  const steps = countsSteps(recording) && max - min < 90 ? ', or if they number the steps, set phases' : '';
  throw new InputError(
    `The phases of ${recording.name} run from ${rounded(min)} to ${rounded(max)}${labelled}, which does not settle their unit. Set phase-unit to rad or deg${steps}.`,
    'phaseUnit',
  );
}

export function assumedUnitNote({ phase, phasesFitted, stated }: Recording, asked: PhaseUnit | 'auto') {
  if (!phase || phasesFitted || stated.phaseUnit || asked !== 'auto') return undefined;
  const { min, max } = extremesOf(phase);
  return `Took the phases as radians, since they run from ${Number(min.toFixed(2))} to ${Number(max.toFixed(2))}.`;
}
