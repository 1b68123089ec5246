import type { ReactNode } from 'react';

// A Greek letter, or a Latin one that stands alone and is not a word, a possessive or the D of "3-D".
const SYMBOL = /([α-ω]|(?<![\p{L}’'\d-])[b-zB-HJ-Z](?![\p{L}\u0302’'-]|\.\p{L}))/u;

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
