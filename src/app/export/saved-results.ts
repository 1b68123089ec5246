import type { Result } from '../../engine/result.ts';
import { useExplorer } from '../state/store.ts';

/** What each result file held, for as long as Back or Forward can return to it. */
export const savedResults = new WeakMap<File, Result>();

export const useSavedResult = () => useExplorer(({ source }) => source && savedResults.get(source.files[0]));
