import { useId } from 'react';

interface SegmentedProps<Choice extends string> {
  label: string;
  choices: Partial<Record<Choice, string>>;
  value: Choice | undefined;
  onChange: (choice: Choice) => void;
  /** Why each choice that is off is off. */
  unavailable?: Partial<Record<Choice, string>>;
  /** Shorter texts to show. The whole ones stay as the choices’ names. */
  short?: Partial<Record<Choice, string>>;
  look?: 'segments' | 'tabs' | 'pills' | 'chips';
}

/** One choice of a few, all in view. They are native radio buttons, so the arrow keys work. */
export function Segmented<Choice extends string>(props: SegmentedProps<Choice>) {
  const { label, choices, value, onChange, unavailable, short, look = 'segments' } = props;
  const name = useId();
  return (
    <div className={`choices ${look}`} role="radiogroup" aria-label={label}>
      {(Object.keys(choices) as Choice[]).map((choice) => (
        <label key={choice} title={unavailable?.[choice]} data-choice={choice}>
          <input
            type="radio"
            name={name}
            aria-label={short && choices[choice]}
            checked={choice === value}
            disabled={unavailable?.[choice] !== undefined}
            onChange={() => onChange(choice)}
          />
          <span>{(short ?? choices)[choice]}</span>
        </label>
      ))}
    </div>
  );
}
