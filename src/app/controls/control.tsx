import { type CSSProperties, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Parameter } from '../../parameters/parameter.ts';
import { IconButton } from '../icons.tsx';
import { useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import { Segmented } from './segmented.tsx';
import { TextBox } from './text-box.tsx';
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

/** Thin spaces group the digits of large counts. */
const boxText = (value: number, exact: boolean) =>
  Number.isInteger(value) && Math.abs(value) >= 1e4
    ? value.toLocaleString('en-US').replaceAll(',', '\u202f')
    : String(exact ? value : Number(value.toPrecision(3)));

/** The control for one parameter, whatever its kind, with its explanation and any error. */
export function Control(props: ControlProps) {
  const { name, parameter, value, resolved, problem, idle, resettable = true, onChange } = props;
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
  const label = <label htmlFor={id}>{typeset(parameter.label)}</label>;
  const reset = resettable && (
    <IconButton
      icon="reset"
      label={`Reset ${parameter.label}`}
      disabled={value === parameter.default}
      onClick={() => set(parameter.default)}
    />
  );

  let head: ReactNode;
  let body: ReactNode;
  if (parameter.kind === 'number') {
    const number = typeof value === 'number' ? value : resolved;
    const track = trackOf(parameter);
    const slides = track.max - track.min < WIDEST_TRACK;
    head = (
      <>
        {reset}
        <span className="number-box" data-unit={parameter.unit}>
          <TextBox
            {...box}
            {...(slides ? { 'aria-label': `${parameter.label}, typed` } : { id })}
            className={typeof value === 'number' ? undefined : 'resolved'}
            text={number === undefined ? '' : boxText(number, typeof value === 'number')}
            placeholder={typeof value === 'string' ? value : undefined}
            onEnter={(text) => set(parameter.parse(text.replace(/\s/g, '').replace('−', '-'), name))}
          />
        </span>
      </>
    );
    body = (
      <>
        {slides && (
          <Slider {...props} id={id} parameter={parameter} number={number} describedBy={describedBy} />
        )}
        {parameter.words && (
          <Segmented
            look="chips"
            label={`Rule for ${parameter.label}`}
            choices={parameter.words}
            value={typeof value === 'string' ? value : undefined}
            unavailable={props.unavailable}
            onChange={set}
          />
        )}
      </>
    );
  } else if (parameter.kind === 'choice') {
    head = (
      <select
        id={id}
        aria-describedby={describedBy}
        value={String(value)}
        onChange={(event) => set(event.target.value)}
      >
        {Object.entries(parameter.choices).map(([choice, text]) => (
          <option key={choice} value={choice}>
            {text}
          </option>
        ))}
      </select>
    );
  } else if (parameter.kind === 'flag') {
    head = (
      <input
        id={id}
        type="checkbox"
        role="switch"
        aria-describedby={describedBy}
        checked={!!value}
        onChange={() => set(!value)}
      />
    );
  } else {
    head = reset;
    body = (
      <TextBox {...box} id={id} text={String(value)} onEnter={(text) => set(parameter.parse(text, name))} />
    );
  }

  return (
    <div className={idle ? 'control idle' : 'control'}>
      <div className="control-head">
        {label}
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

interface SliderProps extends ControlProps {
  id: string;
  parameter: AnyNumberParameter;
  number: number | undefined;
  describedBy: string;
}

function Slider({ id, parameter, value, number, marks = {}, describedBy, onChange }: SliderProps) {
  const track = trackOf(parameter);
  const words: Partial<Record<string, string>> = parameter.words ?? {};
  const at = (share: number) => ({ '--share': share }) as CSSProperties;
  return (
    <div
      className={typeof value === 'number' ? 'track' : 'track ruled'}
      style={at(number === undefined ? 0 : track.shareOf(number))}
    >
      {Object.entries(marks).map(([word, mark]) => (
        <span key={word} className="track-mark" data-choice={word} style={at(track.shareOf(mark!))} />
      ))}
      <input
        id={id}
        type="range"
        min={track.min}
        max={track.max}
        step={track.step}
        value={number === undefined ? track.min : track.positionOf(number)}
        aria-valuetext={[words[String(value)], number && boxText(number, false), parameter.unit]
          .filter((part) => part !== undefined)
          .join(' ')}
        aria-describedby={describedBy}
        onChange={(event) => onChange(track.valueAt(event.target.valueAsNumber), true)}
      />
    </div>
  );
}
