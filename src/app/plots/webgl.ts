import { useEffect, useState } from 'react';

export const NO_WEBGL = '3-D is off because this browser has no WebGL.';

let available: boolean | undefined;

function probe(): boolean {
  if (available === undefined) {
    const context = document.createElement('canvas').getContext('webgl');
    context?.getExtension('WEBGL_lose_context')?.loseContext();
    available = context !== null;
  }
  return available;
}

/** Whether 3-D can be drawn. Finding out takes a while, so it waits for the first picture unless 3-D is wanted. */
export function useWebGl(wanted: boolean): boolean {
  const [known, setKnown] = useState(available);
  useEffect(() => {
    const timer = setTimeout(() => setKnown(probe()), 200);
    return () => clearTimeout(timer);
  }, []);
  return wanted ? probe() : (known ?? true);
}
