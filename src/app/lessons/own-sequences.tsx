import { useState } from 'react';
import { InputError } from '../../parameters/input-error.ts';
import { pick } from '../files/pick.ts';
import { Icon } from '../icons.tsx';
import { Fault } from '../messages.tsx';
import { deleteDraft, editCopy, openSequenceFile, saveDraft, useDrafts } from './drafts.ts';
import { start } from './navigation.ts';
import { type Sequence, titleOf } from './sequence.ts';
import { Sharing } from './sharing.tsx';

/** The sequences that this browser keeps, newest first, and the means to make or open another. */
export function OwnSequences() {
  const drafts = useDrafts((state) => state.drafts);
  const [deleted, setDeleted] = useState<Record<string, Sequence>>({});
  const [fault, setFault] = useState<string>();
  const listed = Object.entries({ ...deleted, ...drafts }).sort(([a], [b]) => b.localeCompare(a));

  const open = async () => {
    const [file] = await pick();
    try {
      await openSequenceFile(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setFault(error.message);
    }
  };
  const remove = (id: string) => {
    setDeleted({ ...deleted, [id]: drafts[id] });
    deleteDraft(id);
  };

  return (
    <section className="card own-sequences" aria-labelledby="own-sequences">
      <h2 id="own-sequences">Your own sequences</h2>
      <p>
        Save views with captions, and step through them in large type. A sequence is kept in this browser, and
        travels as a single link or file.
      </p>
      <div className="tools">
        <button type="button" className="primary" onClick={() => editCopy({ title: '', steps: [] })}>
          <Icon name="plus" />
          New sequence
        </button>
        <button type="button" onClick={() => void open()}>
          <Icon name="open" />
          Open a sequence file
        </button>
      </div>
      {fault && <Fault>{fault}</Fault>}
      {listed.map(([id, sequence]) => {
        const kept = id in drafts;
        const count = sequence.steps.length;
        return (
          <div key={id} className="draft" role="group" aria-label={titleOf(sequence)}>
            <h3>
              {titleOf(sequence)}{' '}
              <small>{kept ? `${count} ${count === 1 ? 'step' : 'steps'}` : 'deleted'}</small>
            </h3>
            {kept && (
              <button type="button" className="small" onClick={() => start(sequence, { draft: id })}>
                <Icon name="edit" />
                Edit
              </button>
            )}
            {kept && <Sharing id={id} sequence={sequence} />}
            <button
              type="button"
              className="small"
              onClick={() => (kept ? remove(id) : saveDraft(id, sequence))}
            >
              {kept ? 'Delete' : 'Undo delete'}
            </button>
          </div>
        );
      })}
    </section>
  );
}
