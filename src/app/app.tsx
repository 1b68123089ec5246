import { lazy, useEffect } from 'react';
import { Sidebar } from './controls/sidebar.tsx';
import { Header } from './header.tsx';
import { IconButton } from './icons.tsx';
import { Later } from './later.tsx';
import { GuideSlot } from './lessons/guide-slot.tsx';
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

const OpenDialog = lazy(() => import('./files/open-dialog.tsx'));

/** Files dropped anywhere go to the dialog. Left to itself, the browser would leave the page to show them. */
function useDroppedFiles() {
  useEffect(() => {
    const over = (event: DragEvent) => event.dataTransfer?.types.includes('Files') && event.preventDefault();
    const drop = (event: DragEvent) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      useExplorer.setState({ opening: [...event.dataTransfer.files] });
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
  useDroppedFiles();
  const Shown = views[view];
  return (
    <>
      <Header />
      <div className="workspace">
        {view !== 'lessons' && <Sidebar />}
        <main>
          <Notice />
          <GuideSlot />
          <Later key={view}>
            <Shown />
          </Later>
          {opening && (
            <Later>
              <OpenDialog files={opening} />
            </Later>
          )}
        </main>
      </div>
    </>
  );
}
