import type { CSSProperties } from 'react';
import { unlessScrolling } from '../state/touch.ts';
import { boxText } from './number-text.ts';
import { type AnyNumberParameter, trackOf } from './track.ts';

interface SliderProps {
  id: string;
  parameter: AnyNumberParameter;
  /** A number, or a word for one. */
  value: unknown;
  number: number | undefined;
  /** The number that each word would come to. */
  marks?: Partial<Record<string, number>>;
  describedBy: string;
  onMove: (value: number) => void;
}

export function Slider({ id, parameter, value, number, marks = {}, describedBy, onMove }: SliderProps) {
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
        onChange={({ target: { valueAsNumber } }) =>
          unlessScrolling(() => onMove(track.valueAt(valueAsNumber)))
        }
      />
    </div>
  );
}
