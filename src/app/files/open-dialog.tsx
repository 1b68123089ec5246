import './dialog.css';
import { useEffect, useId, useMemo, useRef, useState } from 'react';
import type { Outcome } from '../../engine/frame.ts';
import type { FileSource } from '../../engine/session.ts';
import { formatCount } from '../../figures/format.ts';
import { calibrationParameters } from '../../measurement/calibration-parameters.ts';
import type { RecordingSummary } from '../../measurement/calibration.ts';
import type { PhaseUnit } from '../../measurement/recording.ts';
import { Control } from '../controls/control.tsx';
import { namesOf } from '../controls/data-group.tsx';
import { ask, failure } from '../engine/worker.ts';
import { IconButton } from '../icons.tsx';
import { useExplorer } from '../state/store.ts';
import { CalibrationForm } from './calibration-form.tsx';

const keys = new WeakMap<File[], string>();

function sourceOf(files: File[]): FileSource {
  if (!keys.has(files)) keys.set(files, crypto.getRandomValues(new Uint32Array(2)).join('-'));
  return { key: keys.get(files)!, files };
}

function Contents({ source, onDone }: { source: FileSource; onDone: () => void }) {
  const [phases, setPhases] = useState('');
  // The photon numbers beside the units are surer once the unit of phase is known.
  const [phaseUnit, setPhaseUnit] = useState<PhaseUnit>();
  const [read, setRead] = useState<{ phases: string; outcome: Outcome<RecordingSummary> }>();
  useEffect(() => {
    let wanted = true;
    void ask((session) => session.inspect(source, { phases, phaseUnit }))
      .catch(failure)
      .then((outcome) => wanted && setRead({ phases, outcome }));
    return () => void (wanted = false);
  }, [source, phases, phaseUnit]);

  const outcome = read?.phases === phases ? read.outcome : undefined;
  const summary = outcome && 'value' in outcome ? outcome.value : undefined;
  const problem = outcome && 'problem' in outcome ? outcome.problem : undefined;
  const needsPhases = phases !== '' || problem?.setting === 'phases';
  return (
    <>
      <div>
        <p className="file-name">{namesOf(source.files)}</p>
        {!outcome && <progress aria-label="Reading the files" />}
        {summary && (
          <p className="notes">{[`${formatCount(summary.count)} readings.`, ...summary.notes].join(' ')}</p>
        )}
        {problem && (
          <p className="fault" role="alert">
            {problem.message}
          </p>
        )}
      </div>
      {needsPhases && (
        <Control
          name="phases"
          parameter={calibrationParameters.phases}
          value={phases}
          onChange={(text) => setPhases(String(text))}
        />
      )}
      {summary && (
        <CalibrationForm
          source={source}
          phases={phases}
          summary={summary}
          onPhaseUnit={setPhaseUnit}
          onDone={onDone}
        />
      )}
    </>
  );
}

export default function OpenDialog({ files }: { files: File[] }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  const source = useMemo(() => (files.length > 0 ? sourceOf(files) : undefined), [files]);
  useEffect(() => dialog.current!.showModal(), []);
  const close = () => dialog.current?.close();

  return (
    <dialog ref={dialog} aria-labelledby={title} onClose={() => useExplorer.setState({ opening: undefined })}>
      <header>
        <h2 id={title}>Open data</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </header>
      <label className={source ? 'drop-zone filled' : 'drop-zone'}>
        <input
          type="file"
          multiple
          autoFocus
          className="unseen"
          onChange={({ target }) => {
            if (target.files?.length) useExplorer.setState({ opening: [...target.files] });
            // The same file may be chosen again, once it has been put right.
            target.value = '';
          }}
        />
        <b>{source ? 'Choose other files' : 'Drop files here, or choose them'}</b>
        {!source && (
          <span className="help">
            A table of phase and quadrature, or a text or .npy file for each phase.
            <br />
            They are read on this machine, and nothing is uploaded.
          </span>
        )}
      </label>
      {source && <Contents key={source.key} source={source} onDone={close} />}
    </dialog>
  );
}
