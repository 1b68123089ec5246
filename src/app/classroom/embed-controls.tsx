import './embed.css';
import { settingParameters, type SettingKey } from '../../engine/settings.ts';
import { optionName } from '../../parameters/parameter.ts';
import { Setting } from '../controls/setting.tsx';
import { StateGroup } from '../controls/state-group.tsx';
import { useExplorer } from '../state/store.ts';
import { unembeddedAddress } from './links.ts';
import { isFree, isHidden, lists } from './parameters.ts';

/** What `controls=all` shows. Any other setting can be named. */
const MAIN = ['state', 'eta', 'n', 'method', 'bandwidth'];

/** In an embed, the chosen controls stand under the pictures in the sidebar's place. */
export default function EmbedControls() {
  const explorer = useExplorer();
  const { view, settings } = explorer;
  const names = view.controls === 'all' ? MAIN.join() : view.controls;
  const hidden = isHidden(view);
  const keys = (Object.keys(settingParameters) as SettingKey[]).filter(
    (key) =>
      lists(names, optionName(key)) &&
      !(key === 'bandwidth' && settings.method !== 'kernel') &&
      !(key === 'state' && hidden),
  );
  return (
    <aside className="embed-controls" aria-label="Settings">
      {hidden && <StateGroup setting="target" />}
      {keys.map((key) => (
        <fieldset key={key} disabled={!isFree(view, key)}>
          {key === 'state' || key === 'target' ? (
            <StateGroup setting={key} />
          ) : (
            <Setting name={key} resettable={false} />
          )}
        </fieldset>
      ))}
      <h1>
        <a href={unembeddedAddress(explorer)} target="_blank">
          Open in Wignerscope
        </a>
      </h1>
    </aside>
  );
}
