import { type ReactNode, useEffect, useState } from 'react';
import { Icon, type IconName } from '../icons.tsx';

const SHOWN_MS = 2000;

interface CopyProps {
  text: () => string;
  icon?: IconName;
  className?: string;
  disabled?: boolean;
  children: ReactNode;
}

/** Copies to the clipboard, and says for a moment whether it could. */
export function CopyButton({ text, icon = 'copy', children, ...button }: CopyProps) {
  const [outcome, setOutcome] = useState<'Copied' | 'The browser refused'>();
  useEffect(() => {
    const timer = setTimeout(setOutcome, SHOWN_MS, undefined);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome('Copied');
    } catch {
      setOutcome('The browser refused');
    }
  };
  return (
    <button type="button" {...button} onClick={() => void copy()}>
      <Icon name={outcome ? (outcome === 'Copied' ? 'check' : 'close') : icon} />
      <span aria-live="polite">{outcome ?? children}</span>
    </button>
  );
}
