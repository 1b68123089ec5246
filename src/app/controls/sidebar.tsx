import { useExplorer } from '../state/store.ts';
import { DataGroup } from './data-group.tsx';
import { DetectorGroup } from './detector-group.tsx';
import { MethodGroup } from './method-group.tsx';
import { StateGroup } from './state-group.tsx';

export function Sidebar() {
  const source = useExplorer((state) => state.source);
  return (
    <aside className="sidebar" aria-label="Settings">
      {source ? <DataGroup source={source} /> : <StateGroup setting="state" />}
      <DetectorGroup simulated={!source} />
      <MethodGroup simulated={!source} />
      {source && <StateGroup setting="target" />}
    </aside>
  );
}
