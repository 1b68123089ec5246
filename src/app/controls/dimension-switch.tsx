import { NO_WEBGL, useWebGl } from '../plots/webgl.ts';
import { useExplorer } from '../state/store.ts';
import { ViewChoice } from './view-control.tsx';

/** A switch with a 3-D choice, which is off, and says why, where there is no WebGL. */
export function DimensionSwitch({ name, raised }: { name: 'display' | 'matrix'; raised: string }) {
  const wanted = useExplorer(({ view }) => view[name] === raised);
  const possible = useWebGl(wanted);
  if (possible) return <ViewChoice name={name} />;
  return (
    <>
      <ViewChoice name={name} value={wanted ? 'map' : undefined} unavailable={{ [raised]: NO_WEBGL }} />
      <span className="help">3-D needs WebGL</span>
    </>
  );
}
