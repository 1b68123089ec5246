import { WHOLE, type Zoom, zoomWithin } from '../../figures/phase-space.ts';
import { useExplorer } from './store.ts';
import { MAX_ZOOM, readTriple, writeTriple } from './view.ts';

export const readZoom = (text: string) => (readTriple(text) as Zoom | undefined) ?? WHOLE;

const writeZoom = (zoom: Zoom, extent: number) =>
  zoom[2] > 1.001 ? writeTriple(zoomWithin(extent, zoom)) : '';

export const currentZoom = (extent: number) => zoomWithin(extent, readZoom(useExplorer.getState().view.zoom));

/** The view's zoom after enlarging it about a point, which stays where it is; by default the centre. */
export function zoomBy(by: number, extent: number, about?: { x: number; y: number }): string {
  const [q, p, factor] = currentZoom(extent);
  const { x, y } = about ?? { x: q, y: p };
  const next = Math.min(Math.max(factor * by, 1), MAX_ZOOM);
  return writeZoom([x + ((q - x) * factor) / next, y + ((p - y) * factor) / next, next], extent);
}

export const panTo = (q: number, p: number, extent: number) =>
  writeZoom([q, p, currentZoom(extent)[2]], extent);
