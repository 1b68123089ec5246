import { linspace } from '../numerics/grid.ts';
import { blend, colourStops, diverges, SHADES, shadesOf, type Theme } from './colour.ts';
import type { Figure, Image } from './figure.ts';
import { valueAt } from './raster.ts';

/** Enough for the finest fringes in the catalogue, and few enough to redraw quickly. */
const MOST_POINTS = 160;

/** The part of a smooth image that the axes show, as heights. */
function surface(image: Image, { x: across, y: up }: Figure, theme: Theme) {
  const count = Math.min(Math.max(image.columns, 64), MOST_POINTS);
  const [x, y] = [across, up].map(({ range }) => Array.from(linspace(range[0], range[1], count)));
  const { palette, limit } = image.scale;
  const signed = diverges(palette);
  const height = (q: number, p: number) => Math.min(Math.max(valueAt(image, q, p) || 0, -limit), limit);
  const stops = colourStops(palette, theme);
  // A plain of the panel's own colour would not be seen, and an opaque one would hide what is negative.
  stops[signed ? (stops.length - 1) / 2 : 0] = INKS[theme].plain;
  const opacities = [0, 0.46, 0.5, 0.54, 1].map((at) => [at, at === 0.5 ? 0.4 : 1]);
  const quiet = { highlight: false };
  return {
    type: 'surface',
    x,
    y,
    z: y.map((p) => x.map((q) => height(q, p))),
    colorscale: stops.map((colour, i) => [i / (stops.length - 1), colour]),
    ...(signed && { opacityscale: opacities }),
    cmin: signed ? -limit : 0,
    cmax: limit,
    showscale: false,
    contours: { x: quiet, y: quiet, z: quiet },
    lighting: { ambient: 0.85, diffuse: 0.15, specular: 0.05 },
  };
}

// A bar's corners are numbered by three bits: right, back and top. These are its top and its four sides, each with
// how far it is shaded towards white (above 0) or black.
const FACES = [
  { corners: [4, 5, 7, 6], light: 0.35 },
  { corners: [0, 1, 5, 4], light: 0 },
  { corners: [1, 3, 7, 5], light: -0.28 },
  { corners: [3, 2, 6, 7], light: 0 },
  { corners: [2, 0, 4, 6], light: -0.28 },
];

/** One bar for each cell that is high enough to see, coloured by its phase or its sign. */
function bars({ values, angles, columns, scale }: Image, theme: Theme) {
  const mesh = { x: [], y: [], z: [], i: [], j: [], k: [] } as Record<string, number[]>;
  const facecolor: string[] = [];
  const shades = shadesOf(scale.palette, theme);
  for (let cell = 0; cell < values.length; cell++) {
    if (Math.abs(values[cell]) < 0.004 * scale.limit) continue;
    const first = mesh.x.length;
    for (let corner = 0; corner < 8; corner++) {
      mesh.x.push((cell % columns) + (corner & 1 ? 0.4 : -0.4));
      mesh.y.push(Math.floor(cell / columns) + (corner & 2 ? 0.4 : -0.4));
      mesh.z.push(corner & 4 ? values[cell] : 0);
    }
    const along = angles ? angles[cell] / Math.PI : 0.7 * Math.sign(values[cell]);
    const shade = shades[Math.round(((1 + along) / 2) * (SHADES - 1))];
    for (const { corners, light } of FACES) {
      const [a, b, c, d] = corners.map((corner) => first + corner);
      const pixel = blend(shade, light > 0 ? 0xffffff : 0, Math.abs(light));
      const colour = `rgb(${[0, 8, 16].map((shift) => (pixel >> shift) & 255).join()})`;
      mesh.i.push(a, a);
      mesh.j.push(b, c);
      mesh.k.push(c, d);
      facecolor.push(colour, colour);
    }
  }
  return { type: 'mesh3d', ...mesh, facecolor, lighting: { ambient: 1, diffuse: 0, specular: 0 } };
}

const INKS = {
  light: { text: '#555b6b', grid: '#d0d3dd', plain: '#d5d8e4' },
  dark: { text: '#a4aab9', grid: '#363a48', plain: '#3a3f4f' },
};

/** A figure's image in three dimensions, as Plotly's data and layout: bars for cells, and otherwise a surface. */
export function reliefOf(figure: Figure, theme: Theme) {
  const image = figure.image!;
  const { palette, limit } = image.scale;
  const low = diverges(palette) ? -limit : 0;
  const axis = (text: string, range: readonly number[]) => ({
    title: { text, font: { family: 'STIX Two Text Variable', style: 'italic', size: 15 } },
    range: [...range],
    gridcolor: INKS[theme].grid,
    zerolinecolor: INKS[theme].grid,
    nticks: 5,
    showspikes: false,
  });
  const trace = image.style === 'cells' ? bars(image, theme) : surface(image, figure, theme);
  const side = image.style === 'cells' ? 1.2 : 1;
  const layout = {
    margin: { l: 0, r: 0, t: 0, b: 0 },
    paper_bgcolor: 'rgba(0,0,0,0)',
    font: { family: 'Inter Variable', size: 10, color: INKS[theme].text },
    scene: {
      xaxis: axis(figure.x.label, figure.x.range),
      yaxis: axis(figure.y.label, figure.y.range),
      zaxis: axis('', [low, limit]),
      aspectmode: 'manual',
      aspectratio: { x: side, y: side, z: 0.85 },
      hovermode: false,
      dragmode: 'turntable',
    },
  };
  return { trace, layout };
}
