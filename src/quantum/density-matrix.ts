import { type ComplexMatrix, zeroMatrix } from '../numerics/matrix.ts';

/** ρ_jk = ⟨j|ρ|k⟩ in the Fock basis, for photon numbers 0 to size − 1. */
export type DensityMatrix = ComplexMatrix;

/** The amplitudes ⟨n|ψ⟩ of a pure state. They need not be normalised. */
export interface Ket {
  re: Float64Array;
  im: Float64Array;
}

export function projector({ re, im }: Ket): DensityMatrix {
  const size = re.length;
  const norm = re.reduce((sum, x, n) => sum + x * x + im[n] * im[n], 0);
  const rho = zeroMatrix(size);
  for (let j = 0; j < size; j++) {
    for (let k = 0; k < size; k++) {
      rho.re[j * size + k] = (re[j] * re[k] + im[j] * im[k]) / norm;
      rho.im[j * size + k] = (im[j] * re[k] - re[j] * im[k]) / norm;
    }
  }
  return rho;
}

export function photonProbabilities({ size, re }: DensityMatrix): Float64Array {
  return new Float64Array(size).map((_, n) => re[n * size + n]);
}

/** The state turned counter-clockwise by `angle`, give or take a Gaussian `jitter` (radians, r.m.s.). */
export function rotated({ size, re, im }: DensityMatrix, angle: number, jitter = 0): DensityMatrix {
  const result = zeroMatrix(size);
  for (let d = 1 - size; d < size; d++) {
    const damping = Math.exp(-((d * jitter) ** 2) / 2);
    const cos = damping * Math.cos(d * angle);
    const sin = damping * Math.sin(d * angle);
    for (let j = Math.max(d, 0); j < Math.min(size + d, size); j++) {
      const at = j * size + j - d;
      result.re[at] = cos * re[at] - sin * im[at];
      result.im[at] = sin * re[at] + cos * im[at];
    }
  }
  return result;
}

/** The fewest levels that leave out at most the fraction `tail` of these photon-number weights. */
export function levelsHolding(weights: Float64Array, tail: number): number {
  let allowed = tail * weights.reduce((sum, weight) => sum + weight, 0);
  let levels = weights.length;
  while (levels > 1 && weights[levels - 1] <= allowed) allowed -= weights[--levels];
  return levels;
}
