/** The dialog's answers, until they replace what is on screen. */
import type { FileSet, FileSource } from '../../engine/loaded-files.ts';
import { defaultSettings, type Settings } from '../../engine/settings.ts';
import type { Inspection } from '../../engine/inspection.ts';
import { METHOD_FOR_FILES } from '../../estimators/registry.ts';
import type { Run } from '../engine/lane.ts';
import { useExplorer } from '../state/store.ts';
import { newKey } from './chosen-files.ts';

export interface Draft {
  source: FileSource;
  settings: Settings;
  /** As typed. Undefined until then, when what the files state stands in. */
  eta?: string;
  vacuumVariance?: string;
  /** It edits the files that are on screen, or repeats a link, so the view is kept. */
  continues?: boolean;
  /** Its settings come from a link or a saved result, which may have been made for other readings. */
  inherited?: boolean;
}

export type Problem = Run['problem'];

/** What is known of files before they are read, as it is of our own examples. */
export interface Known extends Partial<Pick<Draft, 'eta' | 'vacuumVariance'>> {
  settings?: Partial<Settings>;
}

export const knownOf = new WeakMap<File[], Known>();

const fileSet = (files: File[]): FileSet => ({
  key: newKey(),
  files,
});

export function withSideFiles(source: FileSource, part: 'vacuum' | 'mode', files?: File[]): FileSource {
  const next = { ...source, filesKey: source.filesKey ?? source.key, [part]: files && fileSet(files) };
  return { ...next, key: [next.filesKey, next.vacuum?.key, next.mode?.key].join('+') };
}

/** Nothing is guessed, and what was set for other readings does not carry over. */
export function firstDraft(files: File[], afresh = false): Draft {
  const { settings, source, awaitsFiles } = useExplorer.getState();
  const edits = source?.files === files;
  const known = knownOf.get(files);
  // The page opens on the quickest method, which is no choice of the user's.
  const method = source || settings.method !== defaultSettings.method ? settings.method : METHOD_FOR_FILES;
  if (edits || (awaitsFiles && !known && !afresh)) {
    const { eta, vacuumVariance } = settings;
    const typed = {
      eta: String(eta),
      vacuumVariance: vacuumVariance === 'stated' ? undefined : String(vacuumVariance),
    };
    return {
      source: edits ? source : fileSet(files),
      settings,
      ...typed,
      continues: true,
      inherited: !edits,
    };
  }
  return {
    ...known,
    source: fileSet(files),
    settings: { ...defaultSettings, method, ...known?.settings },
  };
}

export const hasVacuum = ({ source, settings }: Draft) => !!(source.vacuum || settings.vacuumFrom);

export function answersOf(draft: Draft, { summary }: Partial<Inspection> = {}) {
  return {
    eta: draft.eta ?? String(summary?.stated.eta ?? ''),
    vacuumVariance: hasVacuum(draft)
      ? 'stated'
      : (draft.vacuumVariance ?? String(summary?.stated.vacuumVariance ?? '')),
  };
}
