import { lazy } from 'react';
import { isHidden } from '../classroom/parameters.ts';
import { Later } from '../later.tsx';
import { useExplorer } from '../state/store.ts';
import { DataGroup } from './data-group.tsx';
import { DetectorGroup } from './detector-group.tsx';
import { MethodGroup } from './method-group.tsx';
import { StateGroup } from './state-group.tsx';

const SavedSettings = lazy(() => import('../export/saved-settings.tsx'));

export function Sidebar() {
  const source = useExplorer((state) => state.source);
  const hidden = useExplorer(({ view }) => isHidden(view));
  if (source?.saved) {
    return (
      <aside className="sidebar" aria-label="Settings">
        <Later>
          <SavedSettings />
        </Later>
      </aside>
    );
  }
  return (
    <aside className="sidebar" aria-label="Settings">
      {source ? <DataGroup source={source} /> : <StateGroup setting={hidden ? 'target' : 'state'} />}
      <DetectorGroup simulated={!source} />
      <MethodGroup simulated={!source && !hidden} />
      {source && <StateGroup setting="target" />}
    </aside>
  );
}
