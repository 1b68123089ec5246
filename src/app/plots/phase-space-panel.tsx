import { lazy, useMemo } from 'react';
import type { Palette } from '../../figures/colour.ts';
import type { Values } from '../../figures/figure.ts';
import { fieldImage, phaseSpaceMap } from '../../figures/phase-space.ts';
import type { Grid } from '../../numerics/grid.ts';
import { Later } from '../later.tsx';
import { useExplorer } from '../state/store.ts';
import { readZoom } from '../state/zoom.ts';
import { ColourBar } from './keys.tsx';
import { MapOverlay } from './map-overlay.tsx';
import { Panel, type PanelProps } from './panel.tsx';
import { Plot } from './plot.tsx';

import { useWebGl } from './webgl.ts';

const Relief = lazy(async () => ({ default: (await import('./relief.tsx')).Relief }));

interface PhaseSpaceProps extends PanelProps {
  field: Values;
  grid: Grid;
  palette: Palette;
  limit: number;
  /** What the colour stands for. */
  label: string;
  /** The colour bar stands elsewhere. */
  keyless?: boolean;
}

/** A field over phase space, drawn as the view asks: as a map, as level sets or as a surface. */
export function PhaseSpacePanel({
  field,
  grid,
  palette,
  limit,
  label,
  keyless,
  className,
  ...panel
}: PhaseSpaceProps) {
  const { title } = panel;
  const { extent, size } = grid;
  const display = useExplorer(({ view }) => view.display);
  const zoom = useExplorer(({ view }) => view.zoom);
  const raised = useWebGl(display === 'surface') && display === 'surface';
  const image = useMemo(() => {
    const smooth = fieldImage(field, { extent, size }, { palette, limit }, label);
    return display === 'levels' ? { ...smooth, style: display } : smooth;
  }, [field, extent, size, palette, limit, label, display]);
  const figure = useMemo(() => phaseSpaceMap(image, title, readZoom(zoom)), [image, title, zoom]);

  return (
    <Panel
      {...panel}
      className={`map ${className ?? ''}`}
      tools={!keyless && <ColourBar scale={image.scale} label={label} />}
    >
      {raised ? (
        <Later space="plot">
          <Relief figure={figure} />
        </Later>
      ) : (
        <Plot
          figure={figure}
          overlay={(layout) => <MapOverlay image={image} layout={layout} title={title} />}
        />
      )}
    </Panel>
  );
}
