import './export-dialog.css';
import { useEffect, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { pythonFor, repeatCommand } from '../../engine/recipes.ts';
import { formatCount } from '../../figures/format.ts';
import { type Pieces, readingsOutputs, resultOutputs } from '../../files/results/outputs.ts';
import { Icon, IconButton } from '../icons.tsx';
import { typeset } from '../typeset.tsx';
import { download } from './download.ts';
import { type Exported, useExported } from './use-exported.ts';

const FORMAT_LABELS: Record<string, string> = { json: 'JSON', csv: 'CSV', npz: '.npz' };
/** Writing gives the page a turn this often. */
const TURN_MS = 30;

async function save(name: string, pieces: Pieces) {
  const parts: Blob[] = [];
  let pending: BlobPart[] = [];
  let turn = performance.now();
  for (const piece of pieces) {
    pending.push(piece);
    if (performance.now() - turn < TURN_MS) continue;
    parts.push(new Blob(pending));
    pending = [];
    await new Promise((resolve) => setTimeout(resolve));
    turn = performance.now();
  }
  download(name, [...parts, ...pending]);
}

interface RowProps<Whole> {
  label: string;
  help: string;
  /** The file's name, without its ending. */
  stem: string;
  writers: Record<string, (whole: Whole) => Pieces>;
  /** Without it there is nothing to save. */
  whole?: () => Whole | Promise<Whole | undefined>;
}

function Row<Whole>({ label, help, stem, writers, whole }: RowProps<Whole>) {
  const [status, setStatus] = useState<'writing' | 'failed'>();
  const write = async (format: string) => {
    if (status === 'writing') return;
    setStatus('writing');
    try {
      await save(`${stem}.${format}`, writers[format]((await whole!())!));
      setStatus(undefined);
    } catch {
      setStatus('failed');
    }
  };
  return (
    <li>
      <div>
        <b>{typeset(label)}</b>
        {status === 'failed' ? (
          <p className="fault" role="alert">
            The file could not be written. Try again once the picture is up to date.
          </p>
        ) : (
          <p className="help">{help}</p>
        )}
      </div>
      {status === 'writing' && <progress aria-label="Writing the file" />}
      {Object.keys(writers).map((format) => (
        <button
          key={format}
          type="button"
          aria-label={`${label} as ${FORMAT_LABELS[format]}`}
          disabled={!whole}
          onClick={() => void write(format)}
        >
          {FORMAT_LABELS[format]}
        </button>
      ))}
    </li>
  );
}

function Code({ label, children }: { label: string; children: string }) {
  const [outcome, setOutcome] = useState<{ of: string; text: string }>();
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(children);
      setOutcome({ of: children, text: 'Copied' });
    } catch {
      setOutcome({ of: children, text: 'Select it and copy by hand' });
    }
  };
  return (
    <section aria-label={label}>
      <header>
        <h3>{label}</h3>
        <button type="button" className="small" onClick={() => void copy()}>
          <Icon name="copy" />
          <span aria-live="polite">{outcome?.of === children ? outcome.text : 'Copy'}</span>
        </button>
      </header>
      <pre tabIndex={0}>{children}</pre>
    </section>
  );
}

function Contents({ result, working, readings }: Exported) {
  const { settings, axis, rho, readingCount = 0 } = result;
  const stem = `wignerscope-${settings.method}`;
  const whole = () => result;
  const command = repeatCommand(result);
  return (
    <>
      {working && <p className="notice">The analysis has not finished. A file saved now says so.</p>}
      <ul>
        <Row
          label="Result"
          help="All numbers and settings. It opens here again."
          stem={stem}
          writers={{ json: resultOutputs.result.json }}
          whole={whole}
        />
        <Row
          label="Wigner function W"
          help={`${axis.length} × ${axis.length} points${result.uncertainty ? ', with standard deviations' : ''}.`}
          stem={`${stem}-wigner`}
          writers={resultOutputs.wigner}
          whole={whole}
        />
        <Row
          label="Density matrix ρ"
          help={rho ? `${rho.re.length} Fock levels.` : 'The kernel method gives none.'}
          stem={`${stem}-rho`}
          writers={resultOutputs.rho}
          whole={rho && whole}
        />
        <Row
          label="Readings"
          help={
            readings
              ? `${formatCount(readingCount)}, in radians and with vacuum variance ½.`
              : 'A result file holds none.'
          }
          stem="wignerscope-readings"
          writers={readingsOutputs.readings}
          whole={readings}
        />
      </ul>
      <p className="help">
        For a figure as SVG or PNG, press <Icon name="save" /> <span className="unseen">Save this plot</span>{' '}
        in the corner of any plot.
      </p>
      <Code label={rho ? 'Load it into QuTiP' : 'Load it into Python'}>
        {pythonFor(result, `${stem}.json`)}
      </Code>
      {command && <Code label="Repeat it on the command line">{`${command} --out ${stem}.json`}</Code>}
    </>
  );
}

export default function ExportDialog({ onClose }: { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  const exported = useExported();
  useEffect(() => dialog.current!.showModal(), []);
  const close = () => dialog.current!.close();
  // Outside the masthead, whose styles for a phone hide the words on its buttons.
  return createPortal(
    <dialog
      ref={dialog}
      className="export"
      aria-labelledby={title}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      <div>
        <header>
          <h2 id={title}>Export</h2>
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        {exported ? <Contents {...exported} /> : <p>There is no result for these settings yet.</p>}
      </div>
    </dialog>,
    document.body,
  );
}
