/** A state from a file: a density matrix in the Fock basis, or a normalised ket. */
import { eigenDecomposition } from '../../numerics/eigen.ts';
import { resized, zeroMatrix } from '../../numerics/matrix.ts';
import { alternatives, InputError } from '../../parameters/input-error.ts';
import {
  type DensityMatrix,
  levelsHolding,
  photonProbabilities,
  projector,
} from '../../quantum/density-matrix.ts';
import { TAIL } from '../../quantum/states/build.ts';
import { MAX_MATRIX_LEVELS, packed } from '../../quantum/states/packed.ts';
import { formatState, MATRIX } from '../../quantum/states/spec.ts';
import { checkFileSizes } from '../limits.ts';
import type { NamedBytes } from '../table.ts';
import { type Matrix, matricesIn } from './matrices.ts';

/** What rounding to a few decimals, or leaving out the highest levels, can explain. */
const FORGIVEN = 0.02;
/** Less than this is not worth a note. */
const UNNOTICED = 1e-6;
/** Before its empty levels are dropped. */
const LARGEST_READ = 1024;

export interface StateFromFile {
  /** It holds the matrix itself, and serves wherever a spec does. */
  spec: string;
  /** What was done to make it a state. */
  notes: string[];
}

const short = (value: number) => Number(value.toPrecision(3));
const sum = (values: Float64Array) => values.reduce((a, b) => a + b, 0);

function elementsOf(matrix: Matrix, count: number, place: (at: number) => [number, number]) {
  const [re, im] = [new Float64Array(count), new Float64Array(count)];
  for (let at = 0; at < count; at++) {
    [re[at], im[at]] = matrix.element(...place(at));
    if (!Number.isFinite(re[at] + im[at]))
      throw new InputError(`${matrix.name}: element [${place(at).join(', ')}] is not a number.`);
  }
  return { re, im };
}

/** Hermitian, with a trace near 1, and not yet known to be positive. */
function hermitian(matrix: Matrix): DensityMatrix {
  const { name, rows, columns } = matrix;
  const size = Math.max(rows, columns);
  const isKet = rows !== columns && Math.min(rows, columns) === 1;
  if (!isKet && (rows !== columns || size === 0))
    throw new InputError(`${name} has ${rows} × ${columns} elements, but a density matrix is square.`);
  if (size > LARGEST_READ)
    throw new InputError(`${name} has ${size} levels, and the limit is ${MAX_MATRIX_LEVELS}.`);
  if (isKet) {
    const ket = elementsOf(matrix, size, (n) => (rows === 1 ? [0, n] : [n, 0]));
    const norm = sum(ket.re.map((re, n) => re * re + ket.im[n] ** 2));
    if (Math.abs(norm - 1) <= FORGIVEN) return projector(ket);
    throw new InputError(`${name} is one list, but no ket: its squares sum to ${short(norm)}, not 1.`);
  }
  const { re, im } = elementsOf(matrix, size * size, (at) => [Math.floor(at / size), at % size]);
  const rho = zeroMatrix(size);
  for (let j = 0; j < size; j++) {
    for (let k = 0; k < size; k++) {
      const [at, mirror] = [j * size + k, k * size + j];
      if (Math.hypot(re[at] - re[mirror], im[at] + im[mirror]) > FORGIVEN / 10)
        throw new InputError(
          `${name} is no density matrix: [${j}, ${k}] is not the conjugate of [${k}, ${j}].`,
        );
      rho.re[at] = (re[at] + re[mirror]) / 2;
      rho.im[at] = (im[at] - im[mirror]) / 2;
    }
  }
  const trace = sum(photonProbabilities(rho));
  if (Math.abs(trace - 1) <= FORGIVEN) return rho;
  throw new InputError(`${name} is no density matrix: its trace is ${short(trace)}, not 1.`);
}

/** Without its empty levels and negative eigenvalues, and with a trace of 1. */
function physical(name: string, whole: DensityMatrix): { rho: DensityMatrix; notes: string[] } {
  const size = levelsHolding(photonProbabilities(whole).map(Math.abs), TAIL);
  if (size > MAX_MATRIX_LEVELS)
    throw new InputError(`${name} fills ${size} levels, and the limit is ${MAX_MATRIX_LEVELS}.`);
  const { re, im } = resized(whole, size);
  const { values, vectors } = eigenDecomposition({ size, re, im });
  const negative = sum(values.filter((value) => value < 0));
  if (negative < -FORGIVEN)
    throw new InputError(`${name} is no physical state: its negative eigenvalues sum to ${short(negative)}.`);
  values.forEach((value, c) => {
    if (value > -TAIL) return;
    const [from, to] = [c * size, (c + 1) * size];
    const part = projector({ re: vectors.re.subarray(from, to), im: vectors.im.subarray(from, to) });
    for (let at = 0; at < re.length; at++) {
      re[at] -= value * part.re[at];
      im[at] -= value * part.im[at];
    }
  });
  const trace = sum(photonProbabilities({ size, re, im }));
  const notes = [
    ...(negative < -UNNOTICED
      ? [`Removed negative eigenvalues of ${name} that sum to ${short(negative)}.`]
      : []),
    ...(Math.abs(trace - 1) > UNNOTICED
      ? [`Divided ${name} by its trace, ${Number(trace.toFixed(6))}.`]
      : []),
  ];
  return { rho: { size, re: re.map((x) => x / trace), im: im.map((x) => x / trace) }, notes };
}

function specFrom(file: string, name: string, candidate: DensityMatrix): StateFromFile {
  const { rho, notes } = physical(name, candidate);
  return { spec: formatState({ name: MATRIX, values: {}, matrix: { file, data: packed(rho) } }), notes };
}

/** A matrix that a caller holds, as a spec. */
export function matrixSpec({ size, re, im }: DensityMatrix): string {
  const name = 'The matrix';
  const element: Matrix['element'] = (j, k) => [re[j * size + k], im[j * size + k]];
  return specFrom('', name, hermitian({ name, rows: size, columns: size, element })).spec;
}

/** Those that may be states, and why the others are not. */
function sorted(matrices: Matrix[]) {
  const faults: InputError[] = [];
  const found = matrices.flatMap((matrix) => {
    try {
      return { name: matrix.name, rho: hermitian(matrix) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error);
      return [];
    }
  });
  return { found, faults };
}

const isSquare = ({ rows, columns }: Matrix) => rows === columns && rows > 1;

export async function readState(file: NamedBytes): Promise<StateFromFile> {
  checkFileSizes([{ name: file.name, size: file.bytes.length }]);
  const matrices = await matricesIn(file);
  const named = matrices.filter(({ name }) => /[:/]rho$/i.test(name));
  const likeliest = [named, matrices.filter(isSquare), matrices].find(({ length }) => length > 0) ?? [];
  const { found, faults } = sorted(likeliest);
  if (found.length === 0) throw faults[0] ?? new InputError(`${file.name} holds no matrix.`);
  if (found.length === 1) return specFrom(file.name, found[0].name, found[0].rho);
  const names = alternatives(found.slice(0, 6).map(({ name }) => name));
  throw new InputError(`The state could be ${names}. Save the one that you mean by itself.`);
}

/** The state in a file that might as well hold readings. Undefined unless a Hermitian matrix of trace 1 is its point. */
export async function recognisedState(file: NamedBytes): Promise<StateFromFile | undefined> {
  const matrices = await matricesIn(file).catch((error) => {
    if (error instanceof InputError) return [];
    throw error;
  });
  const mayBeReadings = (matrix: Matrix) => !isSquare(matrix) && matrix.rows * matrix.columns > LARGEST_READ;
  if (matrices.some(mayBeReadings)) return undefined;
  const { found } = sorted(matrices.filter(isSquare));
  return found.length > 0 ? readState(file) : undefined;
}
