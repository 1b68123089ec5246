import { useRun } from '../engine/lanes.ts';
import { Icon } from '../icons.tsx';

export function ExportButton() {
  const frame = useRun((run) => (run.outdated ? undefined : run.frame));
  const save = async () => (await import('../files/save-result.ts')).saveResult(frame!);
  return (
    <button type="button" disabled={!frame} onClick={() => void save()}>
      <Icon name="save" />
      <span>Save result</span>
    </button>
  );
}
