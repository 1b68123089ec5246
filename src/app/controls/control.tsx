import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Parameter } from '../../parameters/parameter.ts';
import { IconButton } from '../icons.tsx';
import { useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import { boxText, plainNumber } from './number-text.ts';
import { Segmented } from './segmented.tsx';
import { Select } from './select.tsx';
import { Slider } from './slider.tsx';
import { TextBox, type TextBoxProps } from './text-box.tsx';
import { type AnyNumberParameter, trackOf } from './track.ts';

export type Value = number | string | boolean;

export interface ControlProps {
  name: string;
  parameter: Parameter;
  value: Value;
  /** The number that a word such as `auto` came to. */
  resolved?: number;
  /** The number that each word would come to, marked on the track. */
  marks?: Partial<Record<string, number>>;
  /** Why each word that is off is off. */
  unavailable?: Record<string, string>;
  /** False where the default would be a guess. */
  resettable?: boolean;
  problem?: string;
  /** Why the value has no effect for now. It takes the explanation’s place. */
  idle?: string;
  /** `gesture` is true for a move within a drag. */
  onChange: (value: Value, gesture: boolean) => void;
}

/** A range over more decades than this is only typed. */
const WIDEST_TRACK = 1e12;

/** What each kind of control is given to build its input from. */
interface Wiring {
  id: string;
  describedBy: string;
  set: (value: Value) => void;
  reset: ReactNode;
  box: Pick<TextBoxProps, 'aria-describedby' | 'aria-invalid' | 'onFault'>;
}

/** An input's `head` stands beside its label, and its `body` underneath. */
type Input = { head: ReactNode; body?: ReactNode };

function numberInput(parameter: AnyNumberParameter, props: ControlProps, wiring: Wiring): Input {
  const { name, value, resolved, marks, unavailable, onChange } = props;
  const { id, describedBy, set, reset, box } = wiring;
  const word = typeof value === 'string' ? value : undefined;
  const number = typeof value === 'number' ? value : resolved;
  const track = trackOf(parameter);
  const slides = track.max - track.min < WIDEST_TRACK;
  return {
    head: (
      <>
        {reset}
        <span className="number-box" data-unit={parameter.unit}>
          <TextBox
            {...box}
            {...(slides ? { 'aria-label': `${parameter.label}, typed` } : { id })}
            className={word && 'resolved'}
            text={number === undefined ? '' : boxText(number, !word)}
            placeholder={word}
            onEnter={(text) => set(parameter.parse(plainNumber(text, parameter.integer), name))}
          />
        </span>
      </>
    ),
    body: (
      <>
        {slides && (
          <Slider
            {...{ id, parameter, value, number, marks, describedBy }}
            onMove={(to) => onChange(to, true)}
          />
        )}
        {parameter.words && (
          <Segmented
            look="chips"
            label={`Rule for ${parameter.label}`}
            choices={parameter.words}
            value={word}
            unavailable={unavailable}
            onChange={set}
          />
        )}
      </>
    ),
  };
}

function inputFor(props: ControlProps, wiring: Wiring): Input {
  const { name, parameter, value } = props;
  const { id, describedBy, set, reset, box } = wiring;
  const named = { id, 'aria-describedby': describedBy };
  switch (parameter.kind) {
    case 'number':
      return numberInput(parameter, props, wiring);
    case 'choice':
      return {
        head: (
          <Select
            {...named}
            choices={Object.entries(parameter.choices)}
            value={String(value)}
            onChange={set}
          />
        ),
      };
    case 'flag':
      return {
        head: (
          <input {...named} type="checkbox" role="switch" checked={!!value} onChange={() => set(!value)} />
        ),
      };
    case 'text':
      return {
        head: reset,
        body: (
          <TextBox
            {...box}
            id={id}
            text={String(value)}
            onEnter={(text) => set(parameter.parse(text, name))}
          />
        ),
      };
  }
}

/** The control for one parameter, whatever its kind, with its explanation and any error. */
export function Control(props: ControlProps) {
  const { parameter, value, problem, idle, resettable = true, onChange } = props;
  const id = useId();
  const [fault, setFault] = useState<{ message?: string; over: Value }>();
  const message = (fault?.over === value && fault.message) || problem;
  const describedBy = `${id}-help`;
  // One control may cause another's error, off the screen. The page holds still until the gesture has ended.
  const reason = useRef<HTMLParagraphElement>(null);
  const toShow = useExplorer(({ dragging }) => !!problem && !dragging);
  useEffect(() => {
    if (toShow) reason.current!.scrollIntoView({ block: 'nearest' });
  }, [toShow]);

  const set = (next: Value) => onChange(next, false);
  const box = {
    'aria-describedby': describedBy,
    'aria-invalid': !!message,
    onFault: (text?: string) => setFault({ message: text, over: value }),
  };
  const reset = resettable && (
    <IconButton
      icon="reset"
      label={`Reset ${parameter.label}`}
      disabled={value === parameter.default}
      onClick={() => set(parameter.default)}
    />
  );
  const { head, body } = inputFor(props, { id, describedBy, set, reset, box });

  return (
    <div className={idle ? 'control idle' : 'control'}>
      <div className="control-head">
        <label htmlFor={id}>{typeset(parameter.label)}</label>
        {head}
      </div>
      {body}
      <p
        ref={reason}
        id={describedBy}
        className={message ? 'fault' : 'help'}
        role={message ? 'alert' : undefined}
        title={message ? undefined : parameter.help}
      >
        {message || idle || typeset(parameter.help)}
      </p>
    </div>
  );
}
