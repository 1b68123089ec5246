import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Lane } from '../engine/lane.ts';
import { useRun } from '../engine/lanes.ts';
import { Icon } from '../icons.tsx';

export const NOT_REACHED = 'The run stopped before it got this far.';

/** A promise of what the run will give, which is withdrawn if it stops or fails first. */
export function Awaited({ children }: { children?: ReactNode }) {
  return useRun(({ status, problem }) => status === 'stopped' || !!problem) ? NOT_REACHED : children;
}

/** Takes the place of all the panels when a run was stopped with nothing to show. */
export function NothingYet({ lane }: { lane: Lane }) {
  const restart = () => {
    flushSync(lane.restart);
    document.querySelector<HTMLElement>('.status [aria-label=Stop]')?.focus();
  };
  return (
    <div className="placeholder nothing-yet">
      <p role="status">Stopped before the first picture. Changing a setting starts a new run.</p>
      <button type="button" className="primary" autoFocus onClick={restart}>
        <Icon name="reset" />
        Run again
      </button>
    </div>
  );
}
