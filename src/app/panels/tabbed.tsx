import type { ReactNode } from 'react';
import { ViewChoice } from '../controls/view-control.tsx';
import { Later } from '../later.tsx';
import { useExplorer } from '../state/store.ts';
import type { View } from '../state/view.ts';

/** The lower tabs, over the panels of the chosen one or else of the first. A tab that has no panels is left out. */
export function Tabbed(tabs: Partial<Record<View['panel'], ReactNode>>) {
  const asked = useExplorer(({ view }) => view.panel);
  const offered = (Object.keys(tabs) as View['panel'][]).filter((name) => !!tabs[name]);
  const shown = tabs[asked] ? asked : offered[0];
  return (
    <>
      <div className="toolbar tab-bar">
        <ViewChoice name="panel" look="tabs" only={offered} value={shown} />
      </div>
      <Later key={shown}>{tabs[shown]}</Later>
    </>
  );
}
