import type { ChoiceParameter } from '../../parameters/parameter.ts';
import { Control, type ControlProps } from './control.tsx';
import { adjust, change, useExplorer } from '../state/store.ts';
import { type View, viewParameters } from '../state/view.ts';
import { Segmented } from './segmented.tsx';

/** The control for one key of the view, made from its declaration. */
export function ViewControl({ name, ...extras }: { name: keyof View } & Partial<Omit<ControlProps, 'name'>>) {
  return (
    <Control
      name={name}
      parameter={viewParameters[name]}
      value={useExplorer(({ view }) => view[name])}
      onChange={(value, gesture) => (gesture ? adjust : change)({ view: { [name]: value } })}
      {...extras}
    />
  );
}

type ChoiceName = {
  [Name in keyof View]: (typeof viewParameters)[Name] extends { choices: object } ? Name : never;
}[keyof View];

interface ViewChoiceProps {
  name: ChoiceName;
  look?: 'segments' | 'tabs';
  /** The choices on offer, where they are not all. */
  only?: string[];
  /** The choice in force, where that is not the one asked for. */
  value?: string;
  unavailable?: Record<string, string | undefined>;
  /** What else a new choice sets. */
  resets?: Partial<View>;
}

/** The switch for one choice of the view. */
export function ViewChoice({ name, only, value, resets, ...rest }: ViewChoiceProps) {
  const chosen = useExplorer(({ view }) => view[name]);
  const { label, choices }: ChoiceParameter = viewParameters[name];
  return (
    <Segmented
      {...rest}
      label={label}
      choices={only ? Object.fromEntries(only.map((choice) => [choice, choices[choice]])) : choices}
      value={value ?? chosen}
      onChange={(choice) => change({ view: { ...resets, [name]: choice } })}
    />
  );
}
