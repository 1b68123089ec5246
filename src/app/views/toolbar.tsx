import { PinButton } from '../classroom/pin-button.tsx';
import { DimensionSwitch } from '../controls/dimension-switch.tsx';
import { useRun } from '../engine/lanes.ts';
import { IconButton } from '../icons.tsx';
import { change, useExplorer } from '../state/store.ts';
import { zoomBy } from '../state/zoom.ts';
import { Presets } from './presets.tsx';

export function Toolbar() {
  const extent = useRun(({ frame }) => frame?.grid.extent);
  const zoomed = useExplorer(({ view }) => view.zoom !== '');
  const presets = useExplorer(({ view, source }) => !view.embed && !view.mystery && !source);
  const exploring = useExplorer(({ view }) => view.view === 'explore');
  const zoom = (by: number) => () => change({ view: { zoom: zoomBy(by, extent!) } });
  return (
    <div className="toolbar map-tools">
      {presets ? <Presets /> : <span />}
      <div className="tools">
        {exploring && <PinButton />}
        <IconButton icon="minus" label="Zoom out" disabled={!extent || !zoomed} onClick={zoom(1 / 1.5)} />
        <IconButton icon="plus" label="Zoom in" disabled={!extent} onClick={zoom(1.5)} />
        <IconButton icon="fit" label="Show the whole map" disabled={!extent || !zoomed} onClick={zoom(0)} />
        <DimensionSwitch name="display" raised="surface" />
      </div>
    </div>
  );
}
