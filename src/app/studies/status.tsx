import { formatSeconds } from '../../figures/format.ts';
import { studyCsv } from '../../studies/csv.ts';
import { download } from '../export/download.ts';
import { Icon, IconButton } from '../icons.tsx';
import { Messages } from '../messages.tsx';
import type { LiveStudy } from './runner.ts';

/** A study's progress with the means to stop it, or how it ended, and its table to save. */
export function StudyStatus({ run }: { run: LiveStudy }) {
  const { study, status, outdated, problem, stop, restart } = run;
  const current = outdated || !study?.progress ? undefined : study;
  const percent = `${Math.floor(100 * (current?.progress ?? 0))}%`;
  const working = status === 'working';
  return (
    <div className="tools">
      <div className="status">
        {working && (
          <label>
            Repeating the experiment
            <progress value={current?.progress} />
          </label>
        )}
        {status === 'stopped' && `Stopped at ${percent}`}
        {status === 'done' && current && formatSeconds(current.seconds)}
        {(status !== 'done' || (problem && !problem.setting)) && (
          <IconButton
            icon={working ? 'stop' : 'reset'}
            label={working ? 'Stop the study' : 'Run the study again'}
            onClick={working ? stop : restart}
          />
        )}
      </div>
      <button
        type="button"
        className="small"
        disabled={!current}
        onClick={() => download(`wignerscope-study-${current!.against}.csv`, [studyCsv(current!)])}
      >
        <Icon name="save" />
        Save CSV
      </button>
    </div>
  );
}

export function StudyMessages({ run: { study, outdated, problem } }: { run: LiveStudy }) {
  return <Messages fault={problem?.message} warnings={outdated ? [] : study?.warnings} />;
}
