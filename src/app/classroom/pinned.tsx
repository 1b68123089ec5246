import './pinned.css';
import { useEffect, useMemo } from 'react';
import { useStore } from 'zustand';
import { keysInUse, settingParameters } from '../../engine/settings.ts';
import { settingText } from '../controls/wording.ts';
import { Placeholder } from '../plots/panel.tsx';
import { PhaseSpacePanel } from '../plots/phase-space-panel.tsx';
import { readLink } from '../state/link.ts';
import { useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import { Numbers } from '../views/numbers.tsx';
import { Status } from '../views/status.tsx';
import { NOT_REACHED } from '../views/stopped.tsx';
import { isHidden } from './parameters.ts';
import { pinnedFiles, pinnedLane } from './pin.ts';

function usePinned() {
  const pinned = useExplorer(({ view }) => view.pinned);
  return useMemo(() => {
    const { faults, ...linked } = readLink(pinned);
    const source = pinnedFiles.get(pinned);
    const lost = linked.fromFiles && !source;
    return {
      ...linked,
      source,
      fault: lost ? 'It was made with data files, which a link never holds.' : faults.at(0),
    };
  }, [pinned]);
}

/** The pinned estimate, on the present one's colour scale. */
export function PinnedMap({ limit }: { limit: number }) {
  const { settings, view, source, fault } = usePinned();
  const { frame, outdated, problem, status } = useStore(pinnedLane.store);

  useEffect(() => {
    if (fault) return;
    pinnedLane.request({ settings, source, mystery: isHidden(view) ? view.mystery : '', fleeting: false });
    return pinnedLane.clear;
  }, [settings, view, source, fault]);

  const panel = { title: 'Pinned estimate', className: 'pinned' };
  if (!frame)
    return (
      <Placeholder {...panel}>
        {fault ?? problem?.message ?? (status === 'stopped' && NOT_REACHED)}
      </Placeholder>
    );
  const { wigner, grid } = frame;
  return (
    <PhaseSpacePanel
      {...panel}
      stale={outdated}
      field={wigner}
      grid={grid}
      palette="wigner"
      limit={limit}
      label="W"
    />
  );
}

/** Its numbers, and what has changed since. */
export function PinnedNumbers() {
  const before = usePinned();
  const frame = useStore(pinnedLane.store, (run) => run.frame);
  const settings = useExplorer((state) => state.settings);
  const source = useExplorer((state) => state.source);

  if (before.fault) return null;
  const shared = keysInUse(settings.method, !!source).filter(
    (key) =>
      keysInUse(before.settings.method, before.fromFiles).includes(key) &&
      !(key === 'state' && isHidden(before.view)),
  );
  const changed = shared.filter((key) => settings[key] !== before.settings[key]);
  const otherReadings = source?.key !== before.source?.key;
  return (
    <div className="numbers pinned-numbers">
      {frame && <Numbers frame={frame} />}
      <Status lane={pinnedLane} />
      <p className="help">
        <b>Pinned</b>
        {otherReadings ? ' · Other readings' : changed.length === 0 && ' · Now change a setting, and compare'}
        {changed.map((key) => (
          <span key={key}>
            {' · '}
            {typeset(settingParameters[key].label)}: {settingText(key, before.settings[key])} →{' '}
            {settingText(key, settings[key])}
          </span>
        ))}
      </p>
    </div>
  );
}
