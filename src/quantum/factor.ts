import { eigenDecomposition } from '../numerics/eigen.ts';
import { multiply, zeroMatrix } from '../numerics/matrix.ts';
import type { DensityMatrix } from './density-matrix.ts';

/** A in ρ = AA†/tr AA†, of levels × rank. Re A_jc is at 2 * (j * rank + c), and Im A_jc follows it. */
export type Factor = Float64Array;

export function stateOfFactor(factor: Factor, levels: number): DensityMatrix {
  const width = factor.length / levels;
  const trace = factor.reduce((sum, x) => sum + x * x, 0);
  const forReal = new Float64Array(factor.length);
  const forImaginary = new Float64Array(factor.length);
  for (let k = 0; k < levels; k++) {
    for (let c = 0; c < width; c += 2) {
      const [re, im] = [factor[k * width + c] / trace, factor[k * width + c + 1] / trace];
      forReal[c * levels + k] = forImaginary[(c + 1) * levels + k] = re;
      forReal[(c + 1) * levels + k] = im;
      forImaginary[c * levels + k] = -im;
    }
  }
  const rho = zeroMatrix(levels);
  multiply(factor, forReal, [levels, width, levels], rho.re);
  multiply(factor, forImaginary, [levels, width, levels], rho.im);
  for (let n = 0; n < levels; n++) rho.im[n * levels + n] = 0;
  return rho;
}

/** The factor whose columns are ρ's leading eigenvectors, the heaviest first, each with a weight of at least `floor`. */
export function factorOfState(rho: DensityMatrix, rank: number, floor = 0): Factor {
  const { size } = rho;
  const { values, vectors } = eigenDecomposition(rho);
  const factor = new Float64Array(2 * size * rank);
  for (let c = 0; c < Math.min(rank, size); c++) {
    const scale = Math.sqrt(Math.max(values[c], floor));
    for (let j = 0; j < size; j++) {
      factor[2 * (j * rank + c)] = scale * vectors.re[c * size + j];
      factor[2 * (j * rank + c) + 1] = scale * vectors.im[c * size + j];
    }
  }
  return factor;
}
