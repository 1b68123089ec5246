import { defaultSettings, keysInUse, settingParameters, type Settings } from '../../engine/settings.ts';
import { InputError, quoted } from '../../parameters/input-error.ts';
import { optionName, type ParameterTable } from '../../parameters/parameter.ts';
import { listedMethods, studyKeys } from '../../studies/parameters.ts';
import { BLIND_VIEWS, isHidden } from '../classroom/parameters.ts';
import { defaultView, type View, viewParameters } from './view.ts';

const VERSION = '1';

/** What a link holds. It says that files were open, and nothing about them. */
export interface Linked {
  settings: Settings;
  view: View;
  fromFiles: boolean;
}

/** The part after `#`. It spells out every setting that affects the numbers, since defaults may change. */
export function writeLink({ settings, view, fromFiles }: Linked): string {
  const comparing = view.view === 'compare';
  const methods = [settings.method, ...(comparing ? listedMethods(view) : [])];
  if (view.view === 'watch' || view.view === 'papers') methods.push('kernel');
  const spelt: string[] = comparing ? ['methods'] : view.view === 'studies' ? studyKeys(view) : [];
  const keys = new Set([
    ...methods.flatMap((method) => keysInUse(method, fromFiles)),
    ...spelt.filter((key): key is keyof Settings => key in settings),
  ]);
  if (view.view === 'papers') spelt.push('repeats');
  if (isHidden(view)) keys.add('target').delete('state');
  const viewKeys = (Object.keys(view) as (keyof View)[]).filter(
    (key) => view[key] !== defaultView[key] || spelt.includes(key),
  );
  const pairs = [
    ['v', VERSION],
    ...(fromFiles ? [['data', 'files']] : []),
    ...[...keys].map((key) => [optionName(key), settings[key]]),
    ...viewKeys.map((key) => [optionName(key), view[key]]),
  ];
  const readable = (value: unknown) =>
    encodeURIComponent(String(value)).replace(/%3A|%3D|%2C/g, decodeURIComponent);
  return pairs.map(([key, value]) => `${key}=${readable(value)}`).join('&');
}

export const addressOf = (linked: Linked) => new URL(`#${writeLink(linked)}`, location.href).href;

/** Applies what is sound in a link, and names each fault. */
export function readLink(hash: string): Linked & { faults: string[] } {
  // In a link, unlike a form, the plus of 1e+5 is no space.
  const given = new Map(new URLSearchParams(hash.replace(/^#/, '').replaceAll('+', '%2B')));
  const faults: string[] = [];
  const take = (name: string) => {
    const text = given.get(name);
    given.delete(name);
    return text;
  };
  const read = <Values extends object>(table: ParameterTable, defaults: Values): Values => {
    const values = { ...defaults };
    for (const [key, parameter] of Object.entries(table)) {
      const text = take(optionName(key));
      try {
        if (text !== undefined) Object.assign(values, { [key]: parameter.parse(text, key) });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        faults.push(error.message);
      }
    }
    return values;
  };

  const version = take('v') ?? VERSION;
  if (version !== VERSION)
    faults.push(`Its version is ${quoted(version)}, and this page reads version ${VERSION}.`);
  const fromFiles = take('data') !== undefined;
  const settings = read(settingParameters, defaultSettings);
  const view = read(viewParameters, defaultView);
  if (isHidden(view) && !BLIND_VIEWS.includes(view.view)) view.view = defaultView.view;
  const unknown = [...given.keys()];
  if (unknown.length > 0) {
    const named = unknown.slice(0, 5).map(quoted).join(', ');
    faults.push(`There is no setting ${named}${unknown.length > 5 ? ' and more' : ''}.`);
  }
  return { settings, view, fromFiles, faults };
}
