import { type KeyboardEvent, type PointerEvent, useEffect, useRef } from 'react';
import { create } from 'zustand';
import type { Image } from '../../figures/figure.ts';
import { formatFixed, formatNumber } from '../../numerics/format.ts';
import type { Layout } from '../../figures/layout.ts';
import { valueAt } from '../../figures/raster.ts';
import { adjust, change, useExplorer } from '../state/store.ts';
import { currentZoom, panTo, zoomBy } from '../state/zoom.ts';
import { typeset } from '../typeset.tsx';
import { PhaseAxis } from './phase-axis.tsx';
import { isPress, type Point, pointAt } from './pointer.tsx';

/** The point that all maps read out. */
const useCursor = create<{ at?: Point }>(() => ({}));
const moveCursor = (at?: Point) => useCursor.setState({ at });

const STEPS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface OverlayProps {
  image: Image;
  layout: Layout;
  title: string;
}

/** What all maps of phase space share: the cursor, the zoom and the axis of the chosen phase. */
export function MapOverlay({ image, layout, title }: OverlayProps) {
  const frame = useRef<HTMLDivElement>(null);
  const grabbed = useRef<Point>(undefined);
  const zoomed = useExplorer(({ view }) => view.zoom !== '');
  const extent = image.x[1];

  useEffect(() => {
    const element = frame.current!;
    // A pinch on a trackpad arrives as a wheel with Ctrl. A plain wheel is left to scroll the page.
    const wheel = (event: WheelEvent) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const by = Math.exp(-Math.min(Math.max(event.deltaY, -30), 30) / 100);
      adjust({ view: { zoom: zoomBy(by, extent, pointAt(event, element, layout)) } });
    };
    element.addEventListener('wheel', wheel, { passive: false });
    return () => element.removeEventListener('wheel', wheel);
  }, [extent, layout]);

  const track = (event: PointerEvent) => {
    const point = pointAt(event, event.currentTarget, layout);
    if (isPress(event) && zoomed) {
      event.currentTarget.setPointerCapture(event.pointerId);
      grabbed.current = point;
    }
    if (!event.currentTarget.hasPointerCapture(event.pointerId) || !zoomed) return moveCursor(point);
    const [q, p] = currentZoom(extent);
    adjust({
      view: { zoom: panTo(q + grabbed.current!.x - point.x, p + grabbed.current!.y - point.y, extent) },
    });
  };

  const press = (event: KeyboardEvent) => {
    const by = { '+': 1.5, '=': 1.5, '-': 1 / 1.5 }[event.key];
    const { at } = useCursor.getState();
    if (by && !event.ctrlKey && !event.metaKey) adjust({ view: { zoom: zoomBy(by, extent, at) } });
    const step = STEPS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const [q, p, factor] = currentZoom(extent);
    const stride = (extent / factor) * (event.shiftKey ? 0.2 : 0.02);
    const inside = (value: number) => Math.min(Math.max(value, -extent), extent);
    const next = at
      ? { x: inside(at.x + step[0] * stride), y: inside(at.y - step[1] * stride) }
      : { x: q, y: p };
    moveCursor(next);
    const leaves = Math.max(Math.abs(next.x - q), Math.abs(next.y - p)) > extent / factor;
    if (leaves) adjust({ view: { zoom: panTo(next.x, next.y, extent) } });
  };

  return (
    <div
      ref={frame}
      className={zoomed ? 'map-overlay zoomed' : 'map-overlay'}
      role="application"
      aria-label={`${title}: the arrow keys move the cursor, and plus and minus zoom`}
      tabIndex={0}
      onPointerDown={track}
      onPointerMove={track}
      onPointerLeave={(event) => event.pointerType === 'mouse' && moveCursor()}
      onBlur={() => moveCursor()}
      onKeyDown={press}
      onDoubleClick={(event) =>
        change({
          view: { zoom: zoomed ? '' : zoomBy(2.5, extent, pointAt(event, event.currentTarget, layout)) },
        })
      }
    >
      <PhaseAxis layout={layout} />
      <Cursor image={image} layout={layout} />
    </div>
  );
}

function Cursor({ image, layout }: Omit<OverlayProps, 'title'>) {
  const at = useCursor((cursor) => cursor.at);
  if (!at) return null;
  const [x, y] = [layout.x.toPixel(at.x), layout.y.toPixel(at.y)];
  return (
    <>
      <svg aria-hidden="true">
        <path className="cross" d={`M${x},0V${layout.height}M0,${y}H${layout.width}`} />
      </svg>
      <span className={y > layout.height - 40 ? 'readout above' : 'readout'} aria-live="polite">
        {typeset(`q ${formatFixed(at.x, 2)}\u2003p ${formatFixed(at.y, 2)}\u2003${image.label} `)}
        <b>{formatNumber(valueAt(image, at.x, at.y))}</b>
      </span>
    </>
  );
}
