import { type ColourScale, colourStops, diverges } from '../../figures/colour.ts';
import type { Mark } from '../../figures/figure.ts';
import { formatNumber } from '../../numerics/format.ts';
import { legendOf, swatches } from '../../figures/paths.ts';
import { useTheme } from '../state/theme.ts';
import { typeset } from '../typeset.tsx';
import { classOf } from './marks.tsx';

export function ColourBar({ scale: { palette, limit }, label }: { scale: ColourScale; label: string }) {
  const stops = colourStops(palette, useTheme());
  const end = (value: number) => formatNumber(value, 2, { trim: true });
  const [low, high] = palette === 'phase' ? ['−π', 'π'] : [end(diverges(palette) ? -limit : 0), end(limit)];
  return (
    <div
      className="colour-bar"
      role="img"
      aria-label={`Colours show ${label}, from ${low} to ${high}`}
      title={label}
    >
      {low}
      <span
        className={low === '0' ? 'ramp' : 'ramp centred'}
        style={{ backgroundImage: `linear-gradient(to right, ${stops.join()})` }}
      />
      {high}
    </div>
  );
}

export function Legend({ marks }: { marks: Mark[] }) {
  const labelled = legendOf(marks);
  if (labelled.size === 0) return null;
  return (
    <ul className="legend">
      {[...labelled].map(([label, mark]) => (
        <li key={label}>
          <svg viewBox="0 0 14 10" aria-hidden="true">
            <path className={classOf(mark)} d={swatches[mark.kind]} />
          </svg>
          <span>{typeset(label)}</span>
        </li>
      ))}
    </ul>
  );
}
