/**
 * A cat differs from its mirror image only in the sign of its interference fringes, which no low moment sees. They show
 * only near the phase at which its peaks overlap, and faintly, so they are looked for with a matched filter.
 */
import { linspace } from '../../numerics/grid.ts';

/** Half the distance between the peaks, as detected. A cat between two of these loses an eighth of its χ². */
const SIZES = linspace(1.5, 5, 15);
/** Peaks that are farther than this from the middle no longer overlap. */
const APART = 2;
const MOST_OF_A_BLOCK = 256;

/**
 * For each size of cat, what each block of readings adds to a sum whose noise has variance 1. The `scores` have mean 0
 * and variance 1, and a block's angle counts from the phase at which the readings are narrowest.
 */
export const interferencesOf = (scores: Float64Array, edges: number[], angles: Float64Array) =>
  Array.from(SIZES, (size) => {
    const wavenumber = size * Math.sqrt(2 + 2 * size * size);
    let power = 1e-12;
    const sums = angles.map((angle, block) => {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      if (Math.abs(size * sin) > APART) return 0;
      const stride = Math.ceil((edges[block + 1] - edges[block]) / MOST_OF_A_BLOCK);
      let sum = 0;
      for (let i = edges[block]; i < edges[block + 1]; i += stride) {
        // The share of the density at this reading that the fringes make.
        const share = Math.sin(wavenumber * cos * scores[i]) / Math.cosh(wavenumber * sin * scores[i]);
        sum += share;
        power += share * share;
      }
      return sum;
    });
    return sums.map((sum) => sum / Math.sqrt(power));
  });
