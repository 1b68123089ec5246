import type { Data, Layout } from 'plotly.js';
import { withResolution } from '../../figures/export/png.ts';
import {
  drawFigure,
  type Drawing,
  drawScene,
  PNG_DOTS_AN_INCH,
  PNG_SCALE,
  SCENE,
} from '../../figures/export/svg.ts';
import type { Figure } from '../../figures/figure.ts';
import { reliefOf } from '../../figures/relief.ts';
import { fromBase64 } from '../../numerics/base64.ts';
import { showsPreview } from '../engine/lanes.ts';
import { currentCamera, currentEye } from '../plots/scenes.ts';
import { download } from './download.ts';

export type PlotFormat = 'SVG' | 'PNG';

/** Plotly's labels do not shrink with its scene, so the scene is drawn this much larger than it is printed. */
const SCENE_ZOOM = 1.3;
/** The camera steps back a little, so that no label is cut off. */
const DISTANCE = { surface: 1, mesh3d: 1.14 };

async function sceneOf(figure: Figure, title: string): Promise<Drawing> {
  const { Plotly } = await import('../plots/plotly.ts');
  const { trace, layout } = reliefOf(figure, 'light');
  const font = { family: 'Arial', size: 11, color: '#000' };
  const titled = (axis: object, text: string) => ({
    ...axis,
    title: { text, font: { ...font, size: 13, style: 'italic' } },
  });
  const [x, y, z] = currentEye().map((part) => part * DISTANCE[trace.type as keyof typeof DISTANCE]);
  const [floor, ceiling] = layout.scene.zaxis.range;
  const scene = {
    ...layout.scene,
    xaxis: titled(layout.scene.xaxis, figure.x.label),
    yaxis: titled(layout.scene.yaxis, figure.y.label),
    // Just above the floor, where a tick would collide with that of another axis.
    zaxis: { ...layout.scene.zaxis, range: [floor + 1e-3 * ceiling, ceiling] },
    camera: { ...currentCamera(), eye: { x, y, z } },
  };
  const url = await Plotly.toImage(
    {
      data: [trace as Data],
      layout: { ...layout, scene, font, paper_bgcolor: '#fff' } as Partial<Layout>,
      config: { plotGlPixelRatio: 4 },
    },
    { format: 'png', width: SCENE.width * SCENE_ZOOM, height: SCENE.height * SCENE_ZOOM, scale: 4 },
  );
  return drawScene(figure, title, fromBase64(url.slice(url.indexOf(',') + 1)));
}

async function pngOf({ svg, width, height }: Drawing) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(Math.round(width * PNG_SCALE), Math.round(height * PNG_SCALE));
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await (await canvas.convertToBlob()).arrayBuffer();
  return withResolution(new Uint8Array(png), PNG_DOTS_AN_INCH);
}

export async function savePlot(figure: Figure, title: string, raised: boolean, format: PlotFormat) {
  const prefix = showsPreview() ? 'wignerscope-preview' : 'wignerscope';
  const drawing = raised ? await sceneOf(figure, title) : drawFigure(figure, title);
  const words = [prefix, ...(title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [])];
  download(`${words.join('-')}.${format.toLowerCase()}`, [
    format === 'SVG' ? drawing.svg : await pngOf(drawing),
  ]);
}
