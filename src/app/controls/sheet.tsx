import './sheet.css';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { createPortal } from 'react-dom';
import { IconButton } from '../icons.tsx';
import { CopyButton } from './copy-button.tsx';

interface SheetProps {
  title: string;
  className: string;
  onClose: () => void;
  children: ReactNode;
}

/** A dialog that hangs from the masthead, and leaves the picture in view. */
export function Sheet({ title, className, onClose, children }: SheetProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => dialog.current!.showModal(), []);
  const close = () => dialog.current!.close();
  // Outside the masthead, whose styles for a phone hide the words on its buttons.
  return createPortal(
    <dialog
      ref={dialog}
      className={`card sheet ${className}`}
      aria-labelledby={id}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div>
        <header>
          <h2 id={id}>{title}</h2>
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        {children}
      </div>
    </dialog>,
    document.body,
  );
}

/** Text to take away. */
export function Code({ label, children }: { label: string; children: string }) {
  return (
    <section aria-label={label}>
      <header>
        <h3>{label}</h3>
        <CopyButton className="small" text={() => children}>
          Copy
        </CopyButton>
      </header>
      <pre tabIndex={0}>{children}</pre>
    </section>
  );
}
