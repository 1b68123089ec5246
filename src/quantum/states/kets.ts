import type { Ket } from '../density-matrix.ts';
import { hermiteFunctions } from '../hermite.ts';

/** Enough for every state of the catalogue. Each is cut down afterwards to the levels that it needs. */
export const WORKING_LEVELS = 320;

export function ketFrom(amplitude: (n: number) => readonly [re: number, im: number]): Ket {
  const ket = { re: new Float64Array(WORKING_LEVELS), im: new Float64Array(WORKING_LEVELS) };
  for (let n = 0; n < WORKING_LEVELS; n++) [ket.re[n], ket.im[n]] = amplitude(n);
  return ket;
}

/** A squeezed vacuum displaced to (q, p): the eigenvector of a cosh r + a† sinh r. */
export function gaussianKet(db: number, q: number, p: number): Ket {
  const tanh = Math.tanh((db * Math.LN10) / 20);
  const [x, y] = [(q * (1 + tanh)) / Math.SQRT2, (p * (1 - tanh)) / Math.SQRT2];
  const { re, im } = ketFrom((n) => [n === 0 ? 1 : 0, 0]);
  for (let n = 0; n + 1 < WORKING_LEVELS; n++) {
    const [below, fall] = [Math.max(n - 1, 0), tanh * Math.sqrt(n)];
    re[n + 1] = (x * re[n] - y * im[n] - fall * re[below]) / Math.sqrt(n + 1);
    im[n + 1] = (x * im[n] + y * re[n] - fall * im[below]) / Math.sqrt(n + 1);
  }
  return { re, im };
}

export function catKet(q0: number, phase: number, legs: number): Ket {
  const leg = gaussianKet(0, q0, 0).re;
  return ketFrom((n) => {
    let [re, im] = [0, 0];
    for (let k = 0; k < legs; k++) {
      const angle = k * (phase + (2 * Math.PI * (n % legs)) / legs);
      re += Math.cos(angle);
      im += Math.sin(angle);
    }
    // Legs that cancel must leave nothing, since the state may be normalised from a far smaller amplitude.
    return Math.hypot(re, im) < 1e-12 ? [0, 0] : [leg[n] * re, leg[n] * im];
  });
}

export const lessOnePhoton = ({ re, im }: Ket) =>
  ketFrom((n) =>
    n + 1 < WORKING_LEVELS ? [Math.sqrt(n + 1) * re[n + 1], Math.sqrt(n + 1) * im[n + 1]] : [0, 0],
  );

export const plusOnePhoton = ({ re, im }: Ket) =>
  ketFrom((n) => (n > 0 ? [Math.sqrt(n) * re[n - 1], Math.sqrt(n) * im[n - 1]] : [0, 0]));

/** An ideal comb of spacing 2√π, damped by exp(−Δ² n). */
export function gkpKet(delta: number, logical: number): Ket {
  const teeth = new Float64Array(33).map((_, k) => (2 * (k - 16) + logical) * Math.sqrt(Math.PI));
  const psi = hermiteFunctions(WORKING_LEVELS, teeth);
  return ketFrom((n) => {
    const comb = psi.subarray(n * teeth.length, (n + 1) * teeth.length).reduce((sum, value) => sum + value);
    return [n % 2 ? 0 : comb * Math.exp(-delta * delta * n), 0];
  });
}
