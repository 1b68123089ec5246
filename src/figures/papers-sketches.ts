// Pictures of exact states without axes, for the gallery. Each fills a box of any width over height.
import { axisOf, largestMagnitude, linspace } from '../numerics/grid.ts';
import { resized, rowsOf } from '../numerics/matrix.ts';
import { quadratureDensity } from '../quantum/marginal.ts';
import { buildState } from '../quantum/states/build.ts';
import { wignerOn } from '../quantum/wigner.ts';
import { type Figure, type Image, type Mark, type Range, spanOf } from './figure.ts';
import { matrixFigure } from './matrix.ts';
import { fieldImage } from './phase-space.ts';

export type Sketch = (aspect: number) => Figure;

const framed = (x: Range, y: Range, contents: Partial<Figure>): Figure => ({
  x: { label: '', range: x },
  y: { label: '', range: y },
  marks: [],
  summary: '',
  ...contents,
});

/** With equal axes, showing at least ±`reach` in q and in p. */
export const imageSketch =
  (image: Image, reach: [q: number, p: number]): Sketch =>
  (aspect) => {
    const q = Math.max(reach[0], reach[1] * aspect);
    return framed([-q, q], [-q / aspect, q / aspect], { image });
  };

export function mapSketch(spec: string, reach: [q: number, p: number], style: Image['style']): Sketch {
  const grid = { extent: Math.max(reach[0], 3 * reach[1]), size: 192 };
  const values = wignerOn(buildState(spec), grid);
  const image = fieldImage(values, grid, { palette: 'wigner', limit: largestMagnitude(values) }, 'W');
  return imageSketch({ ...image, style }, reach);
}

export function marginalSketch(spec: string, reach: number): Sketch {
  const x = linspace(-reach, reach, 321);
  const y = quadratureDensity(buildState(spec), Math.PI / 2, x);
  const [, peak] = spanOf(y);
  const marks: Mark[] = [
    { kind: 'band', x, low: new Float64Array(x.length), high: y, ink: 'estimate' },
    { kind: 'line', x, y, ink: 'estimate' },
  ];
  return () => framed([-reach, reach], [-0.15 * peak, 1.2 * peak], { marks });
}

export function matrixSketch(spec: string, levels: number): Sketch {
  const rho = resized(buildState(spec), levels);
  const { image } = matrixFigure(rho, 're', { palette: 'wigner', limit: largestMagnitude(rho.re) }, '');
  const [middle, half] = [(levels - 1) / 2, levels / 2];
  return (aspect) =>
    framed([middle - half * aspect, middle + half * aspect], [middle + half, middle - half], { image });
}

/** Two states side by side, each as cuts through W that recede. */
export function ridgeSketch(specs: [string, string]): Sketch {
  const grid = { extent: 2.8, size: 73 };
  const axis = axisOf(grid);
  const marks = specs.flatMap((spec, side) =>
    rowsOf(wignerOn(buildState(spec), grid), grid.size).flatMap((row, i): Mark | [] =>
      i % 3
        ? []
        : {
            kind: 'line',
            x: axis.map((q) => q + 0.3 * axis[i] + (side ? 3.3 : -3.3)),
            y: row.map((value) => value + 0.06 * axis[i]),
            thin: true,
            ink: side ? 'series2' : 'estimate',
          },
    ),
  );
  return () => framed([-7.6, 7.6], [-0.38, 0.38], { marks });
}
