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
import { currentCamera } from '../plots/scenes.ts';
import { download } from './download.ts';

export type PlotFormat = 'SVG' | 'PNG';

/** Plotly's labels do not shrink with its scene, so the scene is drawn this much larger than it is printed. */
const SCENE_ZOOM = 1.3;

async function sceneOf(figure: Figure, title: string): Promise<Drawing> {
  const { Plotly } = await import('../plots/plotly.ts');
  const { trace, layout } = reliefOf(figure, 'light');
  const scene = { ...layout.scene, camera: currentCamera() };
  const printed = {
    ...layout,
    scene,
    paper_bgcolor: '#fff',
    font: { ...layout.font, size: 12, color: '#000' },
  };
  const side = SCENE.width * SCENE_ZOOM;
  const url = await Plotly.toImage(
    {
      data: [trace as Data],
      layout: printed as Partial<Layout>,
      config: { plotGlPixelRatio: 4 },
    },
    { format: 'png', width: side, height: side, scale: 4 },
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
  const drawing = raised ? await sceneOf(figure, title) : drawFigure(figure, title);
  const words = ['wignerscope', ...(title.toLowerCase().match(/[\p{L}\d]+/gu) ?? [])];
  download(`${words.join('-')}.${format.toLowerCase()}`, [
    format === 'SVG' ? drawing.svg : await pngOf(drawing),
  ]);
}
