import type { SettingKey } from '../../engine/settings.ts';
import { useExplorer } from '../state/store.ts';
import { isFree, lists, type panelNames } from './parameters.ts';

/** An embed may leave panels out. */
export const usePanel = (name: keyof typeof panelNames) =>
  useExplorer(({ view }) => !view.embed || lists(view.panels, name));

/** An embed may lock a setting, and a saved result has none to change. */
export const useFree = (key: SettingKey) =>
  useExplorer(({ view, source }) => isFree(view, key) && !source?.saved);
