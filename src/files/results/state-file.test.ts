import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { reconstruct, simulate, state, stateResult, wigner, writeResult } from '../../index.ts';
import { formatState, parseState, shortSpec } from '../../quantum/states/spec.ts';
import qutip from './fixtures/qutip-wigner.json';
import { readState, recognisedState } from './state-file.ts';

const fixture = (name: string) => ({
  name,
  bytes: new Uint8Array(readFileSync(new URL(`fixtures/${name}`, import.meta.url))),
});
const text = (content: string, name = 'm.txt') => ({ name, bytes: new TextEncoder().encode(content) });

function expectWigner(spec: string, expected: number[][]) {
  const { wigner: rows } = wigner(spec, { extent: 1.5, grid: 4 });
  rows.forEach((row, p) => row.forEach((value, q) => expect(value).toBeCloseTo(expected[p][q], 5)));
}

describe('other programs’ files give QuTiP’s Wigner function', () => {
  test.each([
    'rho.npy',
    'rho-fortran.npy',
    'rho-parts.npz',
    'rho.h5',
    'rho.mat',
    'rho-numpy.txt',
    'rho-printed.txt',
    'rho-qutip.csv',
    'rho-octave.csv',
  ])('%s', async (name) => {
    expectWigner((await readState(fixture(name))).spec, qutip.mixed);
    expectWigner((await recognisedState(fixture(name)))!.spec, qutip.mixed);
  });

  test('a ket', async () => expectWigner((await readState(fixture('ket.npy'))).spec, qutip.ket));
});

test.each([
  ['json', undefined],
  ['npz', undefined],
  ['npz', 'rho'],
  ['csv', 'rho'],
] as const)('our own %s (%s) gives the matrix back', async (format, part) => {
  const spec = 'cat:q0=2,phase=50,loss=0.1,rotate=20';
  const bytes = await writeResult(stateResult(spec, { grid: 8 }), format, part);
  const { spec: read, notes } = await readState({ name: `ours.${format}`, bytes });
  const [before, after] = [state(spec), state(read)];
  expect([after.size, notes]).toEqual([before.size, []]);
  for (const half of ['re', 'im'] as const)
    after[half].forEach((value, at) => expect(value).toBeCloseTo(before[half][at], 11));
});

test.each([
  '0.5 0.5\n0.5 0.5',
  '0,5;0,5\n0,5;0,5',
  '[[0.5, 0.5], [0.5, 0.5]]',
  '{"real": [[0.5, 0.5], [0.5, 0.5]], "imag": [[0, 0], [0, 0]]}',
  '0.5000 + 0.0000i   0.5000 - 0.0000i\r\n0.5000 + 0.0000i   0.5000 + 0.0000i\r\n',
  '0.5,0,0.5,0\n0.5,0,0.5,0',
  'j,k,re,im\n1,1,0.5,0\n0,1,0.5,0\n1,0,0.5,0\n0,0,0.5,0',
])('%j is (|0⟩ + |1⟩)/√2', async (content) => {
  for (const value of state((await readState(text(content))).spec).re) expect(value).toBeCloseTo(0.5, 12);
});

test('a lone imaginary number after a space is a cell of its own', async () => {
  expect(state((await readState(text('0.5 -0.5j\n0.5j 0.5'))).spec).im[1]).toBeCloseTo(-0.5, 12);
});

test('rounding is mended, and said', async () => {
  const { spec, notes } = await readState(text('0.50 0.51\n0.51 0.50'));
  expect(notes).toEqual([
    'Removed negative eigenvalues of m.txt that sum to -0.01.',
    'Divided m.txt by its trace, 1.01.',
  ]);
  for (const value of state(spec).re) expect(value).toBeCloseTo(0.5, 12);
});

test.each([
  ['1 0 0\n0 0 0', 'has 2 × 3 elements'],
  ['0.5 0.3\n0.1 0.5', '[0, 1] is not the conjugate of [1, 0]'],
  ['0.5 0.5j\n0.5j 0.5', 'is not the conjugate'],
  ['1 0\n0 1', 'its trace is 2'],
  ['0.5 0.9\n0.9 0.5', 'negative eigenvalues sum to -0.4'],
  ['0.5\n0.5', 'its squares sum to 0.5'],
  ['0.5+0j 0+0j\n0+0j', 'its rows differ in length'],
  ['0.5+0j 0+0j\n0+0j oops', 'line 2: expected a complex number, but found "oops"'],
  ['{"re": [[1, 0], [0, null]]}', 'element [1, 1] is not a number'],
  ['{"re": [[1, 0], [0', 'cut off or damaged'],
  ['j,k,re,im\n0,0,1,0\n1000000,0,0,0', 'the limit is 200'],
  ['j,k,re,im\n0,0,1,0\n200,200,0.01,0', 'fills 201 levels'],
  ['', 'is empty'],
])('%j is refused', (content, cause) => expect(readState(text(content))).rejects.toThrow(cause));

test('two states in one file are named, and neither is taken', () =>
  expect(readState(fixture('two-states.npz'))).rejects.toThrow(
    'two-states.npz:before or two-states.npz:after',
  ));

test.each(['phase,quadrature\n0,0.5\n1,0.2\n2,-0.3', '0 0.5\n1.5 1', '0.6\n0.8', 'words alone'])(
  '%j is left for the reader of readings',
  async (content) => expect(await recognisedState(text(content))).toBeUndefined(),
);

describe('a matrix in a spec', () => {
  test('takes the modifiers, and keeps any file name', async () => {
    const name = 'Run 3, η=50%: A.txt';
    const parsed = parseState((await readState(text('0 0\n0 1', name))).spec);
    expect(parsed.matrix!.file).toBe(name);
    const lossy = formatState({ ...parsed, values: { loss: 0.25 } });
    expect(state(lossy).re[0]).toBeCloseTo(0.25, 12);
    expect(shortSpec(lossy)).toBe('matrix:file=Run 3%2C η%3D50%25: A.txt,loss=0.25');
  });

  test('is checked again, since a link may have been cut or edited', async () => {
    const { spec } = await readState(fixture('rho.npy'));
    for (const damaged of [
      spec.slice(0, -3),
      shortSpec(spec),
      spec.replace(/data=.{12}/, 'data=AAAAAAAAAAAA'),
    ])
      expect(() => state(damaged)).toThrow('missing or damaged');
  });

  test('serves as a target exactly as its own spec does', async () => {
    const data = simulate('kitten:db=3', { n: 2000 });
    const fidelityTo = async (target) =>
      (await reconstruct(data, { method: 'maxlik', bootstrap: 0, grid: 2, target })).observables.fidelity
        .value;
    expect(await fidelityTo(state('kitten:db=3'))).toBeCloseTo(await fidelityTo('kitten:db=3'), 9);
  });

  test('may fill every level that is allowed', async () => {
    const { spec } = await readState(text('j,k,re,im\n199,199,1,0'));
    expect(wigner(spec, { extent: 1, grid: 3 }).wigner[1][1]).toBeCloseTo(-1 / Math.PI, 6);
    const { quadrature } = simulate(spec, { n: 4000, eta: 1 });
    expect(quadrature.reduce((sum, y) => sum + y * y, 0) / 4000 / 199.5).toBeCloseTo(1, 1);
  });
});
