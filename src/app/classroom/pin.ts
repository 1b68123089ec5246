import type { FileSource } from '../../engine/loaded-files.ts';
import { Lane } from '../engine/lane.ts';
import { writeLink } from '../state/link.ts';
import { change, useExplorer } from '../state/store.ts';
import { defaultView } from '../state/view.ts';

export const pinnedLane = new Lane('pinned');

/** The files behind each link that was pinned in this tab. */
export const pinnedFiles = new Map<string, FileSource>();

/** The link keeps the pinned result's settings, and the result is worked out from them like any other. */
export function pin(): void {
  const { settings, view, source } = useExplorer.getState();
  const { mystery, answer } = view;
  const pinned = writeLink({ settings, view: { ...defaultView, mystery, answer }, fromFiles: !!source });
  if (source) pinnedFiles.set(pinned, source);
  change({ view: { pinned } });
}

export const unpin = () => change({ view: { pinned: '' } });
