import { Control, type ControlProps } from './control.tsx';
import { adjust, change, useExplorer } from '../state/store.ts';
import { type View, viewParameters } from '../state/view.ts';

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
