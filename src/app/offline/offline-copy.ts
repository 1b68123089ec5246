import { useEffect } from 'react';
import { useDrawn } from '../engine/lanes.ts';

/** Leaves the network to whatever the first picture has just asked for. */
const DELAY_MS = 1000;

async function register() {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  // `wignerscope serve` needs no network, and a worker would outlive it on a port that others may use next.
  if (visit.serverTiming.some(({ name }) => name === 'wignerscope-serve')) return;
  await navigator.serviceWorker.register('service-worker.js');
}

/** Saves the whole site for use offline, once the first picture is drawn. */
export function OfflineCopy() {
  const drawn = useDrawn();
  useEffect(() => {
    if (!drawn || import.meta.env.DEV) return;
    // Plain HTTP, a private window or a frame may refuse. The page then works as it would without.
    const timer = setTimeout(() => void register().catch(() => {}), DELAY_MS);
    return () => clearTimeout(timer);
  }, [drawn]);
  return null;
}
