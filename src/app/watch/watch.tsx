import './watch.css';
import { useStore } from 'zustand';
import { ViewChoice } from '../controls/view-control.tsx';
import { exploreLane } from '../engine/lanes.ts';
import { useExplorer } from '../state/store.ts';
import { RunMessages, Status } from '../views/status.tsx';
import { NothingYet } from '../views/stopped.tsx';
import { FourierScene } from './fourier-scene.tsx';
import { ProjectionScene } from './projection-scene.tsx';
import { ReadingsScene } from './readings-scene.tsx';
import { ShadowScene } from './shadow-scene.tsx';

const scenes = {
  readings: ReadingsScene,
  shadow: ShadowScene,
  projection: ProjectionScene,
  fourier: FourierScene,
};

export default function Watch() {
  const scene = useExplorer(({ view }) => view.scene);
  const { frame, status } = useStore(exploreLane.store);
  const Scene = scenes[scene];
  const shown = frame?.diagnostics.kind === 'kernel' ? frame : undefined;
  const nothing = !shown && status === 'stopped';
  return (
    <div className="card watch">
      <div className="toolbar tab-bar">
        <ViewChoice name="scene" look="tabs" resets={{ playing: false }} />
        {status !== 'done' && !nothing && <Status lane={exploreLane} />}
      </div>
      {shown ? (
        <Scene frame={shown} />
      ) : (
        <div aria-busy={status === 'working'}>{nothing && <NothingYet lane={exploreLane} />}</div>
      )}
      <RunMessages lane={exploreLane} />
    </div>
  );
}
