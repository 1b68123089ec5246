import './editor.css';
import { useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Icon, IconButton } from '../icons.tsx';
import { Fault } from '../messages.tsx';
import { readLink, writeLink } from '../state/link.ts';
import { notify, useExplorer } from '../state/store.ts';
import { saveDraft, useDrafts } from './drafts.ts';
import { amendView, closeGuide, currentStepLink, showStep } from './navigation.ts';
import { useStepNumber } from './opened.ts';
import { MAX_STEPS } from './parameters.ts';
import { linkOf, MAX_TEXT, MAX_TITLE, type Sequence, type Step } from './sequence.ts';
import { Sharing } from './sharing.tsx';
import { fitsFile, pack } from './transport.ts';

/** Keeps a copy of the draft in the address. Browsers limit how often that may change, so it waits for typing to end. */
function useAddress(sequence: Sequence) {
  const [typing, setTyping] = useState(false);
  const held = useExplorer(({ view }) => view.sequence);
  useEffect(() => {
    const packed = typing ? held : pack(sequence);
    if (packed !== held) amendView({ sequence: packed });
  }, [sequence, typing, held]);
  return { onInput: () => setTyping(true), onBlur: () => setTyping(false) };
}

function Steps({ sequence, current }: { sequence: Sequence; current: number }) {
  const shown = useRef<HTMLButtonElement>(null);
  useEffect(() => void shown.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' }), [current]);
  return (
    <div className="steps" role="group" aria-label="Steps">
      {sequence.steps.map(({ title, caption }, i) => (
        <button
          key={i}
          ref={i + 1 === current ? shown : undefined}
          type="button"
          aria-pressed={i + 1 === current}
          onClick={() => showStep(sequence, i + 1)}
        >
          <b>{i + 1}</b> <span>{(title || caption).slice(0, 40)}</span>
        </button>
      ))}
    </div>
  );
}

export function Editor({ sequence }: { sequence: Sequence }) {
  const id = useExplorer(({ view }) => view.draft);
  const unsaved = useDrafts((state) => state.unsaved.includes(id));
  const number = useStepNumber(sequence);
  const { steps } = sequence;
  const step = steps[number - 1] as Step | undefined;
  const shownLink = useExplorer(currentStepLink);
  const [deleted, setDeleted] = useState<{ step: Step; number: number }[]>([]);
  const caption = useRef<HTMLTextAreaElement>(null);

  const save = (changes: Partial<Sequence>) => {
    const next = { ...sequence, ...changes };
    const fits = next.steps.length < steps.length || fitsFile(next);
    if (fits) saveDraft(id, next);
    else notify('This sequence is as large as its file may be. Start another.');
    return fits;
  };
  const edit = (changes: Partial<Step>) => save({ steps: steps.with(number - 1, { ...step!, ...changes }) });
  const add = () => {
    const added = steps.toSpliced(number, 0, { link: shownLink, caption: '' });
    flushSync(() => save({ steps: added }) && amendView({ step: number + 1 }));
    caption.current?.focus();
  };
  const shift = (by: number) => {
    if (
      steps[number + by - 1] &&
      save({ steps: steps.toSpliced(number - 1, 1).toSpliced(number + by - 1, 0, step!) })
    )
      amendView({ step: number + by });
  };
  const remove = () => {
    const left = steps.toSpliced(number - 1, 1);
    setDeleted([...deleted, { step: step!, number }]);
    save({ steps: left });
    showStep({ ...sequence, steps: left }, Math.max(Math.min(number, left.length), 1));
  };
  const restore = () => {
    const last = deleted.at(-1)!;
    const restored = steps.toSpliced(last.number - 1, 0, last.step);
    if (!save({ steps: restored })) return;
    setDeleted(deleted.slice(0, -1));
    showStep({ ...sequence, steps: restored }, restored.indexOf(last.step) + 1);
  };
  const full = steps.length >= MAX_STEPS;

  return (
    <section className="guide editor card" aria-label="Sequence editor" {...useAddress(sequence)}>
      <header>
        <input
          type="text"
          aria-label="Title of the sequence"
          placeholder="Title of the sequence"
          maxLength={MAX_TITLE}
          value={sequence.title}
          onChange={(event) => save({ title: event.target.value })}
        />
        <Sharing id={id} sequence={sequence} />
        <IconButton icon="close" label="Close the editor" onClick={closeGuide} />
      </header>
      <div className="strip">
        <button type="button" className="primary" disabled={full} onClick={add}>
          <Icon name="plus" />
          {full ? `At most ${MAX_STEPS} steps` : 'Add this view'}
        </button>
        {step ? (
          <Steps sequence={sequence} current={number} />
        ) : (
          <p className="help">
            Set up any view of the page, add it, and write its caption. Then do the next.
          </p>
        )}
        {deleted.length > 0 && (
          <button type="button" className="small" disabled={full} onClick={restore}>
            <Icon name="reset" />
            Undo delete
          </button>
        )}
      </div>
      {step && (
        <div className="step-form">
          <input
            type="text"
            aria-label="Heading"
            placeholder="Heading, if any"
            maxLength={MAX_TITLE}
            value={step.title ?? ''}
            onChange={(event) => edit({ title: event.target.value || undefined })}
          />
          <textarea
            ref={caption}
            aria-label="Caption"
            placeholder="Caption"
            rows={2}
            maxLength={MAX_TEXT}
            value={step.caption}
            onChange={(event) => edit({ caption: event.target.value })}
          />
          <div className="tools">
            <button
              type="button"
              className="small"
              aria-disabled={shownLink === writeLink(readLink(linkOf(step)))}
              onClick={() => edit({ link: shownLink })}
            >
              Use this view
            </button>
            <button type="button" className="small" aria-disabled={number === 1} onClick={() => shift(-1)}>
              <Icon name="left" />
              Earlier
            </button>
            <button
              type="button"
              className="small"
              aria-disabled={number === steps.length}
              onClick={() => shift(1)}
            >
              Later
              <Icon name="right" />
            </button>
            <button type="button" className="small" onClick={remove}>
              Delete
            </button>
          </div>
        </div>
      )}
      {step?.caption.length === MAX_TEXT && (
        <Fault>A caption holds at most {MAX_TEXT} characters. Go on in another step.</Fault>
      )}
      {step?.prediction && (
        <p className="help">This step also asks a question, which can be edited in the saved file.</p>
      )}
      {unsaved && (
        <Fault>This browser will not store the sequence. Save its file before you leave the page.</Fault>
      )}
    </section>
  );
}
