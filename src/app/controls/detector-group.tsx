import { useEffect, useState } from 'react';
import { settingParameters } from '../../engine/settings.ts';
import { flagParameter } from '../../parameters/parameter.ts';
import { Icon, IconButton } from '../icons.tsx';
import { adjust, change, useExplorer } from '../state/store.ts';
import { Control } from './control.tsx';
import { Group } from './group.tsx';
import { FoldedSettings, Setting } from './setting.tsx';

const correction = flagParameter({
  label: 'Correct for loss',
  help: 'Off shows the light as detected, loss and all.',
  default: true,
});

const SAMPLE_MS = 220;

function nextSample() {
  const { seed } = useExplorer.getState().settings;
  return { settings: { seed: (seed % settingParameters.seed.max) + 1 } };
}

function NewSample() {
  const [playing, setPlaying] = useState(false);
  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(() => adjust(nextSample()), SAMPLE_MS);
    const stop = () => setPlaying(false);
    addEventListener('popstate', stop);
    return () => {
      clearInterval(timer);
      removeEventListener('popstate', stop);
    };
  }, [playing]);
  return (
    <div className="tools">
      <button type="button" className="small" onClick={() => change(nextSample())}>
        <Icon name="shuffle" />
        New sample
      </button>
      <IconButton
        icon={playing ? 'pause' : 'play'}
        label={playing ? 'Stop drawing samples' : 'Keep drawing new samples'}
        onClick={() => setPlaying(!playing)}
      />
    </div>
  );
}

export function DetectorGroup({ simulated }: { simulated: boolean }) {
  const corrects = useExplorer(({ settings }) => settings.assumedEta !== 1);
  return (
    <Group title="Detector" tools={simulated && <NewSample />}>
      <Setting name="eta" resettable={simulated} />
      {simulated && <Setting name="n" />}
      <Control
        name="correction"
        parameter={correction}
        value={corrects}
        onChange={(on) => change({ settings: { assumedEta: on ? 'detector' : 1 } })}
      />
      <FoldedSettings
        label={simulated ? 'Assumed η, phases and seed' : 'Assumed η and its uncertainty'}
        names={simulated ? ['assumedEta', 'etaError', 'phaseCount', 'seed'] : ['assumedEta', 'etaError']}
      />
    </Group>
  );
}
