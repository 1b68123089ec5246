import './fields.css';
import { type ReactNode, useId } from 'react';
import type { Inspection } from '../../engine/inspection.ts';
import { settingParameters, type SettingKey, type Settings } from '../../engine/settings.ts';
import { Control } from '../controls/control.tsx';
import { Select } from '../controls/select.tsx';
import { namesOf } from '../controls/wording.ts';
import { IconButton } from '../icons.tsx';
import { Fault } from '../messages.tsx';
import { type Draft, type Problem, withSideFiles } from './draft.ts';
import { pick } from './pick.ts';

/** What each part of the form works with. */
export interface Editing {
  draft: Draft;
  inspection: Inspection;
  problem: Problem;
  edit: (part: Partial<Draft>) => void;
  set: (settings: Partial<Settings>) => void;
}

interface ChoiceProps {
  label: string;
  value: string;
  choices: [value: string, text: string][];
  invalid?: boolean;
  onChange: (value: string) => void;
  children?: ReactNode;
}

/** A value that is not among the choices, as one from a link may be, is added to them. */
export function Choice({ label, value, choices, invalid, onChange, children }: ChoiceProps) {
  const id = useId();
  const known = choices.some(([choice]) => choice === value);
  return (
    <div className="control-head choice">
      <label htmlFor={id}>{label}</label>
      {children}
      <Select
        id={id}
        choices={known ? choices : [...choices, [value, value]]}
        value={value}
        aria-invalid={invalid}
        onChange={onChange}
      />
    </div>
  );
}

export const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' });

export const RevealedFault = ({ message }: { message: string }) => <Fault ref={reveal}>{message}</Fault>;

/** The usual control for a setting, on the draft. */
export function Field({
  name,
  wording,
  draft,
  set,
}: Editing & { name: SettingKey; wording?: { label: string; help: string } }) {
  return (
    <Control
      name={name}
      parameter={{ ...settingParameters[name], ...wording }}
      value={draft.settings[name]}
      onChange={(value) => set({ [name]: value })}
    />
  );
}

/** Everything that can be chosen as a list of numbers: the table's columns and, if there are several, the files or arrays. */
export function listsIn({ table, parts }: Inspection) {
  const names = table?.shown.map(({ name }) => name) ?? [];
  const columns = names.map((name, k): [string, string] => [
    name && names.indexOf(name) === names.lastIndexOf(name) && !/^\d+$/.test(name) ? name : String(k + 1),
    name || `Column ${k + 1}`,
  ]);
  return {
    columns: columns.length > 1 ? columns : [],
    parts: parts.length > 1 ? parts.map(({ pattern }): [string, string] => [pattern, pattern]) : [],
  };
}

interface SideFileProps extends Editing {
  part: 'vacuum' | 'mode';
  label: string;
  /** What happens without one. */
  none: string;
}

/** The vacuum or the temporal mode: one of the files, arrays or columns that are open, or another file. */
export function SideFile({ part, label, none, draft, inspection, problem, edit }: SideFileProps) {
  const key = `${part}From` as const;
  const given = draft.source[part];
  const use = (files?: File[], pattern = '') =>
    edit({
      source: withSideFiles(draft.source, part, files),
      settings: { ...draft.settings, [key]: pattern },
    });
  const { columns, parts } = listsIn(inspection);
  const choices = [...parts, ...(part === 'vacuum' && columns.length > 2 && !inspection.mode ? columns : [])];
  const add = (
    <button
      type="button"
      className="small"
      aria-label={`Add a file as the ${label.toLowerCase()}`}
      onClick={() => void pick({ multiple: true }).then(use)}
    >
      Add a file
    </button>
  );
  if (!given && (choices.length > 0 || draft.settings[key])) {
    return (
      <Choice
        label={label}
        value={draft.settings[key]}
        choices={[['', none], ...choices]}
        invalid={problem?.setting === key}
        onChange={(pattern) => use(undefined, pattern)}
      >
        {add}
      </Choice>
    );
  }
  return (
    <div className="control-head choice">
      <span className="question">{label}</span>
      {given ? (
        <span className="side-file">{namesOf(given.files)}</span>
      ) : (
        <span className="help">{none}</span>
      )}
      {given ? (
        <IconButton icon="close" label={`Remove the ${label.toLowerCase()}`} onClick={() => use()} />
      ) : (
        add
      )}
    </div>
  );
}
