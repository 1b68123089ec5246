import type { FileSource } from '../../engine/loaded-files.ts';
import { formatCount } from '../../numerics/format.ts';
import { calibrationParameters } from '../../measurement/calibration/parameters.ts';
import { FoldedSettings, Setting } from '../controls/setting.tsx';
import { namesOf } from '../controls/wording.ts';
import { useRun } from '../engine/lanes.ts';
import { useExplorer } from '../state/store.ts';

/** The dialog has already taken what the files state. */
const units = { ...calibrationParameters.vacuumVariance, words: undefined };

/** The open files, and every assumption made in reading them. */
export default function DataSettings({ source }: { source: FileSource }) {
  const count = useRun(({ frame }) => (frame?.reference?.kind === 'truth' ? undefined : frame?.readingCount));
  const notes = useRun(({ frame }) => frame?.notes.join(' '));
  const hasVacuum = useExplorer(({ settings }) => !!(source.vacuum || settings.vacuumFrom));
  const hasPhases = useExplorer(({ settings }) => !settings.phaseAveraged);
  return (
    <>
      <p className="file-name">{namesOf(source.files)}</p>
      {count !== undefined && (
        <p className="notes">
          {formatCount(count)} readings. {notes}
        </p>
      )}
      <button type="button" className="small" onClick={() => useExplorer.setState({ opening: source.files })}>
        Layout, columns and vacuum
      </button>
      {!hasVacuum && <Setting name="vacuumVariance" parameter={units} resettable={false} />}
      <FoldedSettings
        label={hasPhases ? 'Phases, offset and noise' : 'Offset and noise'}
        names={[
          ...(hasPhases ? (['phaseUnit', 'reversePhase', 'phaseShift'] as const) : []),
          'offset',
          'clearance',
          'acceptFaults',
        ]}
      />
    </>
  );
}
