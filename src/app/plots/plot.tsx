import { type ReactNode, useMemo, useRef } from 'react';
import type { Axis, Figure } from '../../figures/figure.ts';
import { layOut, type Layout } from '../../figures/layout.ts';
import { PlotTools } from '../export/plot-tools.tsx';
import { unlessScrolling } from '../state/touch.ts';
import { Axes } from './axes.tsx';
import { Marks } from './marks.tsx';
import { Picture } from './picture.tsx';
import { type Point, pointAt, whilePressed } from './pointer.tsx';
import { useSize } from './use-size.ts';

export interface PlotProps {
  figure: Figure;
  /** Called while the pointer is pressed on the plot, with the point under it. */
  onDrag?: (point: Point) => void;
  /** Drawn over the figure, in the frame's pixels. */
  overlay?: (layout: Layout) => ReactNode;
}

/** The same object for as long as the axis is the same, so that its ticks are not drawn again. */
function useAxis({ label, range: [from, to], logarithmic, integer, step }: Axis): Axis {
  return useMemo(
    () => ({ label, range: [from, to], logarithmic, integer, step }),
    [label, from, to, logarithmic, integer, step],
  );
}

/** Draws a figure in the box that the style sheet gives it: its image on a canvas, and the rest as SVG. */
export function Plot({ figure, onDrag, overlay }: PlotProps) {
  const { image, marks, square = false, summary } = figure;
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const x = useAxis(figure.x);
  const y = useAxis(figure.y);
  const layout = useMemo(() => size && layOut({ x, y, square }, size), [x, y, square, size]);

  const dragging = whilePressed((event) => {
    const point = pointAt(event, event.currentTarget, layout!);
    unlessScrolling(() => onDrag!(point));
  });

  return (
    <div ref={box} className="plot">
      {layout && image && <Picture image={image} x={x.range} y={y.range} layout={layout} />}
      {layout && (
        <svg {...size} className="drawing" role="img" aria-label={summary}>
          <g transform={`translate(${layout.left},${layout.top})`}>
            <Axes x={x} y={y} layout={layout} square={square} gridLines={!image && !square} />
            <Marks marks={marks} layout={layout} />
          </g>
        </svg>
      )}
      {layout && (onDrag || overlay) && (
        <div
          className={onDrag ? 'overlay draggable' : 'overlay'}
          style={{ left: layout.left, top: layout.top, width: layout.width, height: layout.height }}
          {...(onDrag && dragging)}
        >
          {overlay?.(layout)}
        </div>
      )}
      <PlotTools figure={figure} />
    </div>
  );
}
