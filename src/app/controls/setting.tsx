import type { ReactNode } from 'react';
import { defaultSettings, settingParameters, type SettingKey } from '../../engine/settings.ts';
import { unused } from '../../studies/parameters.ts';
import { useRun } from '../engine/lanes.ts';
import { Fault } from '../messages.tsx';
import { adjust, change, useExplorer } from '../state/store.ts';
import { Control, type ControlProps } from './control.tsx';
import { Fold } from './group.tsx';

const useProblemWith = (name: SettingKey) =>
  useRun(({ problem }) => (problem?.setting === name ? problem.message : undefined));

/** The error beside a setting that has no control of the usual kind. */
export function ProblemWith({ name }: { name: SettingKey }) {
  const problem = useProblemWith(name);
  return problem && <Fault>{problem}</Fault>;
}

/** The control for one setting, made from its declaration. */
export function Setting({ name, ...extras }: { name: SettingKey } & Partial<Omit<ControlProps, 'name'>>) {
  const value = useExplorer((state) => state.settings[name]);
  const resolved = useRun(({ frame }) => (typeof value === 'string' ? frame?.resolved[name] : undefined));
  const idle = useExplorer(({ view }) => view.view === 'studies' && unused[view.against].includes(name));
  return (
    <Control
      idle={idle ? 'This study does not use this value.' : undefined}
      name={name}
      parameter={settingParameters[name]}
      value={value}
      resolved={typeof resolved === 'number' ? resolved : undefined}
      problem={useProblemWith(name)}
      onChange={(next, gesture) => (gesture ? adjust : change)({ settings: { [name]: next } })}
      {...extras}
    />
  );
}

export function FoldedSettings({
  label,
  names,
  children,
}: {
  label: string;
  names: SettingKey[];
  children?: ReactNode;
}) {
  const changed = useExplorer(
    ({ settings }) => names.filter((name) => settings[name] !== defaultSettings[name]).length,
  );
  const faulty = useRun(({ problem }) => names.some((name) => name === problem?.setting));
  return (
    <Fold label={label} changed={changed} faulty={faulty}>
      {children}
      {names.map((name) => (
        <Setting key={name} name={name} />
      ))}
    </Fold>
  );
}
