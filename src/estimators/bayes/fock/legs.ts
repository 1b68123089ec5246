import { RecentCache } from '../../../numerics/cache.ts';
import { eigenDecomposition } from '../../../numerics/eigen.ts';
import { zeroMatrix } from '../../../numerics/matrix.ts';
import { transient } from '../../../numerics/transient.ts';
import { projector } from '../../../quantum/density-matrix.ts';
import { fieldMoments } from '../../../quantum/observables.ts';

/** The direction in which a ket is stretched by more than a photon, as a cat is along its legs. */
export function axisOf(ket: Float64Array): number | undefined {
  const [re, im] = [0, 1].map((part) => ket.filter((_, i) => i % 2 === part));
  const { first, second } = fieldMoments(projector({ re, im }));
  if (Math.hypot(...second) - Math.hypot(...first) ** 2 < 1) return undefined;
  return Math.atan2(second[1], second[0]) / 2;
}

const signs = new RecentCache<Float64Array>(2);

/** The real matrix of the sign of q, whose square is 1 on any number of levels. */
const signOn = (levels: number) =>
  signs.get([levels], () => {
    const position = zeroMatrix(levels);
    for (let j = 1; j < levels; j++)
      position.re[j * levels + j - 1] = position.re[(j - 1) * levels + j] = Math.sqrt(j / 2);
    const { values, vectors } = eigenDecomposition(position);
    const { re, im } = vectors;
    return new Float64Array(levels * levels).map((_, at) => {
      const [j, k] = [Math.floor(at / levels), at % levels];
      let sum = 0;
      for (let c = 0, row = 0; c < levels; c++, row += levels)
        sum += (values[c] < 0 ? -1 : 1) * (re[row + j] * re[row + k] + im[row + j] * im[row + k]);
      return sum;
    });
  });

/** Multiplies level j by exp(i j angle), in place. */
function rotate(ket: Float64Array, angle: number) {
  const [stepCos, stepSin] = [Math.cos(angle), Math.sin(angle)];
  for (let j = 0, cos = 1, sin = 0; j < ket.length; j += 2) {
    const re = ket[j];
    ket[j] = cos * re - sin * ket[j + 1];
    ket[j + 1] = sin * re + cos * ket[j + 1];
    const next = cos * stepCos - sin * stepSin;
    sin = sin * stepCos + cos * stepSin;
    cos = next;
  }
}

/**
 * i sign(X) times a ket, for the quadrature X along an axis. The ket times cos θ plus this times sin θ has a cat's
 * two legs turned by ±θ. Kets have re and im interleaved, and the given one is overwritten.
 */
export function quarterTurned(ket: Float64Array, axis: number): Float64Array {
  const sign = signOn(ket.length / 2);
  const turned = transient(ket.length);
  rotate(ket, -axis);
  for (let j = 0, at = 0; j < ket.length; j += 2) {
    let re = 0;
    let im = 0;
    for (let k = 0; k < ket.length; k += 2, at++) {
      re -= sign[at] * ket[k + 1];
      im += sign[at] * ket[k];
    }
    turned[j] = re;
    turned[j + 1] = im;
  }
  rotate(turned, axis);
  return turned;
}
