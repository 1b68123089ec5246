import { gaussLegendre, sinc } from '../../numerics/special.ts';

export type Window = 'hard' | 'smooth';

/** Which frequencies an estimate keeps: all below the cut-off T = 1/h and, if smooth, a share of those below 2T. */
export interface Passband {
  cutOff: number;
  window: Window;
}

/** No estimate uses frequencies above this. */
export const HIGHEST_FREQUENCY = 40;

export const supportOf = ({ cutOff, window }: Passband) => (window === 'smooth' ? 2 * cutOff : cutOff);

/** The highest cut-off that uses no frequency above `support`. */
export const cutOffWithin = (support: number, window: Window) => support / supportOf({ cutOff: 1, window });

export function transmission(band: Passband, t: number): number {
  if (t <= band.cutOff) return 1;
  return t < supportOf(band) ? Math.cos((Math.PI / 2) * (t / band.cutOff - 1)) ** 2 : 0;
}

/** Loss multiplies the spectrum of Z by exp(−γt²). */
export const gammaOf = (eta: number) => (1 - eta) / (4 * eta);

/** Noise grows as exp(γt²). Past this frequency a picture is only noise, and soon overflows. */
export const highestFiniteFrequency = (eta: number) =>
  Math.min(HIGHEST_FREQUENCY, Math.sqrt(80 / gammaOf(eta)));

/** Weights for which the kernel is K(u) = Σ w_k cos(k × step × u), at every u that the spectrum's step allows. */
export function kernelWeights(step: number, band: Passband, gamma: number): Float64Array {
  return ringWeights(step, band, (t) => (t * Math.exp(gamma * t * t)) / (2 * Math.PI));
}

const HALF_TAPS = 7;
const rule = gaussLegendre(5);

/** A windowed sinc: the share of each of the rings around it in the value at `fraction` past one of them. */
function interpolationTaps(fraction: number): Float64Array {
  const taps = new Float64Array(2 * HALF_TAPS);
  for (let i = 0; i < taps.length; i++) {
    const x = fraction + HALF_TAPS - 1 - i;
    taps[i] = sinc(Math.PI * x) * Math.exp(7.4 * (Math.sqrt(1 - (x / HALF_TAPS) ** 2) - 1));
  }
  return taps;
}
const wholeStepTaps = Array.from(rule.nodes, interpolationTaps);

/**
 * Weights for which ∫ gain(t) transmission(t) f(t) dt = Σ w_k f(k × step), for any even, band-limited f. It is f
 * that is interpolated, so the ramp's corner at 0 and the cut-off's edge are integrated exactly.
 */
export function ringWeights(step: number, band: Passband, gain: (t: number) => number): Float64Array {
  const end = supportOf(band) / step;
  const weights = new Float64Array(Math.ceil(end) + HALF_TAPS);
  for (let k = 0; k < end; k++) {
    const width = Math.min(end - k, 1);
    for (let node = 0; node < rule.nodes.length; node++) {
      const fraction = width * rule.nodes[node];
      const t = (k + fraction) * step;
      const value = width * step * rule.weights[node] * gain(t) * transmission(band, t);
      const taps = width < 1 ? interpolationTaps(fraction) : wholeStepTaps[node];
      for (let i = 0; i < taps.length; i++) weights[Math.abs(k + i + 1 - HALF_TAPS)] += value * taps[i];
    }
  }
  return weights;
}
