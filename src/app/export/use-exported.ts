import { useMemo } from 'react';
import type { FileSource } from '../../engine/loaded-files.ts';
import { type FileNames, type Result, resultOf } from '../../engine/result.ts';
import { keysInUse } from '../../engine/settings.ts';
import type { DataSet } from '../../measurement/data-set.ts';
import { isHidden } from '../classroom/parameters.ts';
import { compareLanes, exploreLane, useRun } from '../engine/lanes.ts';
import { ask } from '../engine/worker.ts';
import { useExplorer } from '../state/store.ts';
import { useSavedResult } from './saved-results.ts';

const pathsOf = (files: File[]) => files.map(({ name }) => name);

const namesIn = ({ files, vacuum, mode }: FileSource): FileNames => ({
  readings: pathsOf(files),
  vacuum: vacuum && pathsOf(vacuum.files),
  mode: mode && pathsOf(mode.files),
});

export interface Exported {
  result: Result;
  /** More is to come, such as its error bars. */
  working?: boolean;
  /** It is not yet the answer. */
  preview?: boolean;
  /** Its chains ran until they converged, which on another JavaScript engine takes another number of draws. */
  automaticDraws?: boolean;
  /** A saved result has none. */
  readings?: () => Promise<DataSet | undefined>;
}

/** What is on screen, or nothing while the picture belongs to other settings. */
export function useExported(): Exported | undefined {
  const saved = useSavedResult();
  const frame = useRun((run) => (run.outdated ? undefined : run.frame));
  const source = useExplorer((state) => state.source);
  const hidden = useExplorer(({ view }) => isHidden(view));
  const comparing = useExplorer(({ view }) => view.view === 'compare');
  return useMemo(() => {
    if (saved) return { result: saved };
    if (!frame) return undefined;
    const { method } = frame.settings;
    // Just after a mystery is solved, the frame on screen is still one that was made without its state.
    const isSecret = !source && (hidden || frame.reference?.kind !== 'truth');
    const used = keysInUse(method, !!source);
    const keys = isSecret
      ? [...used.filter((key) => key !== 'state' && key !== 'seed'), 'target' as const]
      : used;
    const lane = comparing ? compareLanes[method] : exploreLane;
    return {
      result: resultOf(frame, keys, source && namesIn(source)),
      working: frame.stage !== 'complete',
      preview: frame.stage === 'preview',
      automaticDraws: keys.includes('draws') && frame.settings.draws === 'auto',
      readings: () => ask((session) => session.dataSet(lane.name)),
    };
  }, [saved, frame, source, hidden, comparing]);
}
