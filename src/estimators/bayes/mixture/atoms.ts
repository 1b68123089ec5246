import type { Column, Pure } from '../blend/pure-prior.ts';

/** One term c|α⟩, with c = re + i im and α = x + i y. */
export interface CoherentTerm {
  re: number;
  im: number;
  x: number;
  y: number;
}

/** The parameters of K atoms are K coefficients and then K values of α, each as re and im. */
export function atomsOf(pure: Pure): CoherentTerm[] {
  const half = pure.length / 2;
  const atoms = [];
  for (let k = 0; k < half; k += 2)
    atoms.push({ re: pure[k], im: pure[k + 1], x: pure[half + k], y: pure[half + k + 1] });
  return atoms;
}

export function pureOf(atoms: CoherentTerm[]): Pure {
  const half = 2 * atoms.length;
  const pure = new Float64Array(2 * half);
  atoms.forEach(({ re, im, x, y }, k) => {
    pure[2 * k] = re;
    pure[2 * k + 1] = im;
    pure[half + 2 * k] = x;
    pure[half + 2 * k + 1] = y;
  });
  return pure;
}

/** The same atom with its coefficient times modulus × e^{i angle}. */
export function turned({ re, im, x, y }: CoherentTerm, modulus: number, angle: number): CoherentTerm {
  const [cos, sin] = [modulus * Math.cos(angle), modulus * Math.sin(angle)];
  return { re: re * cos - im * sin, im: re * sin + im * cos, x, y };
}

const INVERSE_ROOTS = new Float64Array(256).map((_, n) => 1 / Math.sqrt(n + 1));

/** ket += (re + i im)|x + i y⟩ */
export function addCoherent(ket: Column, re: number, im: number, x: number, y: number): Column {
  const vacuum = Math.exp(-(x * x + y * y) / 2);
  re *= vacuum;
  im *= vacuum;
  for (let n = 0; 2 * n < ket.length; n++) {
    ket[2 * n] += re;
    ket[2 * n + 1] += im;
    const next = (re * x - im * y) * INVERSE_ROOTS[n];
    im = (re * y + im * x) * INVERSE_ROOTS[n];
    re = next;
  }
  return ket;
}

export function writeKet(pure: Pure, ket: Column) {
  const half = pure.length / 2;
  ket.fill(0);
  for (let k = 0; k < half; k += 2)
    addCoherent(ket, pure[k], pure[k + 1], pure[half + k], pure[half + k + 1]);
}

/** With g the gradient in the ket, everything follows from ⟨g|α⟩ and ⟨g|a†|α⟩, which are polynomials in α. */
export function pullBack(pure: Pure, byKet: Column, gradient: Float64Array) {
  const half = pure.length / 2;
  for (let k = 0; k < half; k += 2) {
    const re = pure[k];
    const im = pure[k + 1];
    const x = pure[half + k];
    const y = pure[half + k + 1];
    let valueRe = 0;
    let valueIm = 0;
    let slopeRe = 0;
    let slopeIm = 0;
    for (let n = byKet.length / 2 - 1; n >= 0; n--) {
      const root = INVERSE_ROOTS[n];
      const nextSlope = root * (valueRe + slopeRe * x - slopeIm * y);
      slopeIm = root * (valueIm + slopeRe * y + slopeIm * x);
      slopeRe = nextSlope;
      const nextValue = byKet[2 * n] + root * (valueRe * x - valueIm * y);
      valueIm = root * (valueRe * y + valueIm * x) - byKet[2 * n + 1];
      valueRe = nextValue;
    }
    const vacuum = Math.exp(-(x * x + y * y) / 2);
    const along = re * valueRe - im * valueIm;
    gradient[k] = vacuum * valueRe;
    gradient[k + 1] = -vacuum * valueIm;
    gradient[half + k] = vacuum * (re * slopeRe - im * slopeIm - x * along);
    gradient[half + k + 1] = -vacuum * (re * slopeIm + im * slopeRe + y * along);
  }
}

/** The Fock amplitudes of each |α⟩, without its coefficient. */
export function coherentColumns(atoms: CoherentTerm[], levels: number): Column[] {
  const all = new Float64Array(2 * levels * atoms.length);
  return atoms.map(({ x, y }, k) =>
    addCoherent(all.subarray(2 * levels * k, 2 * levels * (k + 1)), 1, 0, x, y),
  );
}
