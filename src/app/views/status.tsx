import { useStore } from 'zustand';
import { cautionsOf } from '../../engine/cautions.ts';
import { keysInUse } from '../../engine/settings.ts';
import { estimators } from '../../estimators/registry.ts';
import { formatSeconds } from '../../figures/format.ts';
import type { Lane } from '../engine/lane.ts';
import { IconButton } from '../icons.tsx';
import { Messages } from '../messages.tsx';
import { useSteady, useUnhurried } from '../state/steady.ts';
import { useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';

const Seconds = ({ seconds }: { seconds: number }) => formatSeconds(useUnhurried(seconds));

/**
 * How a run stands: its progress with the means to pause and stop it, or the time that it took.
 * Stop and Run again share a key, so that they are one button and it keeps the focus.
 */
export function Status({ lane }: { lane: Lane }) {
  const { frame, status, outdated, problem } = useStore(lane.store);
  const dragging = useExplorer((state) => state.dragging);
  if (problem && status === 'done') {
    return (
      <div className="status">
        {frame && 'Last good picture'}
        {!problem.setting && <IconButton key="run" icon="reset" label="Run again" onClick={lane.restart} />}
      </div>
    );
  }
  const preview = frame?.stage === 'preview' ? `. This is a preview ${frame.shortcut ?? ''}`.trimEnd() : '';
  if (status === 'stopped') {
    return (
      <div className="status">
        {!frame ? 'Stopped' : outdated ? 'Stopped. This is the previous result' : `Stopped early${preview}`}
        <IconButton key="run" icon="reset" label="Run again" onClick={lane.restart} />
      </div>
    );
  }
  if (status === 'done' || (dragging && !outdated && frame?.stage !== 'preview')) {
    return <div className="status">{frame && <Seconds seconds={frame.seconds} />}</div>;
  }

  const progress = outdated ? undefined : frame?.progress;
  const pausable = frame && !outdated && estimators[frame.settings.method].slow;
  const label = progress?.label ?? (frame?.stage === 'preview' && !outdated ? 'Preview' : 'Computing');
  return (
    <div className="status working">
      <label>
        {status === 'paused' ? `Paused${preview}` : typeset(label)}
        <progress value={progress?.fraction ?? (status === 'paused' ? 0 : undefined)} />
      </label>
      {pausable && (
        <>
          <IconButton
            icon={status === 'paused' ? 'play' : 'pause'}
            label={status === 'paused' ? 'Resume' : 'Pause'}
            onClick={status === 'paused' ? lane.resume : lane.pause}
          />
          <IconButton icon="step" label="Step" disabled={status !== 'paused'} onClick={lane.step} />
        </>
      )}
      <IconButton key="run" icon="stop" label="Stop" onClick={lane.stop} />
    </div>
  );
}

/** A run's warnings, and its error unless that is shown beside a control. */
export function RunMessages({ lane, prefix }: { lane: Lane; prefix?: string }) {
  const { frame, problem } = useStore(lane.store);
  const besideControl = useExplorer(({ settings, source }) =>
    keysInUse(settings.method, !!source).some((key) => key === problem?.setting),
  );
  // Lines that came and went during a drag would move the page under the finger.
  const lines = useSteady(frame && !problem ? cautionsOf(frame).join('\n') : '');
  return (
    <Messages
      fault={besideControl && frame && !prefix ? undefined : problem?.message}
      warnings={lines ? lines.split('\n') : []}
      prefix={prefix}
    />
  );
}
