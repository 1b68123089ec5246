import { InputError, quoted } from '../../parameters/input-error.ts';
import {
  choiceParameter,
  numberParameter,
  parseValues,
  textParameter,
  type ValuesOf,
} from '../../parameters/parameter.ts';
import { studyParameters } from '../../studies/parameters.ts';
import { classroomParameters } from '../classroom/parameters.ts';
import { lessonViewParameters } from '../lessons/parameters.ts';
import { papersViewParameters } from '../papers/parameters.ts';
import { studiesViewParameters } from '../studies/parameters.ts';
import { watchViewParameters } from '../watch/parameters.ts';

export const MAX_ZOOM = 32;

/** Three numbers with commas between them, or nothing. */
const triple = (label: string, help: string, allows: (numbers: number[]) => boolean) =>
  textParameter({ label, help, default: '' }, (text) => {
    const numbers = text.split(',').map(Number);
    const sound = numbers.length === 3 && numbers.every((x) => Math.abs(x) < 1000) && allows(numbers);
    if (text && !sound) throw new InputError(`${label.toLowerCase()} must be ${help}, not ${quoted(text)}.`);
    return text;
  });

/** What is looked at, as against what is computed. It travels in the link beside the settings. */
export const viewParameters = {
  view: choiceParameter({
    label: 'View',
    help: 'The part of the page that is shown.',
    choices: {
      explore: 'Explore',
      compare: 'Compare',
      watch: 'Watch',
      studies: 'Studies',
      papers: 'Papers',
      lessons: 'Lessons',
    },
    default: 'explore',
  }),
  display: choiceParameter({
    label: 'Draw W as',
    help: 'Colour maps, level sets or surfaces.',
    choices: { map: '2-D', levels: 'Levels', surface: '3-D' },
    default: 'map',
  }),
  map: choiceParameter({
    label: 'Third map',
    help: 'What stands beside the estimate.',
    choices: {
      error: 'Error',
      absolute: 'Absolute error',
      uncertainty: 'Uncertainty',
      negative: 'Chance of W < 0',
    },
    default: 'error',
  }),
  posterior: choiceParameter({
    label: 'Second map',
    help: 'A posterior’s mean, or its draws one after another.',
    choices: { mean: 'Posterior mean', draws: 'Single draws' },
    default: 'mean',
  }),
  traced: choiceParameter({
    label: 'Traced quantity',
    help: 'What the chains’ traces and histogram show.',
    choices: { meanPhotons: 'Photons', parity: 'Parity', purity: 'Purity' },
    default: 'meanPhotons',
  }),
  panel: choiceParameter({
    label: 'Lower panels',
    help: 'What stands under the maps.',
    choices: {
      measurement: 'Measurement',
      posterior: 'Posterior',
      report: 'Photons and report',
      matrix: 'Density matrix',
      checks: 'Cut and fit',
    },
    default: 'measurement',
  }),
  phi: numberParameter({
    label: 'Phase φ',
    help: 'The phase of the marginal and of the cut.',
    min: 0,
    max: 180,
    unit: '°',
    default: 90,
    slider: { step: 1 },
  }),
  curve: choiceParameter({
    label: 'Curve',
    help: 'What is plotted against 1/h.',
    choices: { error: 'Error', spectrum: 'Spectrum' },
    default: 'error',
  }),
  part: choiceParameter({
    label: 'Part of the matrix',
    help: 'Which part of each complex element is shown.',
    choices: { polar: 'Size and phase', re: 'Real', im: 'Imaginary' },
    default: 'polar',
  }),
  matrix: choiceParameter({
    label: 'Draw the matrix as',
    help: 'A colour map or bars.',
    choices: { map: '2-D', bars: '3-D' },
    default: 'map',
  }),
  compared: choiceParameter({
    label: 'Maps compared',
    help: 'Each method’s estimate, or its error.',
    choices: { estimates: 'Estimates', errors: 'Errors' },
    default: 'estimates',
  }),
  zoom: triple('Zoom', `q,p and a factor from 1 to ${MAX_ZOOM}`, ([, , by]) => by >= 1 && by <= MAX_ZOOM),
  camera: triple('Camera', 'the x,y,z of the eye', (eye) => Math.hypot(...eye) > 0),
  ...studyParameters,
  ...studiesViewParameters,
  ...papersViewParameters,
  ...watchViewParameters,
  ...lessonViewParameters,
  ...classroomParameters,
};

export type View = ValuesOf<typeof viewParameters>;

export const defaultView: View = parseValues(viewParameters);

export const readTriple = (text: string) => (text ? text.split(',').map(Number) : undefined);

export const writeTriple = (numbers: number[]) => numbers.map((x) => Number(x.toFixed(3))).join(',');
