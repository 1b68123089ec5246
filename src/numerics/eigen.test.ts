import { describe, expect, it } from 'vitest';
import { eigenDecomposition, eigenvalues } from './eigen.ts';
import { zeroMatrix } from './matrix.ts';
import { Random } from './random.ts';

function hermitian(size, element) {
  const matrix = zeroMatrix(size);
  for (let j = 0; j < size; j++) {
    for (let k = 0; k <= j; k++) {
      const [re, im] = element(j, k);
      matrix.re[j * size + k] = matrix.re[k * size + j] = re;
      if (j > k) [matrix.im[j * size + k], matrix.im[k * size + j]] = [im, -im];
    }
  }
  return matrix;
}

const random = Random.keyed('eigen');
const dense = () => [random.normal(), random.normal()];
const cases = {
  'one element': hermitian(1, dense),
  'two by two': hermitian(2, dense),
  dense: hermitian(37, dense),
  zero: zeroMatrix(5),
  'diagonal with repeats': hermitian(8, (j, k) => [j === k ? j % 3 : 0, 0]),
  'rank one': hermitian(30, (j, k) => [Math.cos(j - k), Math.sin(j - k)]),
  'graded to underflow': hermitian(60, (j, k) => dense().map((x) => x * 1e-3 ** (j + k))),
  chequered: hermitian(12, (j, k) => ((j - k) % 2 ? [0, 0] : dense())),
};

describe.each(Object.entries(cases))('a Hermitian matrix: %s', (_, matrix) => {
  const { size } = matrix;
  const { values, vectors } = eigenDecomposition(matrix);

  it.each([
    ['is rebuilt from its eigenpairs', (c) => values[c], matrix],
    ['has orthonormal eigenvectors', () => 1, hermitian(size, (j, k) => [Number(j === k), 0])],
  ])('%s', (_, weight, expected) => {
    for (let at = 0; at < size * size; at++) {
      let [re, im] = [0, 0];
      for (let c = 0; c < size; c++) {
        const [j, k] = [c * size + Math.floor(at / size), c * size + (at % size)];
        re += weight(c) * (vectors.re[j] * vectors.re[k] + vectors.im[j] * vectors.im[k]);
        im += weight(c) * (vectors.im[j] * vectors.re[k] - vectors.re[j] * vectors.im[k]);
      }
      expect(Math.hypot(re - expected.re[at], im - expected.im[at])).toBeLessThan(1e-12);
    }
  });

  it('has the same falling values without the vectors', () => {
    expect([...eigenvalues(matrix)]).toEqual([...values]);
    expect([...values]).toEqual([...values].sort((a, b) => b - a));
  });
});
