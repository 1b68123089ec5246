import { useMemo } from 'react';
import { modifiers } from '../../quantum/states/catalogue.ts';
import { entryOf, formatState, parseState } from '../../quantum/states/spec.ts';
import { isHidden } from '../classroom/parameters.ts';
import { pick } from '../files/pick.ts';
import { Icon, IconButton } from '../icons.tsx';
import { adjust, change, useExplorer } from '../state/store.ts';
import { Control } from './control.tsx';
import { Fold, Group } from './group.tsx';
import { ProblemWith } from './setting.tsx';
import { StatePicker } from './state-picker.tsx';

function FromFile({ setting }: { setting: 'state' | 'target' }) {
  const choose = async () => {
    const [file] = await pick();
    await (await import('../export/open-saved.ts')).openState(file, setting);
  };
  return (
    <IconButton
      icon="open"
      label={`Take the ${setting} from a density matrix file`}
      onClick={() => void choose()}
    />
  );
}

/** The simulated state, or the target that loaded data is compared with. */
export function StateGroup({ setting }: { setting: 'state' | 'target' }) {
  const spec = useExplorer(({ settings }) => settings[setting]);
  const state = useMemo(() => (spec ? parseState(spec) : undefined), [spec]);
  const guessing = useExplorer(({ view }) => isHidden(view));
  const title = setting === 'state' ? 'State' : guessing ? 'Your guess' : 'Target';
  if (!state) {
    return (
      <Group title={title} tools={<FromFile setting={setting} />}>
        <StatePicker setting={setting} />
      </Group>
    );
  }

  const { name, values, matrix } = state;
  const entry = entryOf(name);
  const parameters = Object.entries({ ...entry.parameters, ...modifiers });
  const folded = parameters.filter(([, parameter]) => parameter.advanced);
  const controls = (entries: typeof parameters) =>
    entries.map(([key, parameter]) => (
      <Control
        key={`${name} ${key}`}
        name={key}
        parameter={parameter}
        value={values[key]}
        onChange={(value, gesture) => {
          const next = formatState({ ...state, values: { ...values, [key]: Number(value) } });
          (gesture ? adjust : change)({ settings: { [setting]: next } });
        }}
      />
    ));
  const remove = setting === 'target' && (
    <button type="button" className="small" onClick={() => change({ settings: { target: '' } })}>
      <Icon name="close" />
      {guessing ? 'No guess' : 'No target'}
    </button>
  );

  return (
    <Group
      title={title}
      tools={
        <>
          <span className="chosen">{entry.label}</span>
          <div className="tools">
            <FromFile setting={setting} />
            {remove}
          </div>
        </>
      }
    >
      <StatePicker setting={setting} chosen={name} />
      {matrix?.file && <p className="file-name">{matrix.file}</p>}
      <ProblemWith name={setting} />
      {controls(parameters.filter(([, parameter]) => !parameter.advanced))}
      <Fold
        label={`More about the ${setting}`}
        changed={folded.filter(([key, parameter]) => values[key] !== parameter.default).length}
      >
        <p className="help">{entry.explanation}</p>
        {controls(folded)}
      </Fold>
    </Group>
  );
}
