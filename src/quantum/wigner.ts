import { RecentCache } from '../numerics/cache.ts';
import type { Grid } from '../numerics/grid.ts';
import { alternatingBasis, type AlternatingBasis, separableField } from '../numerics/separable.ts';
import type { DensityMatrix } from './density-matrix.ts';
import { hermiteFunctions } from './hermite.ts';

const bases = new RecentCache<AlternatingBasis>(6);

/** W = Σ c_ab ψ_a(√2 q) ψ_b(√2 p), so a whole grid takes a few matrix products. */
export function wignerOn(rho: DensityMatrix, grid: Grid): Float64Array {
  const basis = bases.get([grid.extent, grid.size, rho.size], () =>
    alternatingBasis(grid, rho.size, (x) =>
      hermiteFunctions(
        2 * rho.size,
        x.map((value) => Math.SQRT2 * value),
      ),
    ),
  );
  return separableField(hermiteCoefficients(rho), basis);
}

/**
 * The Wigner transform sends the two indices of ρ through a balanced beam splitter, and Fourier-transforms one
 * output. The amplitudes ⟨a, b|j, k⟩ come from Risbo's recursion in j + k, which is stable at any size.
 */
function hermiteCoefficients({ size, re, im }: DensityMatrix): Float64Array {
  const width = 2 * size;
  const root = new Float64Array(width + 1).map((_, n) => Math.sqrt(n));
  const coefficients = new Float64Array(width * width);
  // Row j holds ⟨a, total − a|j, total − j⟩ at a + 1, for j ≥ k only: swapping j and k multiplies by (−1)^b.
  const stride = width + 2;
  const amplitudes = new Float64Array((size + 1) * stride);
  const sums = new Float64Array(width);
  amplitudes[1] = 1;
  coefficients[0] = re[0] / Math.sqrt(Math.PI);
  for (let total = 1; total < width - 1; total++) {
    const lowest = (total + 1) >> 1;
    if (total % 2 === 0) {
      for (let a = 0; a < total; a++) {
        amplitudes[(lowest - 1) * stride + a + 1] = (a % 2 ? 1 : -1) * amplitudes[lowest * stride + a + 1];
      }
    }
    sums.fill(0);
    for (let j = Math.min(total, size - 1); j >= lowest; j--) {
      const k = total - j;
      const fromJ = (root[j] * Math.SQRT1_2) / total;
      const fromK = (root[k] * Math.SQRT1_2) / total;
      const row = j * stride + 1;
      let part = (j === k ? 1 : 2) * re[j * size + k];
      let otherPart = 2 * im[j * size + k];
      let difference = 0;
      for (let a = total; a >= 0; a--) {
        const first = fromJ * amplitudes[row - stride + a - 1];
        const second = fromK * amplitudes[row + a - 1];
        const amplitude = root[a] * (first + second) + root[total - a] * difference;
        difference = first - second;
        amplitudes[row + a] = amplitude;
        sums[a] += part * amplitude;
        // Even b takes the real part of ρ_jk, and odd b the imaginary part.
        const used = part;
        part = otherPart;
        otherPart = used;
      }
    }
    for (let b = 0; b <= total; b++) {
      coefficients[(total - b) * width + b] = ((b & 2 ? -1 : 1) * sums[total - b]) / Math.sqrt(Math.PI);
    }
  }
  return coefficients;
}
