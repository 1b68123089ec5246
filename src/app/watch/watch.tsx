import './watch.css';
import { useStore } from 'zustand';
import { ViewChoice } from '../controls/view-control.tsx';
import { exploreLane } from '../engine/lanes.ts';
import { useExplorer } from '../state/store.ts';
import { RunMessages, Status } from '../views/status.tsx';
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
  return (
    <div className="card watch">
      <div className="toolbar tab-bar">
        <ViewChoice name="scene" look="tabs" resets={{ playing: false }} />
        {status !== 'done' && <Status lane={exploreLane} />}
      </div>
      {frame?.diagnostics.kind === 'kernel' ? (
        <Scene frame={frame} />
      ) : (
        <div aria-busy={status === 'working'} />
      )}
      <RunMessages lane={exploreLane} />
    </div>
  );
}
