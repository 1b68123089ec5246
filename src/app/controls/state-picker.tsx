import { useId } from 'react';
import { states } from '../../quantum/states/catalogue.ts';
import { formatState, parseState } from '../../quantum/states/spec.ts';
import { change } from '../state/store.ts';
import { Thumbnail } from './thumbnail.tsx';

/** The catalogue as thumbnails, for choosing the simulated state or a target. */
export function StatePicker({ setting, chosen }: { setting: 'state' | 'target'; chosen?: string }) {
  const group = useId();
  return (
    <div className="thumbnails" role="radiogroup" aria-label={setting === 'state' ? 'State' : 'Target state'}>
      {Object.entries(states).map(([name, { label, explanation }]) => (
        <label key={name} title={explanation}>
          <input
            type="radio"
            name={group}
            checked={name === chosen}
            onChange={() =>
              change({ settings: { [setting]: formatState(parseState(name)) }, view: { zoom: '' } })
            }
          />
          <Thumbnail name={name} />
          <span>{label}</span>
        </label>
      ))}
    </div>
  );
}
