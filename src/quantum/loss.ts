import { cachedOn } from '../numerics/cache.ts';
import { zeroMatrix } from '../numerics/matrix.ts';
import type { DensityMatrix } from './density-matrix.ts';

/** At lost * levels + n: the amplitude for n photons to lose `lost` at a beam splitter of transmission η. */
export function lossAmplitudes(levels: number, eta: number): Float64Array {
  const binomial = new Float64Array(levels * levels);
  binomial[0] = 1;
  for (let n = 1; n < levels; n++) {
    binomial[n] = eta * binomial[n - 1];
    for (let lost = 1; lost <= n; lost++) {
      const at = lost * levels + n;
      binomial[at] = eta * binomial[at - 1] + (1 - eta) * binomial[at - levels - 1];
    }
  }
  for (let i = 0; i < binomial.length; i++) binomial[i] = Math.sqrt(binomial[i]);
  return binomial;
}

/** The state behind a beam splitter of transmission η. */
export function afterLoss(rho: DensityMatrix, eta: number): DensityMatrix {
  if (eta === 1) return rho;
  const { size } = rho;
  const amplitudes = lossAmplitudes(size, eta);
  const result = zeroMatrix(size);
  for (let lost = 0; lost < size; lost++) {
    const shift = lost * (size + 1);
    for (let j = lost; j < size; j++) {
      const left = amplitudes[lost * size + j];
      if (left < 1e-14) continue;
      for (let k = lost; k < size; k++) {
        const weight = left * amplitudes[lost * size + k];
        result.re[j * size + k - shift] += weight * rho.re[j * size + k];
        result.im[j * size + k - shift] += weight * rho.im[j * size + k];
      }
    }
  }
  return result;
}

/** The same, worked out once for each matrix. */
export const detectedState = cachedOn(afterLoss);
