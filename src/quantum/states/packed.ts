/** A density matrix as text: little-endian doubles in base64url, real parts on and below the diagonal, imaginary above. */
import { fromBase64Url, toBase64Url } from '../../numerics/base64.ts';
import { RecentCache } from '../../numerics/cache.ts';
import { eigenvalues } from '../../numerics/eigen.ts';
import { zeroMatrix } from '../../numerics/matrix.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { DensityMatrix } from '../density-matrix.ts';

export const MAX_MATRIX_LEVELS = 200;

export function packed({ size, re, im }: DensityMatrix): string {
  const parts = re.map((real, at) => (at % size > at / size ? im[at] : real));
  return toBase64Url(new Uint8Array(parts.buffer));
}

function unpack(text: string): DensityMatrix {
  const size = Math.floor(Math.sqrt((6 * text.length) / 64));
  const isWhole = /^[\w-]+$/.test(text) && text.length === Math.ceil((64 * size * size) / 6);
  if (isWhole && size <= MAX_MATRIX_LEVELS) {
    const parts = new Float64Array(fromBase64Url(text).buffer);
    const rho = zeroMatrix(size);
    for (let j = 0; j < size; j++) {
      for (let k = 0; k <= j; k++) {
        const [below, above] = [j * size + k, k * size + j];
        rho.re[below] = rho.re[above] = parts[below];
        if (k < j) rho.im[below] = -(rho.im[above] = parts[above]);
      }
    }
    const values = parts.every((part) => Math.abs(part) < 2) ? eigenvalues(rho) : undefined;
    if (values && values[size - 1] > -1e-8 && Math.abs(values.reduce((a, b) => a + b) - 1) < 1e-8) return rho;
  }
  throw new InputError('The density matrix in this state is missing or damaged. Open its file again.');
}

const recent = new RecentCache<DensityMatrix>(2);

export const unpacked = (text: string) => recent.get(text, () => unpack(text));
