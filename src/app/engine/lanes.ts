import { useStore } from 'zustand';
import { identityOf } from '../../engine/request.ts';
import type { Settings } from '../../engine/settings.ts';
import type { Method } from '../../estimators/registry.ts';
import { listedMethods, methodNames } from '../../studies/parameters.ts';
import { isHidden } from '../classroom/parameters.ts';
import { leaveOut } from '../state/history.ts';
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
function lanesOf({ settings, view, source }: Explorer): [Lane, Method][] {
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

/** Asks each lane on show for a new picture whenever a setting that it uses changes. */
export function connectLanes(): void {
  const asked = new Map<Lane, string>();

  const update = (state: Explorer, inputTime: number) => {
    const { source, view, dragging } = state;
    const mystery = isHidden(view) ? view.mystery : '';
    const lanes = new Map(lanesOf(state));
    for (const lane of asked.keys()) {
      if (lanes.has(lane)) continue;
      asked.delete(lane);
      if (lane === exploreLane) lane.stop();
      else lane.clear();
    }
    for (const [lane, method] of lanes) {
      const settings: Settings = { ...state.settings, method };
      const identity = identityOf({ settings, source, mystery });
      // A picture made with its extent held is made again, once the gesture ends, with the extent that fits.
      const shown = lane.store.getState().frame?.grid.extent;
      const holds = dragging && settings.extent === 'auto' && shown !== undefined;
      const before = asked.get(lane);
      if (before === identity || (dragging && before === `held ${identity}`)) continue;
      asked.set(lane, holds ? `held ${identity}` : identity);
      const request = {
        settings: holds ? { ...settings, extent: shown } : settings,
        source,
        mystery,
        fleeting: dragging,
      };
      lane.request(request, before === `held ${identity}` ? undefined : inputTime);
    }
  };
  update(useExplorer.getState(), 0);
  useExplorer.subscribe((state) => update(state, window.event?.timeStamp ?? performance.now()));

  // Before the first picture there is no last good one to fall back on.
  exploreLane.store.subscribe(({ frame, problem }, before) => {
    if (!frame && problem && problem !== before.problem) leaveOut(problem.setting, problem.message);
  });
}
