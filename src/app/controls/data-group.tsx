import { lazy } from 'react';
import type { FileSource } from '../../engine/loaded-files.ts';
import { Icon } from '../icons.tsx';
import { Later } from '../later.tsx';
import { change } from '../state/store.ts';
import { Group } from './group.tsx';

const DataSettings = lazy(() => import('../files/data-settings.tsx'));

export function DataGroup({ source }: { source: FileSource }) {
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
      <Later>
        <DataSettings source={source} />
      </Later>
    </Group>
  );
}
