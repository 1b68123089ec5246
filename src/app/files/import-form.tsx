import { type FormEvent, useRef, useState } from 'react';
import { settingParameters, type Settings } from '../../engine/settings.ts';
import { namesOf } from '../controls/wording.ts';
import { adopt } from './adopt.ts';
import { ASKED, CalibrationForm } from './calibration-form.tsx';
import { type Draft, firstDraft, type Problem } from './draft.ts';
import { Choice, type Editing, Field, RevealedFault } from './fields.tsx';
import { LayoutForm, Parts } from './layout-form.tsx';
import { Previews } from './previews.tsx';
import { inDialogWords } from './remedies.ts';
import { FileInput } from './start.tsx';
import { useInspection } from './use-inspection.ts';

export function Chosen({ files }: { files: File[] }) {
  return (
    <div className="chosen">
      <p className="file-name">{namesOf(files)}</p>
      <label className="drop-zone filled">
        <FileInput />
        <b>Choose other files</b>
      </label>
    </div>
  );
}

/** The files as they are understood, beside everything that decides it. */
export function ImportForm({ files, onDone }: { files: File[]; onDone: () => void }) {
  const [draft, setDraft] = useState(() => firstDraft(files));
  const [refusal, setRefusal] = useState<Problem>();
  const [trying, setTrying] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const { inspection, waiting, fraction } = useInspection(draft);
  const problem = refusal ?? (waiting ? undefined : inspection?.problem);

  const edit = (part: Partial<Draft> | ((now: Draft) => Partial<Draft>)) => {
    setDraft((now) => ({ ...now, ...(typeof part === 'function' ? part(now) : part) }));
    setRefusal(undefined);
  };
  const startAfresh = () => {
    setDraft(firstDraft(files, true));
    setRefusal(undefined);
  };
  const editing: Editing | undefined = inspection && {
    draft,
    inspection,
    problem,
    edit,
    set: (settings) => edit((now) => ({ settings: { ...now.settings, ...settings } })),
  };
  const { acceptFaults } = draft.settings;
  const offersFaults =
    acceptFaults ||
    problem?.setting === 'acceptFaults' ||
    inspection?.summary?.faults.some(({ grave }) => grave);
  const ready = !!inspection?.summary && !waiting && !trying;
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (!ready) return;
    setTrying(true);
    const found = await adopt(draft, inspection, () => !!form.current);
    setTrying(false);
    if (found) setRefusal(found);
    else if (form.current) onDone();
  };

  return (
    <form ref={form} onSubmit={(event) => void submit(event)}>
      <div className={inspection?.table ? 'sides' : 'sides single'}>
        <div className={waiting && inspection ? 'seen stale' : 'seen'}>
          <Chosen files={files} />
          {draft.inherited && (
            <p className="help">
              The settings, with any offset and phase unit, are those of the link or saved result. For other
              readings,{' '}
              <button type="button" className="small" onClick={startAfresh}>
                Start afresh
              </button>
            </p>
          )}
          {editing && <Parts {...editing} />}
          {inspection && <Previews {...inspection} accepted={acceptFaults} />}
        </div>
        {editing && inspection?.table && (
          <div className="asked">
            <LayoutForm {...editing} />
            <CalibrationForm {...editing} summary={inspection.summary} />
            <Choice
              label="Method"
              value={draft.settings.method}
              choices={Object.entries(settingParameters.method.choices)}
              onChange={(method) => editing.set({ method: method as Settings['method'] })}
            />
          </div>
        )}
      </div>
      <footer>
        {(waiting || trying) && (
          <progress aria-label="Reading the files" value={trying ? undefined : fraction} />
        )}
        {problem && !ASKED.includes(problem.setting ?? '') && (
          <RevealedFault message={inDialogWords(problem.message)} />
        )}
        {editing && offersFaults && <Field {...editing} name="acceptFaults" />}
        <button type="button" onClick={onDone}>
          Cancel
        </button>
        <button type="submit" className="primary" disabled={!ready}>
          Reconstruct
        </button>
      </footer>
    </form>
  );
}
