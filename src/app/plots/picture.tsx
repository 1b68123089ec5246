import { useLayoutEffect, useRef } from 'react';
import type { Image, Range } from '../../figures/figure.ts';
import type { Layout } from '../../figures/layout.ts';
import { paint, showsWhole } from '../../figures/raster.ts';
import { useTheme } from '../state/theme.ts';

/** A smooth image gains nothing from more pixels than this along a side; edges need more. */
const MOST_PIXELS = { smooth: 384, levels: 900, cells: 900 };

const nearly = (cells: number, pixels: number) => 3 * cells >= 2 * pixels && cells <= 1.5 * pixels;

/** An image painted on a canvas that fills a plot's frame. */
export function Picture({ image, x, y, layout }: { image: Image; x: Range; y: Range; layout: Layout }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const buffer = useRef<ImageData>(undefined);
  const theme = useTheme();
  const density = image.style === 'levels' ? Math.max(devicePixelRatio, 1.5) : devicePixelRatio;
  const pixelsAlong = (side: number) => Math.min(Math.ceil(side * density), MOST_PIXELS[image.style]);
  let [width, height] = [pixelsAlong(layout.width), pixelsAlong(layout.height)];
  // Where the cells are nearly as fine as the pixels, the browser's own scaling is as good, and far quicker.
  if (showsWhole(image, x, y) && nearly(image.columns, width) && nearly(image.rows, height))
    [width, height] = [image.columns, image.rows];

  useLayoutEffect(() => {
    if (buffer.current?.width !== width || buffer.current.height !== height) {
      buffer.current = new ImageData(width, height);
    }
    paint(image, { pixels: new Uint32Array(buffer.current.data.buffer), width, height, x, y }, theme);
    canvas.current!.getContext('2d')!.putImageData(buffer.current, 0, 0);
  }, [image, x, y, width, height, theme]);

  const { left, top } = layout;
  return (
    <canvas
      ref={canvas}
      width={width}
      height={height}
      style={{ left, top, width: layout.width, height: layout.height }}
    />
  );
}
