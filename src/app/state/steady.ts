import { startTransition, useEffect, useRef, useState } from 'react';
import type { Range } from '../../figures/figure.ts';
import { useExplorer } from './store.ts';

const useDragging = () => useExplorer((state) => state.dragging);

/** The value, or during a drag the one from before it. */
export function useSteady<Value extends number | string>(value: Value): Value {
  const dragging = useDragging();
  const [held, hold] = useState(value);
  if (!dragging && !Object.is(held, value)) hold(value);
  return dragging ? held : value;
}

/** The range, which during a drag may grow but never shrinks, so that a curve neither jitters nor is cut off. */
export function useSteadyRange([low, high]: Range): Range {
  const dragging = useDragging();
  const [held, hold] = useState<Range>([low, high]);
  const range: Range = dragging ? [Math.min(low, held[0]), Math.max(high, held[1])] : [low, high];
  if (!Object.is(range[0], held[0]) || !Object.is(range[1], held[1])) hold(range);
  return range;
}

/** The value or, while there is none, the last that there was. */
export function useLast<Value>(value: Value | undefined): Value | undefined {
  const [last, keep] = useState(value);
  if (value !== undefined && value !== last) keep(value);
  return value ?? last;
}

const UNHURRIED_MS = 120;

/** The value, as soon as there is time for it. During a drag that is only as often as digits can be read. */
export function useUnhurried<Value>(value: Value): Value {
  const dragging = useDragging();
  const [shown, show] = useState(value);
  const shownAt = useRef(0);
  useEffect(() => {
    if (value === shown) return;
    const catchUp = () => {
      shownAt.current = performance.now();
      startTransition(() => show(value));
    };
    const wait = dragging ? shownAt.current + UNHURRIED_MS - performance.now() : 0;
    if (wait <= 0) return catchUp();
    const timer = setTimeout(catchUp, wait);
    return () => clearTimeout(timer);
  }, [value, shown, dragging]);
  return shown;
}
