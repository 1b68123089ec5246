import { settingParameters } from '../../engine/settings.ts';
import { alternatives, InputError, quoted } from '../../parameters/input-error.ts';
import { flagParameter, optionName, textParameter, type ValuesOf } from '../../parameters/parameter.ts';

export const panelNames = {
  truth: 'True state',
  estimate: 'Estimate',
  error: 'Error',
  numbers: 'Numbers',
  details: 'Lower panels',
  toolbar: 'Zoom and 3-D',
};

const text = (label: string, help: string) => textParameter({ label, help, default: '' }, String);

/** Names with commas between them, or `all` or `none`. */
const list = (label: string, help: string, first: string, names: string[], described: string) =>
  textParameter({ label, help, default: first }, (given) => {
    const whole = ['all', 'none'].includes(given);
    const unknown = whole ? undefined : given.split(',').find((name) => !names.includes(name));
    if (unknown === undefined) return given;
    throw new InputError(
      `${label.toLowerCase()} must be all, none or a list of ${described}, not ${quoted(unknown)}.`,
    );
  });

const settingNames = Object.keys(settingParameters).map(optionName);
const panelKeys = Object.keys(panelNames);

const embedParameters = {
  embed: flagParameter({ label: 'Embed', help: 'For a frame in another page.', default: false }),
  panels: list('Panels', 'What an embed shows.', 'all', panelKeys, alternatives(panelKeys)),
  controls: list('Controls', 'The settings that an embed shows.', 'all', settingNames, 'settings'),
  locked: list('Locked', 'Those that cannot be changed.', 'none', settingNames, 'settings'),
};

export const classroomParameters = {
  mystery: text('Mystery', 'The hidden state, sealed.'),
  answer: textParameter({ label: 'Answer', help: 'The guess that was handed in.', default: '' }, (given) =>
    settingParameters.target.parse(given, 'answer'),
  ),
  pinned: text('Pinned', 'The link of the result that is kept beside the present one.'),
  ...embedParameters,
};

type Classroom = ValuesOf<typeof classroomParameters>;

export const embedKeys = Object.keys(embedParameters) as (keyof typeof embedParameters)[];

export const isHidden = ({ mystery, answer }: Classroom) => !!mystery && !answer;

/** The views that can do without the truth. */
export const BLIND_VIEWS = ['explore', 'compare', 'watch'];

export const lists = (names: string, name: string) => names === 'all' || names.split(',').includes(name);

/** Whether the visitor may change a setting. */
export const isFree = ({ embed, controls, locked }: Classroom, key: string) =>
  !embed || (lists(controls, optionName(key)) && !lists(locked, optionName(key)));
