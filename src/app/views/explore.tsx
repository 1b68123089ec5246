import { lazy, memo } from 'react';
import { useStore } from 'zustand';
import type { Frame } from '../../engine/frame.ts';
import { usePanel } from '../classroom/embedded.ts';
import { exploreLane } from '../engine/lanes.ts';
import { Later } from '../later.tsx';
import { Maps } from '../panels/maps.tsx';
import { Measurement } from '../panels/measurement.tsx';
import { Tabbed } from '../panels/tabbed.tsx';
import { Placeholder } from '../plots/panel.tsx';
import { useUnhurried } from '../state/steady.ts';
import { useExplorer } from '../state/store.ts';
import { Numbers } from './numbers.tsx';
import { RunMessages, Status } from './status.tsx';
import { NothingYet } from './stopped.tsx';
import { Toolbar } from './toolbar.tsx';

const Posterior = lazy(() => import('../panels/posterior.tsx'));
const Report = lazy(() => import('../panels/report.tsx'));
const Matrices = lazy(() => import('../panels/matrix.tsx'));
const Checks = lazy(() => import('../panels/checks.tsx'));
const PinnedNumbers = lazy(async () => ({
  default: (await import('../classroom/pinned.tsx')).PinnedNumbers,
}));

const Lower = memo(function Lower({ frame }: { frame: Frame }) {
  return (
    <Tabbed
      measurement={<Measurement frame={frame} />}
      posterior={frame.diagnostics.kind === 'bayes' && <Posterior frame={frame} />}
      report={<Report frame={frame} />}
      matrix={<Matrices frame={frame} />}
      checks={<Checks frame={frame} />}
    />
  );
});

function Results() {
  const { frame, outdated, status } = useStore(exploreLane.store);
  const dragging = useExplorer((state) => state.dragging);
  const deferred = useUnhurried(frame);
  const pinned = useExplorer(({ view }) => view.pinned !== '');
  const [numbers, details] = [usePanel('numbers'), usePanel('details')];
  const state = outdated ? 'outdated' : '';
  if (!frame && status === 'stopped') {
    return (
      <div className="card lower" aria-busy={false}>
        <NothingYet lane={exploreLane} />
      </div>
    );
  }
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
        <RunMessages lane={exploreLane} />
        {pinned && numbers && (
          <Later>
            <PinnedNumbers />
          </Later>
        )}
      </div>
      {details && (frame || status === 'working') && (
        <div className={`card lower ${state}`}>{deferred && <Lower frame={deferred} />}</div>
      )}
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
