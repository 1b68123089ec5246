import { type InputHTMLAttributes, useState } from 'react';
import { InputError } from '../../parameters/input-error.ts';

export interface TextBoxProps extends InputHTMLAttributes<HTMLInputElement> {
  text: string;
  /** Takes what was typed, or throws an InputError. */
  onEnter: (text: string) => void;
  onFault: (message: string | undefined) => void;
}

/** Applies its text on Enter or on leaving. Refused text stays, to be put right; Escape drops it. */
export function TextBox({ text, onEnter, onFault, ...input }: TextBoxProps) {
  const [draft, setDraft] = useState<{ typed: string; over: string }>();
  const typed = draft?.over === text ? draft.typed : undefined;
  const drop = () => {
    setDraft(undefined);
    onFault(undefined);
  };
  const enter = () => {
    try {
      if (typed !== undefined) onEnter(typed);
      drop();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onFault(error.message);
    }
  };
  return (
    <input
      type="text"
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      {...input}
      value={typed ?? text}
      onChange={(event) => setDraft({ typed: event.target.value, over: text })}
      onBlur={enter}
      onKeyDown={(event) => {
        if (event.key === 'Enter') enter();
        if (event.key === 'Escape') drop();
      }}
    />
  );
}
