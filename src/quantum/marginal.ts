import { multiply } from '../numerics/matrix.ts';
import { type DensityMatrix, rotated } from './density-matrix.ts';
import { hermiteFunctions } from './hermite.ts';

/** p(x | phase) for an ideal detector. It can be negative only if ρ is not a state. */
export function quadratureDensity(rho: DensityMatrix, phase: number, x: Float64Array): Float64Array {
  const { size } = rho;
  const psi = hermiteFunctions(size, x);
  const image = multiply(rotated(rho, -phase).re, psi, [size, size, x.length]);
  const density = new Float64Array(x.length);
  for (let row = 0; row < psi.length; row += x.length) {
    for (let i = 0; i < x.length; i++) density[i] += psi[row + i] * image[row + i];
  }
  return density.map((value) => (value < 0 && value > -ROUNDING ? 0 : value));
}

const ROUNDING = 1e-12;

/** p(x | φ) = Σ_d a_d(x) cos dφ + b_d(x) sin dφ. Row 2d holds a_d, and row 2d + 1 holds b_d. */
export function densityHarmonics({ size, re, im }: DensityMatrix, x: Float64Array): Float64Array {
  const count = x.length;
  const psi = hermiteFunctions(size, x);
  const harmonics = new Float64Array(2 * size * count);
  for (let j = 0; j < size; j++) {
    for (let k = 0; k <= j; k++) {
      const cosine = (j === k ? 1 : 2) * re[j * size + k];
      const sine = 2 * im[j * size + k];
      if (Math.abs(cosine) + Math.abs(sine) < ROUNDING) continue;
      const row = 2 * (j - k) * count;
      for (let i = 0; i < count; i++) {
        const product = psi[j * count + i] * psi[k * count + i];
        harmonics[row + i] += cosine * product;
        harmonics[row + count + i] += sine * product;
      }
    }
  }
  return harmonics;
}
