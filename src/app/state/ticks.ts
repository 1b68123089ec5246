import { useEffect, useState } from 'react';

export const lessMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** Counts up while it runs; more slowly for those who ask for less motion. */
export function useTicks(running: boolean, milliseconds: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    if (!running) return;
    const period = lessMotion.matches ? 3000 : milliseconds;
    const timer = setInterval(() => setTicks((count) => count + 1), period);
    return () => clearInterval(timer);
  }, [running, milliseconds]);
  return ticks;
}
