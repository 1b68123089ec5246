import type { PointerEvent } from 'react';
import type { Layout } from '../../figures/layout.ts';
import { degrees, radians } from '../../numerics/angles.ts';
import { adjust, useExplorer } from '../state/store.ts';
import { Handle, pointAt, whilePressed } from './pointer.tsx';

/** The direction of the quadrature that is measured at the chosen phase, with a handle to turn it by. */
export function PhaseAxis({ layout }: { layout: Layout }) {
  const phi = useExplorer(({ view }) => view.phi);
  const [x, y] = [layout.x.toPixel(0), layout.y.toPixel(0)];
  const [dx, dy] = [Math.cos(radians(phi)), -Math.sin(radians(phi))];
  const [far, arm] = [64 * layout.width, layout.width / 2 - 13];
  const line = `M${x - far * dx},${y - far * dy}L${x + far * dx},${y + far * dy}`;

  const turn = (event: PointerEvent<SVGGElement>) => {
    event.stopPropagation();
    const point = pointAt(event, event.currentTarget.ownerSVGElement!, layout);
    adjust({ view: { phi: Math.round(degrees(Math.atan2(Math.max(point.y, 0), point.x))) } });
  };
  return (
    <svg aria-hidden="true">
      <path className="phase-axis" d={line} />
      <path className="phase-axis between" d={line} />
      <Handle symbol="φ" transform={`translate(${x + arm * dx},${y + arm * dy})`} {...whilePressed(turn)} />
    </svg>
  );
}
