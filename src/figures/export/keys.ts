import { type ColourScale, colourStops, diverges } from '../colour.ts';
import type { Image, Ink, Mark } from '../figure.ts';
import { standsUpright } from '../layout.ts';
import { legendOf, swatches } from '../paths.ts';
import { type Tick, ticksOf } from '../ticks.ts';
import { element, group, label, outline, shifted, TICK_SIZE, tickMark, widthOf } from './markup.ts';

/** The page's light theme. */
const INKS: Record<Ink, string> = {
  estimate: '#5643cf',
  reference: '#1a1c26',
  data: '#b3b8c8',
  faint: '#888ea0',
  series0: '#5643cf',
  series1: '#d9730d',
  series2: '#0d8c80',
  series3: '#c2377f',
  series4: '#2274c4',
  series5: '#6f7d12',
};

export function markElement(mark: Mark, d: string): string {
  const ink = INKS[mark.ink];
  if (mark.kind === 'band' || mark.kind === 'bars')
    return element('path', { d, fill: ink, 'fill-opacity': mark.kind === 'band' ? 0.24 : 0.62 });
  if (mark.kind === 'points') return element('path', { d, fill: ink, stroke: '#fff', 'stroke-width': 0.5 });
  const dashed = 'dashed' in mark && mark.dashed;
  const thin = 'thin' in mark && mark.thin;
  return element('path', {
    d,
    fill: 'none',
    stroke: ink,
    'stroke-width': thin ? 0.6 : mark.kind === 'line' && !dashed ? 1.5 : 1,
    'stroke-linejoin': 'round',
    'stroke-dasharray': dashed && '4 3',
  });
}

const LEGEND_ROW = 15;
const SWATCH_ROOM = 18;
const ENTRY_GAP = 12;

/** Entries in centred rows, none wider than `width`. */
export function legend(marks: Mark[], width: number): { markup: string[]; height: number } {
  const rows: { used: number; entries: string[] }[] = [];
  for (const [text, mark] of legendOf(marks)) {
    const room = SWATCH_ROOM + widthOf(text);
    if (rows.length === 0 || rows.at(-1)!.used + room > width) rows.push({ used: 0, entries: [] });
    const row = rows.at(-1)!;
    const parts = [markElement(mark, swatches[mark.kind]), label(text, { x: SWATCH_ROOM, y: 9 }, TICK_SIZE)];
    row.entries.push(group({ transform: shifted(row.used, 0) }, parts));
    row.used += room + ENTRY_GAP;
  }
  const markup = rows.map(({ used, entries }, i) =>
    group({ transform: shifted((width - used + ENTRY_GAP) / 2, i * LEGEND_ROW) }, entries),
  );
  return { markup, height: rows.length * LEGEND_ROW };
}

const BAR_WIDTH = 9;
const BAR_GAP = 8;

const PHASE_TICKS: Tick[] = ['−π', '0', 'π'].map((text, i) => ({ text, value: (i - 1) * Math.PI }));

export const PHASES = { scale: { palette: 'phase', limit: Math.PI }, label: 'phase' } as const;

function colourBar({ palette, limit }: ColourScale, meaning: string, height: number) {
  const low = palette === 'phase' || diverges(palette) ? -limit : 0;
  const ticks = palette === 'phase' ? PHASE_TICKS : ticksOf({ label: '', range: [low, limit] }, height / 30);
  const stops = colourStops(palette, 'light').map((colour, i, { length }) =>
    element('stop', { offset: String(i / (length - 1)), 'stop-color': colour }),
  );
  const textStart = BAR_WIDTH + 5;
  const textEnd = textStart + Math.max(...ticks.map(({ text }) => widthOf(text)));
  const upright = standsUpright(meaning);
  const labelRoom = upright ? widthOf(meaning, 17) + 2 : 16;
  const place = `${shifted(textEnd + labelRoom / 2 + 1, height / 2)} rotate(${upright ? 0 : -90})`;
  const markup = [
    element('linearGradient', { id: palette, x1: 0, y1: 1, x2: 0, y2: 0 }, ...stops),
    element('rect', { width: BAR_WIDTH, height, fill: `url(#${palette})` }),
    outline({ width: BAR_WIDTH, height }),
    ...ticks.flatMap(({ value, text }) => {
      const y = (height * (limit - value)) / (limit - low);
      return [
        tickMark(`M${BAR_WIDTH},${y.toFixed(2)}h3`),
        label(text, { x: textStart, y: y + 3.6 }, TICK_SIZE),
      ];
    }),
    label(meaning, { transform: place, y: 4, 'text-anchor': 'middle' }),
  ];
  return { markup, width: textEnd + labelRoom + 2 };
}

/** The bars that stand to the right of an image: two where it shows both size and phase. */
export function colourBars(
  { scale, label: meaning, angles }: Pick<Image, 'scale' | 'label' | 'angles'>,
  height: number,
) {
  const bars = angles
    ? [
        colourBar({ palette: 'strength', limit: scale.limit }, meaning, height),
        colourBar(PHASES.scale, PHASES.label, height),
      ]
    : [colourBar(scale, meaning, height)];
  let width = 0;
  const markup = bars.map((bar) => {
    const placed = group({ transform: shifted(width + BAR_GAP, 0) }, bar.markup);
    width += BAR_GAP + bar.width;
    return placed;
  });
  return { markup, width };
}
