import './saved.css';
import { defaultSettings, settingParameters, type SettingKey } from '../../engine/settings.ts';
import { formatCount } from '../../numerics/format.ts';
import { calibrationParameters } from '../../measurement/calibration/parameters.ts';
import { Group } from '../controls/group.tsx';
import { StateGroup } from '../controls/state-group.tsx';
import { firstAndMore, settingText } from '../controls/wording.ts';
import { Icon } from '../icons.tsx';
import { Facts } from '../panels/facts.tsx';
import { change, useExplorer } from '../state/store.ts';
import { useSavedResult } from './saved-results.ts';

/** Stands in the controls' place while a result file is open. */
export default function SavedSettings() {
  const name = useExplorer(({ source }) => source!.files[0].name);
  const { settings, files, readingCount, notes = [] } = useSavedResult()!;
  const facts = (Object.keys(settings) as SettingKey[])
    .filter(
      (key) =>
        key !== 'target' &&
        (settings[key] !== defaultSettings[key] || (settings[key] && !(key in calibrationParameters))),
    )
    .map((key) => [settingParameters[key].label, settingText(key, settings[key])] as const);
  const restored = { source: undefined, settings: { ...defaultSettings, ...settings }, view: { zoom: '' } };
  const openReadings = () => {
    change(restored);
    useExplorer.setState({ awaitsFiles: true, opening: [] });
  };
  const close = (
    <button type="button" className="small" onClick={() => change({ source: undefined, view: { zoom: '' } })}>
      <Icon name="close" />
      Close result
    </button>
  );
  return (
    <div className="saved">
      <Group title="Result" tools={close}>
        <p className="file-name">{name}</p>
        <p className="notes">
          {readingCount !== undefined && `${formatCount(readingCount)} readings`}
          {files && ` from ${firstAndMore(files.readings)}`}
          {readingCount !== undefined && '. '}
          {notes.join(' ')}
        </p>
        <Facts facts={Object.fromEntries(facts)} />
        {settings.state ? (
          <button type="button" onClick={() => change(restored)}>
            <Icon name="play" />
            Simulate it again
          </button>
        ) : (
          <button type="button" onClick={openReadings}>
            <Icon name="open" />
            Open readings with these settings
          </button>
        )}
      </Group>
      {!settings.state && <StateGroup setting="target" />}
    </div>
  );
}
