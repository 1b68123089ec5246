import { useState } from 'react';
import { methodKeys, type SettingKey, settingParameters } from '../../engine/settings.ts';
import { optionName } from '../../parameters/parameter.ts';
import { Segmented } from '../controls/segmented.tsx';
import { Code } from '../controls/sheet.tsx';
import { useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import { embedAddress } from './links.ts';
import { panelNames } from './parameters.ts';

const modes = { free: 'Free', locked: 'Locked', hidden: 'Hidden' };

const listOf = (names: string[]) => names.join(',') || 'none';

/** Chooses what a course page shows of the present view, and gives the HTML for it. */
export function EmbedMaker() {
  const explorer = useExplorer();
  const [panels, setPanels] = useState(['truth', 'estimate', 'error', 'numbers']);
  const [chosen, choose] = useState<Partial<Record<SettingKey, keyof typeof modes>>>({
    state: 'hidden',
    method: 'hidden',
  });

  const keys: SettingKey[] = [
    'state',
    'eta',
    'n',
    'method',
    ...methodKeys(explorer.settings.method).filter((key) => !settingParameters[key].advanced),
  ];
  const modeOf = (key: SettingKey) => chosen[key] ?? 'free';
  const address = embedAddress(explorer, {
    panels: listOf(panels),
    controls: listOf(keys.filter((key) => modeOf(key) !== 'hidden').map(optionName)),
    locked: listOf(keys.filter((key) => modeOf(key) === 'locked').map(optionName)),
  });
  const toggle = (panel: string) =>
    setPanels(Object.keys(panelNames).filter((name) => panels.includes(name) !== (name === panel)));
  const height = 560 + (panels.includes('details') ? 320 : 0) + (modeOf('state') === 'hidden' ? 0 : 160);

  return (
    <>
      {explorer.view.view === 'explore' && (
        <fieldset className="embed-panels">
          <legend>Panels</legend>
          {Object.entries(panelNames).map(([name, label]) => (
            <label key={name}>
              <input type="checkbox" checked={panels.includes(name)} onChange={() => toggle(name)} />
              {label}
            </label>
          ))}
        </fieldset>
      )}
      <fieldset>
        <legend>Controls</legend>
        {keys.map((key) => (
          <div key={key} className="embed-control">
            <span>{typeset(settingParameters[key].label)}</span>
            <Segmented
              label={`${settingParameters[key].label} in the embed`}
              choices={modes}
              value={modeOf(key)}
              onChange={(mode) => choose({ ...chosen, [key]: mode })}
            />
          </div>
        ))}
      </fieldset>
      <Code label="HTML for a course page">
        {`<iframe src="${address.replaceAll('&', '&amp;')}" title="Wignerscope" width="100%" height="${height}" style="border: 0" allow="fullscreen"></iframe>`}
      </Code>
      <a href={address} target="_blank">
        Preview it in a new tab
      </a>
    </>
  );
}
