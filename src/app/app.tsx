import { lazy, useEffect } from 'react';
import { Sidebar } from './controls/sidebar.tsx';
import { Header } from './header.tsx';
import { IconButton } from './icons.tsx';
import { Later } from './later.tsx';
import { GuideSlot } from './lessons/guide-slot.tsx';
import { OfflineCopy } from './offline/offline-copy.ts';
import { useExplorer } from './state/store.ts';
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

/** Files dropped anywhere go to the dialog. Left to itself, the browser would leave the page to show them. */
function useDroppedFiles() {
  useEffect(() => {
    const over = (event: DragEvent) => event.dataTransfer?.types.includes('Files') && event.preventDefault();
    const drop = (event: DragEvent) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      if (useExplorer.getState().view.embed) return;
      // A drop's entries can be had only while it is being handled.
      const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
      if (entries.some(({ isDirectory }) => isDirectory))
        void import('./files/chosen-files.ts').then(({ openEntries }) => openEntries(entries));
      else useExplorer.setState({ opening: [...event.dataTransfer.files] });
    };
    addEventListener('dragover', over);
    addEventListener('drop', drop);
    return () => {
      removeEventListener('dragover', over);
      removeEventListener('drop', drop);
    };
  }, []);
}

function Notice() {
  const notice = useExplorer((state) => state.notice);
  if (!notice) return null;
  return (
    <div className="notice">
      <p role="alert">{notice}</p>
      <IconButton icon="close" label="Dismiss" onClick={() => useExplorer.setState({ notice: undefined })} />
    </div>
  );
}

export function App() {
  const view = useExplorer((state) => state.view.view);
  const opening = useExplorer((state) => state.opening);
  const saved = useExplorer((state) => state.source?.saved);
  const sharing = useExplorer((state) => state.sharing);
  const embed = useExplorer((state) => state.view.embed);
  const mystery = useExplorer((state) => state.view.mystery);
  useDroppedFiles();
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
          <Notice />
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
