import { lazy, memo } from 'react';
import { useStore } from 'zustand';
import type { Frame } from '../../engine/frame.ts';
import { Segmented } from '../controls/segmented.tsx';
import { exploreLane } from '../engine/lanes.ts';
import { Later } from '../later.tsx';
import { Maps, usePanel } from '../panels/maps.tsx';
import { Measurement } from '../panels/measurement.tsx';
import { Placeholder } from '../plots/panel.tsx';
import { useUnhurried } from '../state/steady.ts';
import { change, useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';
import { Numbers } from './numbers.tsx';
import { Messages, Status } from './status.tsx';
import { Toolbar } from './toolbar.tsx';

const panels = {
  measurement: Measurement,
  posterior: lazy(() => import('../panels/posterior.tsx')),
  report: lazy(() => import('../panels/report.tsx')),
  matrix: lazy(() => import('../panels/matrix.tsx')),
  checks: lazy(() => import('../panels/checks.tsx')),
};

const PinnedNumbers = lazy(async () => ({
  default: (await import('../classroom/pinned.tsx')).PinnedNumbers,
}));

const Lower = memo(function Lower({ frame }: { frame: Frame }) {
  const asked = useExplorer(({ view }) => view.panel);
  const { posterior, ...always } = viewParameters.panel.choices;
  const choices = frame.diagnostics.kind === 'bayes' ? viewParameters.panel.choices : always;
  const panel = asked in choices ? asked : 'measurement';
  const Panels = panels[panel];
  return (
    <>
      <div className="toolbar">
        <Segmented
          look="tabs"
          label={viewParameters.panel.label}
          choices={choices}
          value={panel}
          onChange={(next) => change({ view: { panel: next } })}
        />
      </div>
      <Later key={panel}>
        <Panels frame={frame} />
      </Later>
    </>
  );
});

function Results() {
  const { frame, outdated, status } = useStore(exploreLane.store);
  const dragging = useExplorer((state) => state.dragging);
  const deferred = useUnhurried(frame);
  const pinned = useExplorer(({ view }) => view.pinned !== '');
  const [numbers, details] = [usePanel('numbers'), usePanel('details')];
  const state = outdated ? 'outdated' : '';
  return (
    <>
      <div className={`card upper ${state}`} aria-busy={status === 'working'}>
        <div className="maps">
          {frame ? (
            <Maps frame={frame} />
          ) : (
            ['True state', 'Estimate', 'Error'].map((title) => <Placeholder key={title} title={title} />)
          )}
        </div>
        <div className="numbers">
          {frame && numbers && <Numbers frame={dragging ? (deferred ?? frame) : frame} />}
          <Status lane={exploreLane} />
        </div>
        {pinned && numbers && (
          <Later>
            <PinnedNumbers />
          </Later>
        )}
        <Messages lane={exploreLane} />
      </div>
      {details && <div className={`card lower ${state}`}>{deferred && <Lower frame={deferred} />}</div>}
    </>
  );
}

export function Explore() {
  const toolbar = usePanel('toolbar');
  return (
    <>
      {toolbar && <Toolbar />}
      <Results />
    </>
  );
}
