import { cachedOn } from '../numerics/cache.ts';
import { fourier, waveTables } from '../numerics/fourier.ts';
import { multiply } from '../numerics/matrix.ts';
import { sinc } from '../numerics/special.ts';
import { harmonicShare } from './phase-weights.ts';
import { phaseBlur, type Sinogram } from './sinogram.ts';

const RINGS_AT_ONCE = 24;

/**
 * The readings' characteristic function on rings t = k × step, as harmonics of the phase:
 * h_m(t) = Σ w exp(−imφ) × (cos tZ for even m, sin tZ for odd m). Rings are worked out when first asked for.
 */
export class Spectrum {
  readonly sinogram: Sinogram;
  /** Fine enough to interpolate any product of the spectrum with a wave from within `radius` of the origin. */
  readonly step: number;
  /** m stays below this. */
  readonly harmonics: number;
  /** For even m and for odd m: a row for each Z ≥ 0, holding the real and imaginary parts by turns. */
  readonly profiles: Float64Array[];
  private readonly rings: Float64Array[] = [];

  constructor(sinogram: Sinogram, radius: number) {
    const reach = sinogram.centre * sinogram.step;
    this.sinogram = sinogram;
    this.step = Math.PI / (1.5 * (Math.max(radius, reach) + reach));
    this.harmonics = sinogram.angles / 2;
    this.profiles = angularProfiles(sinogram);
  }

  /** The real part of h_m at 2m, and its imaginary part at 2m + 1. */
  ring(k: number): Float64Array {
    while (k >= this.rings.length) this.addRings();
    return this.rings[k];
  }

  /** Σ w f(Z) exp(imφ), for a polynomial f of the parity of m. The bins add step²/3 to the variance of Z. */
  moment(m: number, f: (z: number) => number): [re: number, im: number] {
    const { harmonics, sinogram } = this;
    let [re, im] = [0, 0];
    for (let j = 0; j <= sinogram.centre; j++) {
      re += f(j * sinogram.step) * this.profiles[m & 1][j * harmonics + (m & ~1)];
      im -= f(j * sinogram.step) * this.profiles[m & 1][j * harmonics + (m | 1)];
    }
    return [re, im];
  }

  /** What undoes the bins' blur of Z on ring k. */
  sharpening(k: number): number {
    return sinc((k * this.step * this.sinogram.step) / 2) ** -4;
  }

  private addRings() {
    const { harmonics, sinogram } = this;
    const [first, rows] = [this.rings.length, sinogram.centre + 1];
    const { cos, sin } = waveTables(this.step * sinogram.step, first, RINGS_AT_ONCE, rows);
    const even = multiply(cos, this.profiles[0], [RINGS_AT_ONCE, rows, harmonics]);
    const odd = multiply(sin, this.profiles[1], [RINGS_AT_ONCE, rows, harmonics]);
    const block = new Float64Array(RINGS_AT_ONCE * 2 * harmonics);
    for (let k = 0; k < RINGS_AT_ONCE; k++) {
      const sharpen = this.sharpening(first + k);
      for (let at = k * harmonics; at < (k + 1) * harmonics; at += 2) {
        block[2 * at] = sharpen * even[at];
        block[2 * at + 1] = sharpen * even[at + 1];
        block[2 * at + 2] = sharpen * odd[at];
        block[2 * at + 3] = sharpen * odd[at + 1];
      }
      this.rings.push(block.subarray(k * 2 * harmonics, (k + 1) * 2 * harmonics));
    }
  }
}

const angularProfiles = cachedOn((sinogram: Sinogram): Float64Array[] => {
  const { angles, centre, circles, phaseWeights } = sinogram;
  const harmonics = angles / 2;
  const [even, odd] = [0, 1].map(() => new Float64Array((centre + 1) * harmonics));
  const gains = new Float64Array(harmonics);
  for (let m = 0; m < harmonics; m++) gains[m] = harmonicShare(phaseWeights, m) / phaseBlur(sinogram, m);
  const circle = new Float64Array(2 * angles);
  const transform = new Float64Array(4 * angles);
  for (let j = 0; j <= centre; j++) {
    circle.set(circles[j]);
    fourier(2 * angles).realTransform(transform, circle);
    for (let m = 0, at = j * harmonics; m < harmonics; m += 2, at += 2) {
      even[at] = gains[m] * transform[2 * m];
      even[at + 1] = gains[m] * transform[2 * m + 1];
      odd[at] = gains[m + 1] * transform[2 * m + 2];
      odd[at + 1] = gains[m + 1] * transform[2 * m + 3];
    }
  }
  return [even, odd];
});

export const spectrumOf = cachedOn((sinogram: Sinogram, radius: number) => new Spectrum(sinogram, radius), 2);
