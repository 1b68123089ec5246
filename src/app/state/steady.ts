import { useState } from 'react';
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
