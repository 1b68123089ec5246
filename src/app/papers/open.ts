import { defaultSettings, keysInUse } from '../../engine/settings.ts';
import { change, type Explorer } from '../state/store.ts';
import { type FigureName, figures } from './catalogue.ts';

const settingsOf = (name: FigureName) => ({ ...defaultSettings, ...figures[name].settings });

/** Shows a figure at the paper's settings. */
export const openFigure = (name: FigureName) =>
  change({ settings: settingsOf(name), source: undefined, view: { figure: name, ...figures[name].view } });

/** Another seed is still the paper's experiment. */
export function isAsPublished(name: FigureName, { settings, view }: Explorer): boolean {
  const published = settingsOf(name);
  const { repeats = view.repeats } = figures[name].view ?? {};
  const keys = keysInUse(published.method, false).filter((key) => key !== 'seed');
  return repeats === view.repeats && keys.every((key) => settings[key] === published[key]);
}
