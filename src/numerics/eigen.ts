import { type ComplexMatrix, zeroMatrix } from './matrix.ts';
import { transient, transientCopy } from './transient.ts';

export interface EigenDecomposition {
  /** In falling order. */
  values: Float64Array;
  /** Row c is the unit eigenvector of value c. */
  vectors: ComplexMatrix;
}

/** The eigenvalues of a Hermitian matrix, in falling order. */
export function eigenvalues(matrix: ComplexMatrix): Float64Array {
  const { diagonal, beside } = tridiagonalised(matrix);
  diagonalise(diagonal, beside);
  return diagonal.sort().reverse();
}

/** Of a Hermitian matrix: Householder reflections to a real tridiagonal matrix, then implicit QL steps. */
export function eigenDecomposition(matrix: ComplexMatrix): EigenDecomposition {
  const { size } = matrix;
  const { diagonal, beside, reflectors, phases } = tridiagonalised(matrix);
  const real = transient(size * size);
  for (let i = 0; i < size; i++) real[i * size + i] = 1;
  diagonalise(diagonal, beside, real);
  const order = Array.from(diagonal.keys()).sort((a, b) => diagonal[b] - diagonal[a]);
  const vectors = zeroMatrix(size);
  order.forEach((from, c) => {
    for (let j = 0; j < size; j++) {
      vectors.re[c * size + j] = real[from * size + j] * phases[2 * j];
      vectors.im[c * size + j] = real[from * size + j] * phases[2 * j + 1];
    }
    reflectBack(reflectors, vectors, c * size);
  });
  return { values: Float64Array.from(order, (from) => diagonal[from]), vectors };
}

/**
 * Row i of `reflectors` holds, left of the diagonal, the u of the reflection I − uu† that cleared that row.
 * `phases` (re, im) then make the elements beside the diagonal real; `beside[i]` joins i and i + 1.
 */
function tridiagonalised(matrix: ComplexMatrix) {
  const { size } = matrix;
  const reflectors = { size, re: transientCopy(matrix.re), im: transientCopy(matrix.im) };
  const { re, im } = reflectors;
  const beside = transient(size);
  const phases = transient(2 * size);
  const work = [transient(size), transient(size)] as const;
  phases[2 * size - 2] = 1;
  for (let i = size - 1; i > 0; i--) {
    const row = i * size;
    const last = row + i - 1;
    let squares = 0;
    for (let at = row; at <= last; at++) {
      im[at] = -im[at];
      squares += re[at] * re[at] + im[at] * im[at];
    }
    const norm = Math.sqrt(squares);
    const lead = Math.hypot(re[last], im[last]);
    const [cos, sin] = lead > NEGLIGIBLE ? [re[last] / lead, im[last] / lead] : [1, 0];
    const scale = norm > NEGLIGIBLE ? 1 / Math.sqrt(norm * (norm + lead)) : 0;
    re[last] += norm * cos;
    im[last] += norm * sin;
    for (let at = row; at <= last; at++) {
      re[at] *= scale;
      im[at] *= scale;
    }
    reflectBlock(reflectors, i, ...work);
    beside[i - 1] = norm;
    phases[2 * i - 2] = sin * phases[2 * i + 1] - cos * phases[2 * i];
    phases[2 * i - 1] = -sin * phases[2 * i] - cos * phases[2 * i + 1];
  }
  return { diagonal: beside.map((_, i) => re[i * size + i]), beside, reflectors, phases };
}

const NEGLIGIBLE = 1e-140;

/** A ← (I − uu†) A (I − uu†) on the lower triangle of the first `count` rows, with u in the row after them. */
function reflectBlock({ size, re, im }: ComplexMatrix, count: number, wRe: Float64Array, wIm: Float64Array) {
  const u = count * size;
  for (let j = 0; j < count; j++) {
    const row = j * size;
    const uRe = re[u + j];
    const uIm = im[u + j];
    let sumRe = re[row + j] * uRe;
    let sumIm = re[row + j] * uIm;
    for (let k = 0; k < j; k++) {
      const aRe = re[row + k];
      const aIm = im[row + k];
      sumRe += aRe * re[u + k] - aIm * im[u + k];
      sumIm += aRe * im[u + k] + aIm * re[u + k];
      wRe[k] += aRe * uRe + aIm * uIm;
      wIm[k] += aRe * uIm - aIm * uRe;
    }
    wRe[j] = sumRe;
    wIm[j] = sumIm;
  }
  let half = 0;
  for (let j = 0; j < count; j++) half += (re[u + j] * wRe[j] + im[u + j] * wIm[j]) / 2;
  for (let j = 0; j < count; j++) {
    const row = j * size;
    const uRe = re[u + j];
    const uIm = im[u + j];
    const vRe = (wRe[j] -= half * uRe);
    const vIm = (wIm[j] -= half * uIm);
    for (let k = 0; k <= j; k++) {
      re[row + k] -= uRe * wRe[k] + uIm * wIm[k] + vRe * re[u + k] + vIm * im[u + k];
      im[row + k] -= uIm * wRe[k] - uRe * wIm[k] + vIm * re[u + k] - vRe * im[u + k];
    }
  }
}

function reflectBack({ size, re, im }: ComplexMatrix, { re: xRe, im: xIm }: ComplexMatrix, start: number) {
  for (let i = 1; i < size; i++) {
    const u = i * size;
    let dotRe = 0;
    let dotIm = 0;
    for (let k = 0; k < i; k++) {
      dotRe += re[u + k] * xRe[start + k] + im[u + k] * xIm[start + k];
      dotIm += re[u + k] * xIm[start + k] - im[u + k] * xRe[start + k];
    }
    for (let k = 0; k < i; k++) {
      xRe[start + k] -= re[u + k] * dotRe - im[u + k] * dotIm;
      xIm[start + k] -= re[u + k] * dotIm + im[u + k] * dotRe;
    }
  }
}

/** QL steps with Wilkinson's shift, in place. The same rotations are applied to the rows of `rows`. */
function diagonalise(diagonal: Float64Array, beside: Float64Array, rows?: Float64Array) {
  const size = diagonal.length;
  const tolerance =
    Number.EPSILON * diagonal.reduce((most, x, i) => Math.max(most, Math.abs(x) + beside[i]), 0);
  for (let top = 0; top < size - 1;) {
    let bottom = top;
    while (bottom < size - 1 && Math.abs(beside[bottom]) > tolerance) bottom++;
    if (bottom === top) {
      top++;
      continue;
    }
    const ratio = (diagonal[top + 1] - diagonal[top]) / (2 * beside[top]);
    const root = Math.sqrt(ratio * ratio + 1);
    let along = diagonal[bottom] - diagonal[top] + beside[top] / (ratio + (ratio < 0 ? -root : root));
    let [sin, cos, moved] = [1, 1, 0];
    for (let i = bottom - 1; i >= top; i--) {
      const across = sin * beside[i];
      const kept = cos * beside[i];
      const length = Math.sqrt(across * across + along * along);
      beside[i + 1] = length;
      sin = length > 0 ? across / length : 0;
      cos = length > 0 ? along / length : 1;
      const below = diagonal[i + 1] - moved;
      const mixed = (diagonal[i] - below) * sin + 2 * cos * kept;
      moved = sin * mixed;
      diagonal[i + 1] = below + moved;
      along = cos * mixed - kept;
      if (rows) rotateRows(rows, i * size, size, cos, sin);
    }
    diagonal[top] -= moved;
    beside[top] = along;
    beside[bottom] = 0;
  }
}

function rotateRows(rows: Float64Array, start: number, size: number, cos: number, sin: number) {
  for (let at = start; at < start + size; at++) {
    const lower = rows[at + size];
    rows[at + size] = sin * rows[at] + cos * lower;
    rows[at] = cos * rows[at] - sin * lower;
  }
}
