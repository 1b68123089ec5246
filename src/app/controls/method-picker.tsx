import { estimators, type Method } from '../../estimators/registry.ts';
import { methodNames } from '../../studies/parameters.ts';
import { change, useExplorer } from '../state/store.ts';
import { methodLabels, shortLabels } from './method-labels.ts';

export function MethodPicker({ chosen }: { chosen: Method[] }) {
  const toggle = (method: Method) => {
    const next = methodNames.filter((name) => chosen.includes(name) !== (name === method));
    const { settings } = useExplorer.getState();
    change({
      view: { methods: next.join(',') },
      settings: { method: next.includes(settings.method) ? settings.method : next[0] },
    });
  };
  return (
    <div className="choices pills ticked" role="group" aria-label="Methods compared">
      {methodNames.map((method) => (
        <label key={method} title={estimators[method].explanation}>
          <input
            type="checkbox"
            aria-label={methodLabels[method]}
            checked={chosen.includes(method)}
            disabled={chosen.length === 1 && chosen[0] === method}
            onChange={() => toggle(method)}
          />
          {shortLabels[method]}
        </label>
      ))}
    </div>
  );
}
