import type { ComponentProps } from 'react';
import { IconButton } from './icons.tsx';

export const Fault = (line: ComponentProps<'p'>) => <p className="fault" role="alert" {...line} />;

/** Stands across the page until it is dismissed. */
export function Notice({ text, onDismiss }: { text: string; onDismiss: () => void }) {
  return (
    <div className="notice">
      <p role="alert">{text}</p>
      <IconButton icon="close" label="Dismiss" onClick={onDismiss} />
    </div>
  );
}

interface MessagesProps {
  fault?: string;
  warnings?: string[];
  /** Says whose they are. */
  prefix?: string;
}

/** What stands under a result: its error, and its warnings. */
export function Messages({ fault, warnings = [], prefix = '' }: MessagesProps) {
  return (
    <div className="messages">
      {fault && <Fault>{prefix + fault}</Fault>}
      {warnings.map((warning) => (
        <p key={warning}>{prefix + warning}</p>
      ))}
    </div>
  );
}
