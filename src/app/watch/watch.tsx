import './watch.css';
import { useStore } from 'zustand';
import { Segmented } from '../controls/segmented.tsx';
import { exploreLane } from '../engine/lanes.ts';
import { change, useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';
import { Messages, Status } from '../views/status.tsx';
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
      <div className="toolbar">
        <Segmented
          look="tabs"
          label={viewParameters.scene.label}
          choices={viewParameters.scene.choices}
          value={scene}
          onChange={(next) => change({ view: { scene: next, playing: false } })}
        />
        {status !== 'done' && <Status lane={exploreLane} />}
      </div>
      {frame?.diagnostics.kind === 'kernel' ? (
        <Scene frame={frame} />
      ) : (
        <div aria-busy={status === 'working'} />
      )}
      <Messages lane={exploreLane} />
    </div>
  );
}
