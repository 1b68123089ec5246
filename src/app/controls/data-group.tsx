import type { FileSource } from '../../engine/session.ts';
import { formatCount } from '../../figures/format.ts';
import { calibrationParameters } from '../../measurement/calibration-parameters.ts';
import { useRun } from '../engine/lanes.ts';
import { Icon } from '../icons.tsx';
import { change } from '../state/store.ts';
import { Group } from './group.tsx';
import { FoldedSettings, Setting } from './setting.tsx';

export const namesOf = (files: File[]) =>
  files.length > 1 ? `${files[0].name} and ${files.length - 1} more` : files[0].name;

/** The dialog has already taken what the files state. */
const units = { ...calibrationParameters.vacuumVariance, words: undefined };

/** The open files, and every assumption made in reading them. */
export function DataGroup({ source }: { source: FileSource }) {
  const count = useRun(({ frame }) => (frame?.reference?.kind === 'truth' ? undefined : frame?.readingCount));
  const notes = useRun(({ frame }) => frame?.notes.join(' '));
  const close = (
    <button
      type="button"
      className="small"
      onClick={() => change({ source: undefined, view: { zoom: '', map: 'error' } })}
    >
      <Icon name="close" />
      Close data
    </button>
  );
  return (
    <Group title="Data" tools={close}>
      <p className="file-name">{namesOf(source.files)}</p>
      {count !== undefined && (
        <p className="notes">
          {formatCount(count)} readings. {notes}
        </p>
      )}
      <Setting name="vacuumVariance" parameter={units} resettable={false} />
      <FoldedSettings label="Phases and offset" names={['phaseUnit', 'reversePhase', 'offset', 'phases']} />
    </Group>
  );
}
