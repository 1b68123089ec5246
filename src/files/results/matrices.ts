/** The complex arrays in a file, before any is taken for a state. */
import { InputError } from '../../parameters/input-error.ts';
import { readArrays, readTables } from '../formats.ts';
import { arrayName, type NamedBytes, numbersIn, type Table } from '../table.ts';
import { complexRows } from './complex-text.ts';

export interface Matrix {
  name: string;
  rows: number;
  columns: number;
  element(j: number, k: number): [re: number, im: number];
}

function fromRows(name: string, re: unknown[], im?: unknown): Matrix {
  const rowsOf = (given: unknown) => (given as unknown[]).map((row) => [row].flat());
  const [real, imaginary] = [rowsOf(re), Array.isArray(im) ? rowsOf(im) : undefined];
  const columns = real[0]?.length ?? 0;
  const isEven = (part: unknown[][]) =>
    part.length === real.length && part.every((row) => row.length === columns);
  if (!isEven(real) || (imaginary && !isEven(imaginary)))
    throw new InputError(`${name} is cut off or damaged: its rows differ in length.`);
  const number = (cell: unknown) => (typeof cell === 'number' ? cell : NaN);
  const element: Matrix['element'] = (j, k) => [number(real[j][k]), imaginary ? number(imaginary[j][k]) : 0];
  return { name, rows: real.length, columns, element };
}

export function parsedJson(name: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${name} is cut off or damaged: ${(error as Error).message}.`);
  }
}

/** `rho` or the whole, as rows or as `re` and `im`. */
function fromJson(name: string, text: string): Matrix {
  const whole = parsedJson(name, text) as Record<string, unknown>;
  const held = (whole.rho ?? whole) as Record<string, unknown>;
  const re = Array.isArray(held) ? held : (held.re ?? held.real);
  if (Array.isArray(re)) return fromRows(name, re, held.im ?? held.imag);
  const cause = whole.wigner ? 'the kernel method gives none' : 'it has no "rho", nor "re" and "im"';
  throw new InputError(`${name} holds no density matrix: ${cause}.`);
}

/** A line for each element, as we write it. Elements that are left out are zero. */
function fromElements(table: Table): Matrix {
  const [rowOf, columnOf, re, im] = [0, 1, 2, 3].map((column) => numbersIn(table, column));
  const lines = new Map<string, number>();
  let size = 0;
  rowOf.forEach((j, line) => {
    const k = columnOf[line];
    if (![j, k].every((level) => Number.isInteger(level) && level >= 0) || lines.has(`${j},${k}`))
      throw new InputError(
        `${table.name}, ${table.locate(line, 0).place}: j and k must name each element once.`,
      );
    lines.set(`${j},${k}`, line);
    size = Math.max(size, j + 1, k + 1);
  });
  const element: Matrix['element'] = (j, k) => {
    const line = lines.get(`${j},${k}`);
    return line === undefined ? [0, 0] : [re[line], im[line]];
  };
  return { name: table.name, rows: size, columns: size, element };
}

function fromTable(table: Table): Matrix {
  const { name, rows, columns, cells, header } = table;
  if (header?.slice(0, 4).join().toLowerCase() === 'j,k,re,im') return fromElements(table);
  if (rows > 1 && columns === 2 * rows) {
    // Real and imaginary parts alternate. Any other order fails the test for a Hermitian matrix.
    const element: Matrix['element'] = (j, k) => [cells[2 * k * rows + j], cells[(2 * k + 1) * rows + j]];
    return { name, rows, columns: rows, element };
  }
  return { name, rows, columns, element: (j, k) => [cells[k * rows + j], 0] };
}

/** Arrays such as `rho_re` and `rho_im` are one matrix. */
function paired(matrices: Matrix[]): Matrix[] {
  const partnerOf = ({ name, rows, columns }: Matrix) => {
    const wanted = name.replace(/re(al)?(?=(_?rho)?$)/i, (_, long) => (long ? 'imag' : 'im')).toLowerCase();
    return matrices.find(
      (other) =>
        other.name !== name &&
        other.name.toLowerCase() === wanted &&
        other.rows === rows &&
        other.columns === columns,
    );
  };
  return matrices.map((real) => {
    const imaginary = partnerOf(real);
    return imaginary
      ? { ...real, element: (j, k) => [real.element(j, k)[0], imaginary.element(j, k)[0]] }
      : real;
  });
}

export async function matricesIn(file: NamedBytes): Promise<Matrix[]> {
  const arrays = await readArrays(file);
  if (arrays) {
    const flat = arrays.filter(({ shape }) => shape.length === 1 || shape.length === 2);
    return paired(
      flat.map(({ array, shape: [rows, columns = 1], values, imaginary, fortranOrder }) => ({
        name: arrayName(file.name, array),
        rows,
        columns,
        element(j, k) {
          const at = fortranOrder ? j + k * rows : j * columns + k;
          return [Number(values[at]), imaginary?.[at] ?? 0];
        },
      })),
    );
  }
  if (!file.bytes.subarray(0, 1024).includes(0)) {
    const text = new TextDecoder().decode(file.bytes);
    if (/^\s*\{\s*"/.test(text)) return [fromJson(file.name, text)];
    const complex = complexRows(file.name, text);
    if (complex) return [fromRows(file.name, complex.re, complex.im)];
  }
  return paired((await readTables(file)).map(fromTable));
}
