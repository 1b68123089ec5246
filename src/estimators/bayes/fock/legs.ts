import { RecentCache } from '../../../numerics/cache.ts';
import { eigenDecomposition, type EigenDecomposition } from '../../../numerics/eigen.ts';
import { zeroMatrix } from '../../../numerics/matrix.ts';
import { projector } from '../../../quantum/density-matrix.ts';
import { fieldMoments } from '../../../quantum/observables.ts';

/** The direction in which a ket is stretched by more than a photon, as a cat is along its legs. */
export function axisOf(ket: Float64Array): number | undefined {
  const [re, im] = [0, 1].map((part) => ket.filter((_, i) => i % 2 === part));
  const { first, second } = fieldMoments(projector({ re, im }));
  if (Math.hypot(...second) - Math.hypot(...first) ** 2 < 1) return undefined;
  return Math.atan2(second[1], second[0]) / 2;
}

/** The unitary exp(iθ tanh 4X), for the quadrature X along an axis. It turns a cat's two legs by ±θ. */
class LegTurner {
  private readonly quadrature: EigenDecomposition;
  private readonly turned: Float64Array;

  constructor(levels: number, axis: number) {
    const matrix = zeroMatrix(levels);
    for (let j = 1; j < levels; j++) {
      const [lower, upper] = [j * levels + j - 1, (j - 1) * levels + j];
      matrix.re[lower] = matrix.re[upper] = Math.sqrt(j / 2) * Math.cos(axis);
      matrix.im[upper] = -(matrix.im[lower] = Math.sqrt(j / 2) * Math.sin(axis));
    }
    this.quadrature = eigenDecomposition(matrix);
    this.turned = new Float64Array(2 * levels);
  }

  /** In place, on the first numbers of `ket`, which has re and im interleaved. */
  turn(ket: Float64Array, angle: number) {
    const { values, vectors } = this.quadrature;
    const { size, re, im } = vectors;
    const turned = this.turned.fill(0);
    for (let c = 0; c < size; c++) {
      let alongRe = 0;
      let alongIm = 0;
      for (let j = 0, at = c * size; j < size; j++, at++) {
        alongRe += re[at] * ket[2 * j] + im[at] * ket[2 * j + 1];
        alongIm += re[at] * ket[2 * j + 1] - im[at] * ket[2 * j];
      }
      const phase = angle * Math.tanh(4 * values[c]);
      const cos = Math.cos(phase);
      const sin = Math.sin(phase);
      const weightRe = cos * alongRe - sin * alongIm;
      const weightIm = sin * alongRe + cos * alongIm;
      for (let j = 0, at = c * size; j < size; j++, at++) {
        turned[2 * j] += weightRe * re[at] - weightIm * im[at];
        turned[2 * j + 1] += weightRe * im[at] + weightIm * re[at];
      }
    }
    ket.set(turned);
  }
}

const turners = new RecentCache<LegTurner>(2);

export const turnerOf = (levels: number, axis: number) =>
  turners.get([levels, axis], () => new LegTurner(levels, axis));
