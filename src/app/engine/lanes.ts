import { useStore } from 'zustand';
import type { Method } from '../../estimators/registry.ts';
import { listedMethods, methodNames } from '../../studies/parameters.ts';
import { type Explorer, useExplorer } from '../state/store.ts';
import { Lane, type Run } from './lane.ts';

export const exploreLane = new Lane('explore');
export const compareLanes = Object.fromEntries(methodNames.map((name) => [name, new Lane(name)])) as Record<
  Method,
  Lane
>;

/** What the controls describe in a view that reconstructs nothing. */
const idleLane = new Lane('idle');
idleLane.store.setState({ status: 'done' });

/** The lanes on show, each with its method. */
export function lanesOf({ settings, view, source }: Explorer): [Lane, Method][] {
  if (source?.saved) return [];
  const isFigure = view.view === 'papers' && view.figure !== 'gallery';
  if (view.view === 'explore' || isFigure) return [[exploreLane, settings.method]];
  if (view.view === 'watch') return [[exploreLane, 'kernel']];
  if (view.view !== 'compare') return [];
  return listedMethods(view).map((method) => [compareLanes[method], method]);
}

/** Reads the run of the chosen method, which is the one that the controls describe. */
export function useRun<Part>(select: (run: Run) => Part): Part {
  const lane = useExplorer((state) => {
    const lanes = lanesOf(state);
    return (lanes.find(([, method]) => method === state.settings.method) ?? lanes.at(0))?.[0] ?? idleLane;
  });
  return useStore(lane.store, select);
}

/** Whether the first picture, which goes before all other work, is out of the way. */
export const useDrawn = () => useRun((run) => run.frame !== undefined || run.status !== 'working');

export const showsPreview = () =>
  lanesOf(useExplorer.getState()).some(([lane]) => lane.store.getState().frame?.stage === 'preview');
