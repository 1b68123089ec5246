import { linspace } from '../../numerics/grid.ts';
import { InputError, quoted } from '../../parameters/input-error.ts';
import {
  choiceParameter,
  flagParameter,
  numberParameter,
  textParameter,
  type ValuesOf,
} from '../../parameters/parameter.ts';
import { MAX_READINGS, UNKNOWN_PHASE } from '../data-set.ts';

/** The degrees in `FROM:TO` or in `A,B,C`. */
export function parsePhases(text: string): { degrees: number[]; range: boolean } {
  const range = text.includes(':');
  const degrees = text.split(range ? ':' : ',').map((part) => (part.trim() ? Number(part) : NaN));
  if (
    (range ? degrees.length === 2 : degrees.length > 1) &&
    degrees.every((x) => Math.abs(x) < UNKNOWN_PHASE)
  )
    return { degrees, range };
  throw new InputError(`phases must be FROM:TO in degrees, such as 0:180, or a list, not ${quoted(text)}.`);
}

const text = (label: string, help: string, check = (given: string) => given) =>
  textParameter({ label, help, default: '' }, check);
const flag = (label: string, help: string) => flagParameter({ label, help, default: false });

/** How the files' numbers become readings with phases. */
export const readingParameters = {
  only: text('Use only', 'The files or arrays to use, between commas; * is any text, # any number.'),
  layout: choiceParameter({
    label: 'Layout',
    help: 'What a table’s rows and columns are.',
    choices: {
      auto: 'Automatic',
      columns: 'A column for each phase',
      rows: 'A row for each phase',
      histogram: 'Histograms',
      traces: 'Raw traces, one a row',
      'trace-columns': 'Raw traces, one a column',
    },
    default: 'auto',
  }),
  phaseColumn: text('Phase column', 'Its name or number, or an array’s name.'),
  quadratureColumn: text('Quadrature column', 'Its name or number, or an array’s name.'),
  phases: text(
    'Phases',
    'Degrees for each file, column or row: a list, or FROM:TO with both ends included.',
    (given) => given && parsePhases(given).degrees.join(given.includes(':') ? ':' : ','),
  ),
  phaseAveraged: flag('Phase-averaged', 'Use no phases, and give the state averaged over phase.'),
  scan: flag('Phase scan', 'One trace in time order. Its phase ramps as phases says, or is fitted.'),
  scanFit: choiceParameter({
    label: 'Fit the scan to',
    help: 'What shows the phase of a scan.',
    choices: { auto: 'Automatic', mean: 'The mean', variance: 'The variance' },
    default: 'auto',
  }),
  referenceColumn: text('Reference column', 'A scan’s fringe or, with phases, its drive voltage.'),
  counts: numberParameter({
    label: 'Readings in a histogram',
    help: 'Needed when histograms hold densities.',
    min: 1,
    max: MAX_READINGS,
    integer: true,
    words: { stated: 'As counted' },
    default: 'stated',
  }),
  vacuumFrom: text('Vacuum from', 'The files, array or column, among those opened, that hold the vacuum.'),
  modeFrom: text('Mode from', 'The file or array, among those opened, that holds the temporal mode.'),
  skipBadRows: flag('Skip bad rows', 'Leave out and count readings that are not numbers.'),
};

export type ReadingSettings = ValuesOf<typeof readingParameters>;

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
  reversePhase: flag(
    'Reverse the phase',
    'For files whose phase runs the other way. It mirrors the state in the q axis.',
  ),
  offset: numberParameter({
    label: 'Detector offset',
    help: 'Subtracted from every reading, in the file’s units; 0 turns its removal off.',
    min: -1e20,
    max: 1e20,
    words: { auto: 'Automatic' },
    default: 'auto',
  }),
  phaseShift: numberParameter({
    label: 'Turn the state',
    help: 'Degrees added to every phase, which turn the state counter-clockwise.',
    min: -180,
    max: 180,
    unit: '°',
    words: { target: 'Line up with the target' },
    default: 0,
    slider: { step: 1 },
  }),
  clearance: numberParameter({
    label: 'Clearance',
    help: 'How many dB the vacuum’s noise lies above the electronics’. It lowers η.',
    min: 1,
    max: 100,
    unit: 'dB',
    words: { none: 'Already in η' },
    default: 'none',
    slider: { step: 0.5, max: 30 },
  }),
  acceptFaults: flag('Accept faults', 'Use readings with a fault that distorts the result.'),
  ...readingParameters,
};

export type CalibrationSettings = ValuesOf<typeof calibrationParameters>;

/** The degrees that the setting gives to that many lists. */
export function phasesFromSetting(text: string, count: number): ArrayLike<number> {
  const { degrees, range } = parsePhases(text);
  return range ? linspace(degrees[0], degrees[1], count) : degrees;
}
