import { largestMagnitude } from '../numerics/grid.ts';
import { type ComplexMatrix, resized } from '../numerics/matrix.ts';
import type { ColourScale } from './colour.ts';
import type { Figure } from './figure.ts';
import { formatNumber } from '../numerics/format.ts';
import { difference } from './phase-space.ts';

export type MatrixPart = 'polar' | 're' | 'im';

export const partLabels = { polar: '|ρ|', re: 'Re ρ', im: 'Im ρ' };

export function matrixPart({ re, im }: ComplexMatrix, part: MatrixPart): Float64Array {
  return part === 'polar' ? re.map((x, i) => Math.hypot(x, im[i])) : { re, im }[part];
}

export function matrixDifference(a: ComplexMatrix, b: ComplexMatrix, size: number): ComplexMatrix {
  const [first, second] = [resized(a, size), resized(b, size)];
  return { size, re: difference(first.re, second.re), im: difference(first.im, second.im) };
}

/** The elements ρ_jk, with row j running down as in print. */
export function matrixFigure(
  rho: ComplexMatrix,
  part: MatrixPart,
  scale: ColourScale,
  title: string,
): Figure {
  const { size, re, im } = rho;
  const values = matrixPart(rho, part);
  const angles = part === 'polar' ? re.map((x, i) => Math.atan2(im[i], x)) : undefined;
  const label = partLabels[part];
  return {
    x: { label: 'k', range: [-0.5, size - 0.5], integer: true },
    y: { label: 'j', range: [size - 0.5, -0.5], integer: true },
    square: true,
    image: {
      values,
      angles,
      columns: size,
      rows: size,
      x: [0, size - 1],
      y: [0, size - 1],
      style: 'cells',
      scale,
      label,
    },
    marks: [],
    summary: `${title} on ${size} levels. The largest element of ${label} has size ${formatNumber(largestMagnitude(values))}.`,
  };
}
