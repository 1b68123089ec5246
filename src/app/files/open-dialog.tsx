import './dialog.css';
import { useEffect, useId, useRef, useState } from 'react';
import { InputError } from '../../parameters/input-error.ts';
import { openSaved } from '../export/open-saved.ts';
import { IconButton } from '../icons.tsx';
import { useExplorer } from '../state/store.ts';
import { filesIn, open } from './chosen-files.ts';
import { RevealedFault } from './fields.tsx';
import { Chosen, ImportForm } from './import-form.tsx';
import { Start } from './start.tsx';

/** Files that have turned out to be no saved result or state: readings, or else a damaged result. */
interface Sorted {
  files: File[];
  key: number;
  fault?: string;
}

function usePaste() {
  useEffect(() => {
    const paste = ({ clipboardData, target }: ClipboardEvent) => {
      if (clipboardData && !(target as Element).matches('input[type=text]')) open(filesIn(clipboardData));
    };
    addEventListener('paste', paste);
    return () => removeEventListener('paste', paste);
  }, []);
}

export default function OpenDialog({ files }: { files: File[] }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  const [sorted, setSorted] = useState<Sorted>();
  const close = () => dialog.current?.close();
  useEffect(() => dialog.current!.showModal(), []);
  usePaste();

  useEffect(() => {
    if (files.length === 0) return;
    let wanted = true;
    const sort = (fault?: string) =>
      wanted && setSorted((last) => ({ files, key: (last?.key ?? 0) + 1, fault }));
    openSaved(files).then(
      (opened) => (opened ? dialog.current?.close() : sort()),
      // Any other failure is the reader's to name.
      (error) => sort(error instanceof InputError ? error.message : undefined),
    );
    return () => void (wanted = false);
  }, [files]);

  return (
    <dialog
      ref={dialog}
      className="card import"
      aria-labelledby={title}
      onClose={() => useExplorer.setState({ opening: undefined })}
    >
      <header>
        <h2 id={title}>Open data</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </header>
      {!sorted && <Start />}
      {sorted && !sorted.fault && <ImportForm key={sorted.key} files={sorted.files} onDone={close} />}
      {sorted?.fault && (
        <div className="start">
          <Chosen files={sorted.files} />
          <RevealedFault message={sorted.fault} />
        </div>
      )}
    </dialog>
  );
}
