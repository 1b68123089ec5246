import './export-dialog.css';
import { useState } from 'react';
import { pythonFor, repeatCommand } from '../../engine/recipes.ts';
import { formatCount } from '../../numerics/format.ts';
import { type Pieces, readingsOutputs, resultOutputs } from '../../files/results/outputs.ts';
import { Code, Sheet } from '../controls/sheet.tsx';
import { Icon } from '../icons.tsx';
import { Fault } from '../messages.tsx';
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
          <Fault>The file could not be written. Try again once the picture is up to date.</Fault>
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

function Contents({ result, working, preview, automaticDraws, readings }: Exported) {
  const { settings, axis, rho, readingCount = 0 } = result;
  const prefix = preview ? 'wignerscope-preview' : 'wignerscope';
  const stem = `${prefix}-${settings.method}`;
  const whole = () => result;
  const repeated = { ...settings, ...(automaticDraws && { draws: 'auto' as const }) };
  const command = repeatCommand({ ...result, settings: repeated }, `${stem}.json`);
  return (
    <>
      {working && (
        <p className="notice">
          {preview
            ? 'This is only a preview, and the name of a file saved now says so.'
            : 'The analysis has not finished, so a file saved now may lack its error bars.'}
        </p>
      )}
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
          stem={`${prefix}-readings`}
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
      {command && <Code label="Repeat it on the command line">{command}</Code>}
    </>
  );
}

export default function ExportDialog({ onClose }: { onClose: () => void }) {
  const exported = useExported();
  return (
    <Sheet title="Export" className="export" onClose={onClose}>
      {exported ? <Contents {...exported} /> : <p>There is no result for these settings yet.</p>}
    </Sheet>
  );
}
