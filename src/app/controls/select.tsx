import type { ComponentProps } from 'react';

interface SelectProps extends Omit<ComponentProps<'select'>, 'onChange'> {
  choices: [value: string, text: string][];
  onChange: (value: string) => void;
}

export function Select({ choices, onChange, ...select }: SelectProps) {
  return (
    <select {...select} onChange={({ target }) => onChange(target.value)}>
      {choices.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}
