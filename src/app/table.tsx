import type { ReactNode } from 'react';
import { typeset } from './typeset.tsx';

interface TableProps {
  label: string;
  headings: string[];
  className?: string;
  /** The rows. */
  children: ReactNode;
}

/** A table that scrolls sideways where it must, from the keyboard too. */
export function Table({ label, headings, className = '', children }: TableProps) {
  return (
    <div className={`table ${className}`} role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {typeset(heading)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
