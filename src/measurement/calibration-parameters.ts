import { InputError, quoted } from '../parameters/input-error.ts';
import {
  choiceParameter,
  flagParameter,
  numberParameter,
  textParameter,
  type ValuesOf,
} from '../parameters/parameter.ts';
import { UNKNOWN_PHASE } from './data-set.ts';

/** The two ends of `FROM:TO`, in degrees. */
export function parsePhaseRange(text: string): [from: number, to: number] {
  const ends = text.split(':').map((end) => (end.trim() ? Number(end) : NaN));
  if (ends.length === 2 && ends.every((end) => Math.abs(end) < UNKNOWN_PHASE)) return [ends[0], ends[1]];
  throw new InputError(`phases must be FROM:TO in degrees, such as 0:180, not ${quoted(text)}.`, 'phases');
}

export const calibrationParameters = {
  vacuumVariance: numberParameter({
    label: 'Vacuum variance',
    help: 'The variance of the vacuum in the file’s units: usually 0.5, 0.25 or 1.',
    min: 1e-40,
    max: 1e40,
    words: { stated: 'As the file states' },
    default: 'stated',
  }),
  phaseUnit: choiceParameter({
    label: 'Phase unit',
    help: 'Automatic follows a header or file name, or takes radians when the phases clearly are.',
    choices: { auto: 'Automatic', rad: 'Radians', deg: 'Degrees' },
    default: 'auto',
  }),
  reversePhase: flagParameter({
    label: 'Reverse the phase',
    help: 'For files whose phase runs the other way. It mirrors the state in the q axis.',
    default: false,
    advanced: true,
  }),
  offset: numberParameter({
    label: 'Detector offset',
    help: 'Subtracted from every reading, in the file’s units; 0 turns its removal off.',
    min: -1e20,
    max: 1e20,
    words: { auto: 'Automatic' },
    default: 'auto',
    advanced: true,
  }),
  phases: textParameter(
    {
      label: 'Phases',
      help: 'FROM:TO, evenly spaced degrees with both ends included, one for each file or column.',
      default: '',
      advanced: true,
    },
    (text) => text && parsePhaseRange(text).join(':'),
  ),
};

export type CalibrationSettings = ValuesOf<typeof calibrationParameters>;
