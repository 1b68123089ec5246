import { useMemo } from 'react';
import { modifiers, states } from '../../quantum/states/catalogue.ts';
import { formatState, parseState } from '../../quantum/states/spec.ts';
import { Icon } from '../icons.tsx';
import { adjust, change, useExplorer } from '../state/store.ts';
import { Control } from './control.tsx';
import { Fold, Group } from './group.tsx';
import { ProblemWith } from './setting.tsx';
import { StatePicker } from './state-picker.tsx';

/** The simulated state, or the target that loaded data is compared with. */
export function StateGroup({ setting }: { setting: 'state' | 'target' }) {
  const spec = useExplorer(({ settings }) => settings[setting]);
  const state = useMemo(() => (spec ? parseState(spec) : undefined), [spec]);
  if (!state) {
    return (
      <Group title="Target">
        <StatePicker setting={setting} />
      </Group>
    );
  }

  const { name, values } = state;
  const parameters = Object.entries({ ...states[name].parameters, ...modifiers });
  const folded = parameters.filter(([, parameter]) => parameter.advanced);
  const controls = (entries: typeof parameters) =>
    entries.map(([key, parameter]) => (
      <Control
        key={`${name} ${key}`}
        name={key}
        parameter={parameter}
        value={values[key]}
        onChange={(value, gesture) => {
          const next = formatState({ name, values: { ...values, [key]: Number(value) } });
          (gesture ? adjust : change)({ settings: { [setting]: next } });
        }}
      />
    ));
  const remove = setting === 'target' && (
    <button type="button" className="small" onClick={() => change({ settings: { target: '' } })}>
      <Icon name="close" />
      No target
    </button>
  );

  return (
    <Group
      title={setting === 'state' ? 'State' : 'Target'}
      tools={
        <>
          <span className="chosen">{states[name].label}</span>
          {remove}
        </>
      }
    >
      <StatePicker setting={setting} chosen={name} />
      <ProblemWith name={setting} />
      {controls(parameters.filter(([, parameter]) => !parameter.advanced))}
      <Fold
        label={`More about the ${setting}`}
        changed={folded.filter(([key, parameter]) => values[key] !== parameter.default).length}
      >
        <p className="help">{states[name].explanation}</p>
        {controls(folded)}
      </Fold>
    </Group>
  );
}
