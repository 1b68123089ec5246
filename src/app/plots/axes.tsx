import { memo } from 'react';
import type { Axis } from '../../figures/figure.ts';
import { frameTicks, standsUpright } from '../../figures/layout.ts';
import { typeset } from '../typeset.tsx';
import type { Layout } from './layout.ts';

interface AxesProps {
  x: Axis;
  y: Axis;
  layout: Layout;
  square: boolean;
  gridLines: boolean;
}

export const Axes = memo(function Axes({ x, y, layout, square, gridLines }: AxesProps) {
  const { width, height } = layout;
  const upright = standsUpright(y.label);
  const ticks = frameTicks({ x, y, square }, layout);
  return (
    <g className="axes">
      {ticks.x.map(({ value, text }) => (
        <g key={value} transform={`translate(${layout.x.toPixel(value)},${height})`}>
          <line y2={4} />
          <text y={16} textAnchor="middle">
            {text}
          </text>
        </g>
      ))}
      {ticks.y.map(({ value, text }) => (
        <g key={value} transform={`translate(0,${layout.y.toPixel(value)})`}>
          {gridLines ? <line className="grid-line" x2={width} /> : <line x2={-4} />}
          <text x={-7} dy="0.34em" textAnchor="end">
            {text}
          </text>
        </g>
      ))}
      {gridLines ? <line y1={height} x2={width} y2={height} /> : <rect width={width} height={height} />}
      <text className="axis-label" x={width / 2} y={height + 31} textAnchor="middle">
        {typeset(x.label, 'tspan')}
      </text>
      <text
        className="axis-label"
        transform={`translate(${square ? -30 : -46},${height / 2}) rotate(${upright ? 0 : -90})`}
        dy="0.2em"
        textAnchor="middle"
      >
        {typeset(y.label, 'tspan')}
      </text>
    </g>
  );
});
