import { type SettingKey, settingParameters } from '../../engine/settings.ts';
import { optionName } from '../../parameters/parameter.ts';
import { isFree } from '../classroom/parameters.ts';
import { Setting } from '../controls/setting.tsx';
import { StateGroup } from '../controls/state-group.tsx';
import { Fault } from '../messages.tsx';
import { useExplorer } from '../state/store.ts';
import { type View, viewParameters } from '../state/view.ts';
import { ViewControl } from '../controls/view-control.tsx';

const keyIn = (table: object, name: string) => Object.keys(table).find((key) => optionName(key) === name);

/** The control for a key of the link. */
export function StepControl({ name }: { name: string }) {
  const setting = keyIn(settingParameters, name) as SettingKey | undefined;
  const free = useExplorer(
    ({ view }) => !setting || (isFree(view, setting) && !(setting === 'state' && view.mystery)),
  );
  if (!free) return null;
  if (setting === 'state') return <StateGroup setting="state" />;
  if (setting) return <Setting name={setting} resettable={false} />;
  const view = keyIn(viewParameters, name) as keyof View | undefined;
  return view ? (
    <ViewControl name={view} resettable={false} />
  ) : (
    <Fault>There is no control for {name}.</Fault>
  );
}
