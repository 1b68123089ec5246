import { memo } from 'react';
import type { Axis } from '../../figures/figure.ts';
import { frameTicks, type Layout, standsUpright } from '../../figures/layout.ts';
import { typeset } from '../typeset.tsx';

interface AxesProps {
  x: Axis;
  y: Axis;
  layout: Layout;
  square: boolean;
  gridLines: boolean;
}

/** About what a tick's text takes for each character, in pixels. */
const DIGIT_WIDTH = 6.5;

export const Axes = memo(function Axes({ x, y, layout, square, gridLines }: AxesProps) {
  const { width, height } = layout;
  const upright = standsUpright(y.label);
  const ticks = frameTicks({ x, y, square }, layout);
  const across = ticks.x.map(({ value, text }) => ({ at: layout.x.toPixel(value), text }));
  const down = ticks.y.map(({ value, text }) => ({ at: layout.y.toPixel(value), text }));
  const aside = square
    ? 30
    : Math.max(46, 16 + DIGIT_WIDTH * Math.max(...down.map(({ text }) => text.length)));
  // No tick has a transform of its own: the browser would sort each into layers again at every frame of a drag.
  return (
    <g className="axes">
      <path d={across.map(({ at }) => `M${at},${height}v4`).join('')} />
      <path
        className={gridLines ? 'grid-line' : undefined}
        d={down.map(({ at }) => `M0,${at}h${gridLines ? width : -4}`).join('')}
      />
      {across.map(({ at, text }, i) => (
        <text key={i} x={at} y={height + 16} textAnchor="middle">
          {text}
        </text>
      ))}
      {down.map(({ at, text }, i) => (
        <text key={i} x={-7} y={at} dy="0.34em" textAnchor="end">
          {text}
        </text>
      ))}
      {gridLines ? <line y1={height} x2={width} y2={height} /> : <rect width={width} height={height} />}
      <text className="axis-label" x={width / 2} y={height + 31} textAnchor="middle">
        {typeset(x.label, 'tspan')}
      </text>
      <text
        className="axis-label"
        transform={`translate(${-aside},${height / 2}) rotate(${upright ? 0 : -90})`}
        dy="0.2em"
        textAnchor="middle"
      >
        {typeset(y.label, 'tspan')}
      </text>
    </g>
  );
});
