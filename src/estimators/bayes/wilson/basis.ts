// The Wilson basis of Daubechies, Jaffard and Journé, in Naulet and Barat's units: x = q/√(2π).
import { multiply, rowsOf, transposed } from '../../../numerics/matrix.ts';
import { hermiteFunctions } from '../../../quantum/hermite.ts';

/** The functions with l² + m² below its square are all that 100 levels can hold. */
export const LATTICE_RADIUS = 4;

const TRANSLATES = 5;
const FREQUENCIES = 48;

/** Past this the window is below 10⁻¹⁰. */
const WINDOW_REACH = 16;

const gaussian = (x: number) => Math.exp(-Math.SQRT2 * Math.PI * x * x);

/** The Zak transform of the Gaussian, Σ_k g(x − k) e^{2πikω}. */
function zak(x: number, frequency: number): [re: number, im: number] {
  let [re, im] = [0, 0];
  for (let k = -TRANSLATES; k <= TRANSLATES; k++) {
    re += gaussian(x - k) * Math.cos(2 * Math.PI * k * frequency);
    im += gaussian(x - k) * Math.sin(2 * Math.PI * k * frequency);
  }
  return [re, im];
}

/**
 * The window φ at x + k for whole k from −WINDOW_REACH, where 0 ≤ x < 1. It is the Gaussian made tight for the
 * lattice (½, 1): Zφ = √2 Zg/√(|Zg(x, ω)|² + |Zg(x − ½, ω)|²).
 */
function windowThrough(x: number): Float64Array {
  const values = new Float64Array(2 * WINDOW_REACH);
  for (let j = 0; j < FREQUENCIES; j++) {
    const frequency = j / FREQUENCIES;
    const [re, im] = zak(x, frequency);
    const scale = Math.SQRT2 / (FREQUENCIES * Math.hypot(re, im, ...zak(x - 0.5, frequency)));
    for (let i = 0; i < values.length; i++) {
      const angle = 2 * Math.PI * (i - WINDOW_REACH) * frequency;
      values[i] += scale * (re * Math.cos(angle) - im * Math.sin(angle));
    }
  }
  return values;
}

/** Samples for each unit of x. */
export const SAMPLING = 24;

/** φ at (i − centre)/SAMPLING, where the centre is half of the length. */
export function sampledWindow(): Float64Array {
  const combs = Array.from({ length: SAMPLING }, (_, i) => windowThrough(i / SAMPLING));
  return new Float64Array(2 * WINDOW_REACH * SAMPLING).map(
    (_, i) => combs[i % SAMPLING][Math.floor(i / SAMPLING)],
  );
}

export interface Site {
  l: number;
  m: number;
}

/** Nearest the origin first. At l = 0 only whole m carry a function. */
export function latticeSites(): Site[] {
  const sites = [];
  for (let l = 0; l < LATTICE_RADIUS; l++) {
    for (let m = -LATTICE_RADIUS; m < LATTICE_RADIUS; m += l ? 0.5 : 1) {
      if (Math.hypot(l, m) < LATTICE_RADIUS) sites.push({ l, m });
    }
  }
  return sites.sort((a, b) => a.l ** 2 + a.m ** 2 - b.l ** 2 - b.m ** 2);
}

/** Each site's function in the Fock basis, where it is real. */
export function wilsonKets(sites: Site[], levels: number): Float64Array[] {
  const window = sampledWindow();
  const points = window.length / 2;
  const x = new Float64Array(points).map((_, i) => (i - points / 2) / SAMPLING);
  const samples = new Float64Array(sites.length * points);
  const weight = (2 * Math.PI) ** 0.25 / SAMPLING;
  sites.forEach(({ l, m }, site) => {
    const wave = (2 * m + l) % 2 ? Math.sin : Math.cos;
    for (let i = 0; i < points; i++) {
      const modulation = l ? Math.SQRT2 * wave(2 * Math.PI * l * x[i]) : 1;
      samples[site * points + i] = weight * modulation * window[i + points / 2 - m * SAMPLING];
    }
  });
  const fock = hermiteFunctions(
    levels,
    x.map((value) => Math.sqrt(2 * Math.PI) * value),
  );
  return rowsOf(multiply(samples, transposed(fock, levels, points), [sites.length, points, levels]), levels);
}
