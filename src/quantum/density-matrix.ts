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
