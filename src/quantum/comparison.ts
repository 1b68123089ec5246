import { cachedOn } from '../numerics/cache.ts';
import { eigenDecomposition, eigenvalues } from '../numerics/eigen.ts';
import { type ComplexMatrix, multiply, resized, transposed } from '../numerics/matrix.ts';
import { type DensityMatrix, levelsHolding, photonProbabilities, projector } from './density-matrix.ts';

/** tr(ab) of two Hermitian matrices of any sizes. */
export function traceOfProduct(a: ComplexMatrix, b: ComplexMatrix): number {
  const shared = Math.min(a.size, b.size);
  let sum = 0;
  for (let j = 0; j < shared; j++) {
    for (let k = 0; k < shared; k++) {
      sum += a.re[j * a.size + k] * b.re[j * b.size + k] + a.im[j * a.size + k] * b.im[j * b.size + k];
    }
  }
  return sum;
}

export const isPure = cachedOn((rho: DensityMatrix) => traceOfProduct(rho, rho) > 1 - 1e-10);

function product(a: ComplexMatrix, b: ComplexMatrix): ComplexMatrix {
  const shape = [a.size, a.size, a.size] as const;
  const [re, im] = [multiply(a.re, b.re, shape), multiply(a.re, b.im, shape)];
  const [lessRe, moreIm] = [multiply(a.im, b.im, shape), multiply(a.im, b.re, shape)];
  for (let i = 0; i < re.length; i++) {
    re[i] -= lessRe[i];
    im[i] += moreIm[i];
  }
  return { size: a.size, re, im };
}

/** B and B†, where BB† is the reference's first `size` levels. */
const rootsOf = cachedOn((reference: DensityMatrix, size: number) => {
  const { values, vectors } = eigenDecomposition(resized(reference, size));
  const [re, im] = [vectors.re, vectors.im].map((part) =>
    part.map((x, at) => x * Math.sqrt(Math.max(values[Math.floor(at / size)], 0))),
  );
  return {
    root: { size, re: transposed(re, size, size), im: transposed(im, size, size) },
    adjoint: { size, re, im: im.map((x) => -x) },
  };
}, 3);

/** (tr √(√σ ρ √σ))², which is ⟨ψ|ρ|ψ⟩ for a pure reference. Only the levels that both have take part. */
export function fidelity(rho: DensityMatrix, reference: DensityMatrix): number {
  if (isPure(reference)) return traceOfProduct(rho, reference);
  const size = Math.min(rho.size, reference.size);
  const { root, adjoint } = rootsOf(reference, size);
  const values = eigenvalues(product(adjoint, product(resized(rho, size), root)));
  return values.reduce((sum, value) => sum + (value > 1e-15 ? Math.sqrt(value) : 0), 0) ** 2;
}

/** The reference on as few levels beyond `size` as keep its distance from states that end there. */
const shortened = cachedOn((reference: DensityMatrix, size: number): DensityMatrix => {
  const weights = photonProbabilities(reference);
  if (reference.size <= size) return resized(reference, size);
  if (!isPure(reference)) return resized(reference, Math.max(levelsHolding(weights, 1e-9), size));
  // All of a ket's later levels are one direction.
  const heaviest = weights.indexOf(Math.max(...weights));
  const row = heaviest * reference.size;
  const re = reference.re.slice(row, row + size + 1);
  const im = reference.im.slice(row, row + size + 1).map((x) => -x);
  re[size] = Math.sqrt(weights[heaviest] * weights.subarray(size).reduce((sum, weight) => sum + weight));
  im[size] = 0;
  return projector({ re, im });
}, 3);

/** a − b, on the levels of the larger. */
export function difference(a: DensityMatrix, b: DensityMatrix): ComplexMatrix {
  const size = Math.max(a.size, b.size);
  const [first, second] = [resized(a, size), resized(b, size)];
  return { size, re: first.re.map((x, i) => x - second.re[i]), im: first.im.map((x, i) => x - second.im[i]) };
}

/** ½ tr|ρ − σ| */
export function traceDistance(rho: DensityMatrix, reference: DensityMatrix): number {
  const values = eigenvalues(difference(rho, shortened(reference, rho.size)));
  return values.reduce((sum, value) => sum + Math.abs(value) / 2, 0);
}
