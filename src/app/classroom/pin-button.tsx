import { useRun } from '../engine/lanes.ts';
import { Icon } from '../icons.tsx';
import { useExplorer } from '../state/store.ts';
import { pin, unpin } from './pin.ts';

/** Only a run's picture can be pinned, but a pin can always be removed. */
export function PinButton() {
  const pinned = useExplorer(({ view }) => view.pinned !== '');
  const drawn = useRun(({ frame }) => !!frame);
  return (
    <button
      type="button"
      className="small"
      title={pinned ? 'Remove the pinned result' : 'Keep this result beside the next, for before and after'}
      aria-pressed={pinned}
      disabled={!pinned && !drawn}
      onClick={pinned ? unpin : pin}
    >
      <Icon name="pin" />
      Pin
    </button>
  );
}
