import type { ReactNode } from 'react';
import { SYMBOL } from '../figures/symbols.ts';

/** Text with its mathematical symbols in italic type. Inside SVG, pass `tspan`. */
export function typeset(text: string, Tag: 'var' | 'tspan' = 'var'): ReactNode {
  return text.split(SYMBOL).map((piece, i) =>
    i % 2 ? (
      <Tag key={i} className="symbol">
        {piece}
      </Tag>
    ) : (
      piece
    ),
  );
}
