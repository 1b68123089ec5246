import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { NumberParameter } from '../../parameters/parameter.ts';
import { Control } from '../controls/control.tsx';
import { exploreLane } from '../engine/lanes.ts';
import { Icon } from '../icons.tsx';
import { useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import type { Playback } from './playback.ts';

interface StageProps {
  caption: string;
  playback: Playback;
  /** What the scrubber moves. */
  scrubbed: { name: string; parameter: NumberParameter };
  controls?: ReactNode;
  /** The pictures are not yet those of the settings. */
  behind: boolean;
  children: ReactNode;
}

/** What every scene has: a caption, the means to play and scrub it, and its pictures. */
export function Stage({ caption, playback, scrubbed, controls, behind, children }: StageProps) {
  const scene = useExplorer(({ view }) => view.scene);
  const { status, outdated } = useStore(exploreLane.store);
  const { place, playing, toggle, seek } = playback;
  return (
    <>
      <p className="scene-caption">{typeset(caption)}</p>
      <div className="transport" aria-busy={status === 'working' || (behind && !outdated)}>
        <button type="button" className="primary" onClick={toggle}>
          <Icon name={playing ? 'pause' : 'play'} />
          {playing ? 'Pause' : 'Play'}
        </button>
        <Control
          {...scrubbed}
          value={place}
          resettable={false}
          onChange={(to, gesture) => seek(Number(to), gesture)}
        />
        {controls}
      </div>
      <div className={outdated ? 'stage outdated' : 'stage'} data-scene={scene}>
        {children}
      </div>
    </>
  );
}
