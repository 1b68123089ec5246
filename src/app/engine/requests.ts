import { identityOf } from '../../engine/request.ts';
import type { Method } from '../../estimators/registry.ts';
import { isHidden } from '../classroom/parameters.ts';
import { leaveOut } from '../state/history.ts';
import { type Explorer, useExplorer } from '../state/store.ts';
import type { Lane } from './lane.ts';
import { exploreLane, lanesOf } from './lanes.ts';

/** What each lane on show was last asked for, and whether that was with its extent held still for a gesture. */
const asked = new Map<Lane, { identity: string; held: boolean }>();

function bringUpToDate(lane: Lane, method: Method, state: Explorer, inputTime: number) {
  const { source, view, dragging } = state;
  const settings = { ...state.settings, method };
  const mystery = isHidden(view) ? view.mystery : '';
  const identity = identityOf({ settings, source, mystery });
  const before = asked.get(lane);
  const unchanged = before?.identity === identity;
  // A picture made with its extent held is made again, once the gesture ends, with the extent that fits.
  if (unchanged && (dragging || !before.held)) return;

  const shown = lane.store.getState().frame?.grid.extent;
  const held = dragging && settings.extent === 'auto' && shown !== undefined;
  if (held) settings.extent = shown;
  asked.set(lane, { identity, held });
  lane.request({ settings, source, mystery, fleeting: dragging }, unchanged ? undefined : inputTime);
}

function update(state: Explorer, inputTime: number) {
  const lanes = new Map(lanesOf(state));
  for (const lane of asked.keys()) {
    if (lanes.has(lane)) continue;
    asked.delete(lane);
    if (lane === exploreLane) lane.stop();
    else lane.clear();
  }
  for (const [lane, method] of lanes) bringUpToDate(lane, method, state, inputTime);
}

/** Asks each lane on show for a new picture whenever a setting that it uses changes. */
export function connectLanes(): void {
  update(useExplorer.getState(), 0);
  useExplorer.subscribe((state) => update(state, window.event?.timeStamp ?? performance.now()));

  // Before the first picture there is no last good one to fall back on.
  exploreLane.store.subscribe(({ frame, problem }, before) => {
    if (!frame && problem && problem !== before.problem) leaveOut(problem.setting, problem.message);
  });
}
