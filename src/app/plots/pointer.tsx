import type { PointerEvent, SVGProps } from 'react';
import type { Layout } from '../../figures/layout.ts';

export interface Point {
  x: number;
  y: number;
}

/** The point of a plot under the pointer, for an event on an element that covers exactly its frame. */
export function pointAt(event: { clientX: number; clientY: number }, frame: Element, layout: Layout): Point {
  const { left, top, width } = frame.getBoundingClientRect();
  const zoom = width / layout.width; // A panel is enlarged when it fills the screen.
  return {
    x: layout.x.toValue((event.clientX - left) / zoom),
    y: layout.y.toValue((event.clientY - top) / zoom),
  };
}

/** Other buttons than the main one belong to the browser. */
export const isPress = ({ type, button }: PointerEvent) => type === 'pointerdown' && button === 0;

/** Handlers that follow a pointer from its press on an element to its release, wherever it goes. */
export function whilePressed<Target extends Element>(onMove: (event: PointerEvent<Target>) => void) {
  const follow = (event: PointerEvent<Target>) => {
    if (isPress(event)) event.currentTarget.setPointerCapture(event.pointerId);
    if (event.currentTarget.hasPointerCapture(event.pointerId)) onMove(event);
  };
  return { onPointerDown: follow, onPointerMove: follow };
}

/** A knob to drag, named by its symbol. */
export function Handle({ symbol, ...group }: { symbol: string } & SVGProps<SVGGElement>) {
  return (
    <g className="handle" {...group}>
      <circle r={18} className="reach" />
      <circle r={9} />
      <text className="symbol" dy="0.2em" textAnchor="middle">
        {symbol}
      </text>
    </g>
  );
}
