import { keysInUse, type SettingKey, type Settings } from '../engine/settings.ts';
import { estimators, type Method } from '../estimators/registry.ts';
import { alternatives, InputError, quoted } from '../parameters/input-error.ts';
import { choiceParameter, numberParameter, textParameter, type ValuesOf } from '../parameters/parameter.ts';

export const methodNames = Object.keys(estimators) as Method[];

const end = (label: string, help: string) =>
  numberParameter({
    label,
    help,
    min: 0.01,
    max: 1e7,
    words: { auto: 'Automatic' },
    default: 'auto',
    advanced: true,
  });

/** What a study adds to the settings of one experiment. */
export const studyParameters = {
  against: choiceParameter({
    label: 'Study',
    help: 'What is varied: 1/h, n, η or κ for the error, or n for seeing negativity.',
    choices: {
      bandwidth: 'Bandwidth h',
      n: 'Readings n',
      eta: 'Efficiency η',
      kappa: 'Lepski κ',
      negativity: 'Seeing negativity',
    },
    default: 'bandwidth',
  }),
  methods: textParameter(
    {
      label: 'Methods',
      help: 'The methods compared, with commas between them.',
      default: methodNames.filter((name) => !estimators[name].slow).join(','),
    },
    (text) => {
      const unknown = text.split(',').find((name) => !Object.hasOwn(estimators, name));
      if (unknown === undefined) return text;
      throw new InputError(`methods must list ${alternatives(methodNames)}, not ${quoted(unknown)}.`);
    },
  ),
  repeats: numberParameter({
    label: 'Data sets',
    help: 'How many times the experiment is repeated.',
    min: 2,
    max: 1000,
    integer: true,
    default: 20,
    slider: { max: 100 },
  }),
  from: end('From', 'The lowest value that is tried.'),
  to: end('To', 'The highest value that is tried.'),
  points: numberParameter({
    label: 'Points',
    help: 'How many values are tried.',
    min: 2,
    max: 100,
    integer: true,
    words: { auto: 'Automatic' },
    default: 'auto',
    advanced: true,
  }),
};

export type StudySettings = Settings & ValuesOf<typeof studyParameters>;
export type StudyKey = keyof StudySettings;
export type StudyKind = StudySettings['against'];

/** Only the kernel estimator has an h and a κ. */
export const tunesKernel = (against: StudyKind) => against === 'bandwidth' || against === 'kappa';

export const listedMethods = ({ methods }: Pick<StudySettings, 'methods'>) =>
  methodNames.filter((name) => methods.split(',').includes(name));

export const studiedMethods = (study: Pick<StudySettings, 'against' | 'methods'>): Method[] =>
  tunesKernel(study.against) ? ['kernel'] : listedMethods(study);

/** Errors need no error bars. */
const RESAMPLING: SettingKey[] = ['bootstrap', 'bootstrapSeed'];

/** The settings that each study varies, or has no use for. */
export const unused: Record<StudyKind, SettingKey[]> = {
  bandwidth: ['bandwidth'],
  n: ['n', ...RESAMPLING],
  eta: ['eta', ...RESAMPLING],
  kappa: ['bandwidth', 'kappa'],
  negativity: ['n'],
};

/** The settings of one experiment that affect a study's numbers. */
export function experimentKeys(study: Pick<StudySettings, 'against' | 'methods'>): SettingKey[] {
  const keys = new Set(studiedMethods(study).flatMap((method) => keysInUse(method, false)));
  return [...keys].filter((key) => !['method', 'etaError', ...unused[study.against]].includes(key));
}

/** Every setting that does. */
export function studyKeys(study: Pick<StudySettings, 'against' | 'methods'>): StudyKey[] {
  const own = Object.keys(studyParameters) as StudyKey[];
  return [...own.filter((key) => key !== 'methods' || !tunesKernel(study.against)), ...experimentKeys(study)];
}
