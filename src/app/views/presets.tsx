import { defaultSettings, type SettingKey, type Settings } from '../../engine/settings.ts';
import { paperSettings } from '../../estimators/bayes/index.ts';
import { change, useExplorer } from '../state/store.ts';

const kernelPaper = { eta: 0.9, method: 'kernel', bandwidth: 'lepski', extent: 6 } as const;
const mixturePaper = { eta: 0.95, n: 2000, ...paperSettings.mixture } as const;

export const experiments = {
  photon: { ...kernelPaper, state: 'fock:n=1', n: 100_000 },
  cat: { ...kernelPaper, state: 'cat:q0=3', n: 500_000 },
  twoPhotons: { ...mixturePaper, state: 'fock:n=2' },
  largeCat: { ...mixturePaper, state: 'cat:q0=5.013257' },
};

const papers: Record<string, Record<string, Partial<Settings>>> = {
  'Lounici, Meziani, Peyré': { 'One photon': experiments.photon, 'Cat, q₀ = 3': experiments.cat },
  'Naulet, Barat': { 'Two photons': experiments.twoPhotons, 'Cat, x₀ = 2': experiments.largeCat },
};

function Preset({ label, preset }: { label: string; preset: Partial<Settings> }) {
  const settings = { ...defaultSettings, ...preset };
  const active = useExplorer((now) =>
    (Object.keys(settings) as SettingKey[]).every(
      (key) => key === 'seed' || now.settings[key] === settings[key],
    ),
  );
  const apply = () => change({ settings, view: { zoom: '', map: 'error' } });
  return (
    <button type="button" className="small" aria-pressed={active} onClick={apply}>
      {label}
    </button>
  );
}

/** The two papers' four experiments. */
export function Presets() {
  return (
    <div className="presets">
      {Object.entries(papers).map(([authors, presets]) => (
        <div key={authors} className="tools" role="group" aria-label={`Experiments of ${authors}`}>
          <span className="help">{authors}</span>
          {Object.entries(presets).map(([label, preset]) => (
            <Preset key={label} label={label} preset={preset} />
          ))}
        </div>
      ))}
    </div>
  );
}
