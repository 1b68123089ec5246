import { Select } from '../controls/select.tsx';
import { change } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';

/** A map's title, as a menu of what else it can show. */
export function TitleMenu({
  name,
  value,
  choices,
}: {
  name: 'map' | 'posterior';
  value: string;
  choices: Record<string, string>;
}) {
  return (
    <Select
      aria-label={viewParameters[name].label}
      choices={Object.entries(choices)}
      value={value}
      onChange={(choice) => change({ view: { [name]: choice } })}
    />
  );
}
