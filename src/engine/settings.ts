import { estimators, type Method } from '../estimators/registry.ts';
import { calibrationParameters } from '../measurement/calibration/parameters.ts';
import { simulationParameters } from '../measurement/simulation-parameters.ts';
import {
  choiceParameter,
  numberParameter,
  parseValues,
  textParameter,
  type ValuesOf,
} from '../parameters/parameter.ts';
import { formatState, parseState } from '../quantum/states/spec.ts';

export const gridParameters = {
  extent: numberParameter({
    label: 'Extent',
    help: 'The maps run from minus this to plus this, in q and in p.',
    min: 0.1,
    max: 25,
    words: { auto: 'Fit the state' },
    default: 'auto',
    slider: { step: 0.5, min: 2, max: 16 },
    advanced: true,
  }),
  grid: numberParameter({
    label: 'Grid',
    help: 'Points along each side of a map.',
    min: 2,
    max: 1024,
    integer: true,
    default: 256,
    slider: { min: 32, step: 32 },
    advanced: true,
  }),
};

const stateSpec = (text: string) => formatState(parseState(text));

const generalParameters = {
  state: textParameter(
    { label: 'State', help: 'The state that is measured.', default: 'cat:q0=3' },
    stateSpec,
  ),
  ...simulationParameters,
  assumedEta: numberParameter({
    label: 'Assumed η',
    help: 'The efficiency that the estimate corrects for; 1 corrects for nothing.',
    min: simulationParameters.eta.min,
    max: 1,
    words: { detector: 'The detector’s' },
    default: 'detector',
    slider: { step: 0.005 },
    advanced: true,
  }),
  etaError: numberParameter({
    label: 'Uncertainty of η',
    help: 'Adds a systematic interval, from η less this to η plus this.',
    min: 0,
    max: 0.3,
    default: 0,
    slider: { step: 0.005, max: 0.1 },
    advanced: true,
  }),
  method: choiceParameter({
    label: 'Method',
    help: 'How the state is reconstructed.',
    choices: Object.fromEntries(
      Object.entries(estimators).map(([name, { label }]) => [name, label]),
    ) as Record<Method, string>,
    default: 'kernel',
  }),
  target: textParameter(
    { label: 'Target state', help: 'A state to compare the estimate with.', default: '' },
    (text) => text && stateSpec(text),
  ),
  ...gridParameters,
};

type Merged<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** Methods that share a key share its declaration. */
const methodParameters = Object.assign(
  {},
  ...Object.values(estimators).map(({ parameters }) => parameters),
) as Merged<(typeof estimators)[Method]['parameters']>;

/** Every setting. The controls, the link, the command line and the library all come from this table. */
export const settingParameters = { ...generalParameters, ...methodParameters, ...calibrationParameters };

export type Settings = ValuesOf<typeof settingParameters>;
export type SettingKey = keyof Settings;

export const parseSettings = (given: object): Settings => parseValues(settingParameters, given);

export const defaultSettings = parseSettings({});

export const methodKeys = (method: Method) => Object.keys(estimators[method].parameters) as SettingKey[];

/** The settings that affect a reconstruction from any readings. */
export function analysisKeys(method: Method): SettingKey[] {
  return ['method', ...methodKeys(method), 'assumedEta', 'etaError', 'extent', 'grid'];
}

/** The settings that affect the numbers, for simulated readings or for files. */
export function keysInUse(method: Method, fromFiles: boolean): SettingKey[] {
  const source: SettingKey[] = fromFiles
    ? ['eta', ...(Object.keys(calibrationParameters) as SettingKey[]), 'target']
    : ['state', 'eta', 'n', 'seed', 'phaseCount'];
  return [...source, ...analysisKeys(method)];
}

export const pickSettings = (settings: Settings, keys: SettingKey[]): Partial<Settings> =>
  Object.fromEntries(keys.map((key) => [key, settings[key]]));
