import { linspace } from '../numerics/grid.ts';
import { colourStops, diverges, type Theme } from './colour.ts';
import type { Figure, Image } from './figure.ts';
import { valueAt } from './raster.ts';

/** Enough for the finest fringes in the catalogue, and few enough to redraw quickly. */
const MOST_POINTS = 160;

/** The part of a smooth image that the axes show, as heights. */
function surface(image: Image, { x: across, y: up }: Figure) {
  const count = Math.min(Math.max(image.columns, 64), MOST_POINTS);
  const [x, y] = [across, up].map(({ range }) => Array.from(linspace(range[0], range[1], count)));
  const { limit } = image.scale;
  const height = (q: number, p: number) => Math.min(Math.max(valueAt(image, q, p) || 0, -limit), limit);
  const quiet = { highlight: false };
  return {
    type: 'surface',
    x,
    y,
    z: y.map((p) => x.map((q) => height(q, p))),
    // The plain at zero is half clear, so that it does not hide what is negative.
    opacityscale: diverges(image.scale.palette)
      ? [
          [0, 1],
          [0.44, 1],
          [0.5, 0.45],
          [0.56, 1],
          [1, 1],
        ]
      : undefined,
    contours: { x: quiet, y: quiet, z: quiet },
  };
}

// A bar's corners are numbered by three bits: right, back and top. These are its top and its four sides.
const FACES = [
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [1, 3, 7, 5],
  [3, 2, 6, 7],
  [2, 0, 4, 6],
];

/** One bar for each cell. */
function bars({ values, angles, columns, scale }: Image) {
  const mesh = { x: [], y: [], z: [], i: [], j: [], k: [], intensity: [] } as Record<string, number[]>;
  for (let cell = 0; cell < values.length; cell++) {
    if (Math.abs(values[cell]) < 0.004 * scale.limit) continue;
    const first = mesh.x.length;
    for (let corner = 0; corner < 8; corner++) {
      mesh.x.push((cell % columns) + (corner & 1 ? 0.4 : -0.4));
      mesh.y.push(Math.floor(cell / columns) + (corner & 2 ? 0.4 : -0.4));
      mesh.z.push(corner & 4 ? values[cell] : 0);
      mesh.intensity.push((angles ?? values)[cell]);
    }
    for (const [a, b, c, d] of FACES) {
      mesh.i.push(first + a, first + a);
      mesh.j.push(first + b, first + c);
      mesh.k.push(first + c, first + d);
    }
  }
  return { type: 'mesh3d', flatshading: true, ...mesh };
}

const INKS = {
  light: { text: '#555b6b', grid: '#d0d3dd', plain: '#e4e6ee' },
  dark: { text: '#a4aab9', grid: '#363a48', plain: '#3a3f4f' },
};

/** A figure's image in three dimensions, as Plotly's data and layout: bars for cells, and otherwise a surface. */
export function reliefOf(figure: Figure, theme: Theme) {
  const image = figure.image!;
  const { palette, limit } = image.scale;
  const low = diverges(palette) ? -limit : 0;
  const stops = colourStops(palette, theme);
  // A plain of the panel's own colour would not be seen.
  if (palette !== 'phase') stops[diverges(palette) ? (stops.length - 1) / 2 : 0] = INKS[theme].plain;
  const axis = (text: string, range: readonly number[]) => ({
    title: { text, font: { family: 'STIX Two Text Variable', style: 'italic', size: 15 } },
    range: [...range],
    gridcolor: INKS[theme].grid,
    zerolinecolor: INKS[theme].grid,
    nticks: 5,
    showspikes: false,
  });
  const trace = {
    ...(image.style === 'cells' ? bars(image) : surface(image, figure)),
    colorscale: stops.map((colour, i) => [i / (stops.length - 1), colour]),
    cmin: image.angles ? -Math.PI : low,
    cmax: image.angles ? Math.PI : limit,
    showscale: false,
    hoverinfo: 'skip',
    lighting: { ambient: 0.7, diffuse: 0.35, specular: 0.08, facenormalsepsilon: 0, vertexnormalsepsilon: 0 },
  };
  const layout = {
    margin: { l: 0, r: 0, t: 0, b: 0 },
    paper_bgcolor: 'rgba(0,0,0,0)',
    font: { family: 'Inter Variable', size: 10, color: INKS[theme].text },
    scene: {
      xaxis: axis(figure.x.label, figure.x.range),
      yaxis: axis(figure.y.label, figure.y.range),
      zaxis: axis('', [low, limit]),
      aspectmode: 'manual',
      aspectratio: { x: 1, y: 1, z: low ? 0.8 : 0.6 },
      dragmode: 'turntable',
    },
  };
  return { trace, layout };
}
