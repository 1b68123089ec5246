import { memo, useEffect, useRef, useState } from 'react';
import { fieldImage } from '../../figures/phase-space.ts';
import { paint } from '../../figures/raster.ts';
import { largestMagnitude } from '../../numerics/grid.ts';
import { useDrawn } from '../engine/lanes.ts';
import { ask } from '../engine/worker.ts';
import { useTheme } from '../state/theme.ts';

const THUMBNAIL = 80;

export const Thumbnail = memo(function Thumbnail({ name }: { name: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [field, setField] = useState<Float64Array>();
  const theme = useTheme();

  const due = useDrawn();
  useEffect(() => {
    if (due && !field) void ask((session) => session.thumbnail(name, THUMBNAIL)).then(setField, () => {});
  }, [due, field, name]);
  useEffect(() => {
    if (!field) return;
    const scale = { palette: 'wigner', limit: largestMagnitude(field) } as const;
    const image = fieldImage(field, { extent: 1, size: THUMBNAIL }, scale, 'W');
    const data = new ImageData(THUMBNAIL, THUMBNAIL);
    const pixels = new Uint32Array(data.data.buffer);
    paint(image, { pixels, width: THUMBNAIL, height: THUMBNAIL, x: image.x, y: image.y }, theme);
    canvas.current!.getContext('2d')!.putImageData(data, 0, 0);
  }, [field, theme]);
  return <canvas ref={canvas} width={THUMBNAIL} height={THUMBNAIL} />;
});
