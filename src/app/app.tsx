import { lazy } from 'react';
import { Sidebar } from './controls/sidebar.tsx';
import { Header } from './header.tsx';
import { Later } from './later.tsx';
import { GuideSlot } from './lessons/guide-slot.tsx';
import { Notice } from './messages.tsx';
import { OfflineCopy } from './offline/offline-copy.ts';
import { notify, useExplorer } from './state/store.ts';
import { Explore } from './views/explore.tsx';

const views = {
  explore: Explore,
  compare: lazy(() => import('./views/compare.tsx')),
  watch: lazy(() => import('./watch/watch.tsx')),
  studies: lazy(() => import('./studies/studies.tsx')),
  papers: lazy(() => import('./papers/papers.tsx')),
  lessons: lazy(() => import('./lessons/lessons.tsx')),
};

const SavedResult = lazy(() => import('./export/saved-result.tsx'));
const MysteryBanner = lazy(() => import('./classroom/mystery-banner.tsx'));
const EmbedControls = lazy(() => import('./classroom/embed-controls.tsx'));
const ShareDialog = lazy(() => import('./classroom/share-dialog.tsx'));
const OpenDialog = lazy(() => import('./files/open-dialog.tsx'));

export function App() {
  const view = useExplorer((state) => state.view.view);
  const opening = useExplorer((state) => state.opening);
  const saved = useExplorer((state) => state.source?.saved);
  const sharing = useExplorer((state) => state.sharing);
  const embed = useExplorer((state) => state.view.embed);
  const mystery = useExplorer((state) => state.view.mystery);
  const notice = useExplorer((state) => state.notice);
  const Shown = saved ? SavedResult : views[view];
  return (
    <>
      {!embed && <Header />}
      <div className="workspace">
        {view !== 'lessons' &&
          (embed ? (
            <Later>
              <EmbedControls />
            </Later>
          ) : (
            <Sidebar />
          ))}
        <main>
          {notice && <Notice text={notice} onDismiss={() => notify()} />}
          <GuideSlot />
          {mystery && (
            <Later>
              <MysteryBanner />
            </Later>
          )}
          <Later key={view}>
            <Shown />
          </Later>
          {opening && (
            <Later>
              <OpenDialog files={opening} />
            </Later>
          )}
          {sharing && (
            <Later>
              <ShareDialog first={sharing} onClose={() => useExplorer.setState({ sharing: undefined })} />
            </Later>
          )}
        </main>
      </div>
      <OfflineCopy />
    </>
  );
}
