import { lazy, useState } from 'react';
import { Icon } from '../icons.tsx';
import { Later } from '../later.tsx';
import { useExplorer } from '../state/store.ts';

const ExportDialog = lazy(() => import('./export-dialog.tsx'));

export function ExportButton() {
  const [open, setOpen] = useState(false);
  const hasResult = useExplorer(({ view }) =>
    view.view === 'papers' ? view.figure !== 'gallery' : !['studies', 'lessons'].includes(view.view),
  );
  return (
    <>
      <button type="button" aria-haspopup="dialog" disabled={!hasResult} onClick={() => setOpen(true)}>
        <Icon name="save" />
        <span>Export</span>
      </button>
      {open && (
        <Later>
          <ExportDialog onClose={() => setOpen(false)} />
        </Later>
      )}
    </>
  );
}
