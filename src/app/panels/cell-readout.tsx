import { type PointerEvent, useState } from 'react';
import type { Image } from '../../figures/figure.ts';
import { formatFixed } from '../../numerics/format.ts';
import type { Layout } from '../../figures/layout.ts';
import { cellNear } from '../../figures/raster.ts';
import { degrees } from '../../numerics/angles.ts';
import { type Point, pointAt } from '../plots/pointer.tsx';
import { typeset } from '../typeset.tsx';

/** Reads out the matrix element under the pointer. */
export function CellReadout({ image, layout }: { image: Image; layout: Layout }) {
  const [at, setAt] = useState<Point>();
  const cell = at && cellNear(image, at.x, at.y);
  const point = (event: PointerEvent) => setAt(pointAt(event, event.currentTarget, layout));
  return (
    <div
      className="map-overlay"
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={(event) => event.pointerType === 'mouse' && setAt(undefined)}
    >
      {cell && (
        <span className={at.y > image.rows * 0.75 ? 'readout above' : 'readout'}>
          {typeset(`j ${Math.abs(Math.round(at.y))}\u2002k ${Math.abs(Math.round(at.x))}\u2003`)}
          <b>{formatFixed(cell.value, 3)}</b>
          {cell.angle !== undefined && ` at ${formatFixed(degrees(cell.angle), 0)}°`}
        </span>
      )}
    </div>
  );
}
