/** MATLAB's files up to -v7, after MathWorks' "MAT-File Format". Those of -v7.3 are HDF5. */
import type { NamedBytes, Progress } from '../table.ts';
import type { Tree } from '../arrays/tree.ts';
import { Cursor } from './cursor.ts';
import { type NumberType, readNumbers } from './elements.ts';
import { inflate, piecesOf } from './inflate.ts';
import { sharesOf, sideBySide } from './side-by-side.ts';
import { Budget, numbersValue, omitted, sizeOf, type Value } from '../arrays/values.ts';

const [MATRIX, COMPRESSED] = [14, 15];
const [CELL, STRUCT, CHARACTERS, SPARSE, FIRST_NUMERIC, LAST_NUMERIC, OPAQUE] = [1, 2, 4, 5, 6, 15, 17];
const [LOGICAL, COMPLEX] = [0x200, 0x800];

/** By the number of a data element's type, and by that of a precision in a -v4 file. */
const ELEMENT_TYPES = ' i1 u1 i2 u2 i4 u4 f4  f8   i8 u8'.split(' ');
const V4_TYPES = ['f8', 'f4', 'i4', 'i2', 'u2', 'u1'];

export const MATLAB_OBJECT = 'an object such as a table; save its columns as arrays';

function typeOf(code: string | undefined, data: Cursor): NumberType {
  if (!code) throw data.damaged('the type of these numbers is unknown');
  return { kind: code[0] as NumberType['kind'], size: Number(code[1]), littleEndian: data.littleEndian };
}

/** Up to four bytes of data share eight with their tag. More are padded to a multiple of eight. */
function nextElement(within: Cursor): { type: number; data: Cursor } {
  const tag = within.unsigned(4);
  if (tag > 0xffff) return { type: tag & 0xffff, data: within.part(4).part(tag >>> 16) };
  const data = within.part(within.unsigned(4));
  if (tag !== COMPRESSED) within.skip(Math.min(-data.left & 7, within.left));
  return { type: tag, data };
}

/** MATLAB stores numbers in the smallest type that holds them, whatever the class of their array. */
function nextNumbers(matrix: Cursor, count: number): ArrayLike<number> {
  const element = nextElement(matrix);
  const { data } = element;
  const type = typeOf(ELEMENT_TYPES[element.type], data);
  if (data.left !== count * type.size) throw data.damaged(`these are not the ${count} numbers announced`);
  return readNumbers(data.bytes, type, count);
}

function nextIntegers(matrix: Cursor): number[] {
  const { data } = nextElement(matrix);
  if (data.left < 4 || data.left > 256) throw data.damaged('this is not the description of an array');
  return data.list(data.left >> 2, 4);
}

function readVariable(matrix: Cursor, budget: Budget, depth: number): [string, Value] {
  if (matrix.left === 0) return ['', omitted('an empty array')];
  const [flags] = nextIntegers(matrix);
  const kind = flags & 0xff;
  const shape = kind === OPAQUE ? [] : nextIntegers(matrix);
  const label = nextElement(matrix).data;
  const name = label.text(label.left);
  const count = sizeOf(shape);
  const inner = () => readVariable(nextElement(matrix).data, budget, budget.descend(depth))[1];
  const repeated = (read: () => Value) => {
    if (count > matrix.left / 8) throw matrix.damaged(`${count} elements should follow`);
    return Array.from({ length: count }, read);
  };

  if (kind === CELL) return [name, repeated(inner)];
  if (kind === STRUCT) {
    const [width] = nextIntegers(matrix);
    const labels = nextElement(matrix).data;
    const fields: string[] = [];
    while (width && labels.left) fields.push(labels.text(width));
    if (fields.length === 0) return [name, omitted('an empty struct')];
    const records = repeated(() => Object.fromEntries(fields.map((field) => [field, inner()])));
    return [name, count === 1 ? records[0] : records];
  }
  if (kind === CHARACTERS) return [name, omitted('text')];
  if (kind === SPARSE) return [name, omitted('a sparse matrix')];
  if (kind < FIRST_NUMERIC || kind > LAST_NUMERIC) return [name, omitted(MATLAB_OBJECT)];
  if (flags & LOGICAL) return [name, omitted('true and false')];
  budget.hold(shape);
  const values = nextNumbers(matrix, count);
  const imaginary = flags & COMPLEX ? nextNumbers(matrix, count) : undefined;
  return [name, numbersValue({ shape, values, imaginary, fortranOrder: true })];
}

/** Its size is in its own first bytes, so one that is too large is refused before the rest is unpacked. */
async function unpackElement(packed: Cursor, budget: Budget, progress: Progress) {
  const tag: number[] = [];
  for await (const piece of piecesOf(packed, 'deflate', 8)) if (tag.push(...piece.subarray(0, 8)) >= 8) break;
  const size = 8 + packed.unpacked(Uint8Array.from(tag)).skip(4).unsigned(4);
  budget.unpack(size);
  return nextElement(packed.unpacked(await inflate(packed, 'deflate', size, progress)));
}

export async function readMat({ name, bytes }: NamedBytes, progress?: Progress): Promise<Tree> {
  const file = new Cursor(name, bytes);
  const budget = new Budget(name);
  file.littleEndian = file.skip(126).text(2) === 'IM';
  const elements = [];
  while (file.left) elements.push(nextElement(file));
  const shareOf = sharesOf(bytes.length, progress);
  const variables = await sideBySide(elements, async (stored) => {
    const report = shareOf(stored.data.left);
    const { type, data } =
      stored.type === COMPRESSED ? await unpackElement(stored.data, budget, report) : stored;
    if (type !== MATRIX) throw data.damaged('a variable should begin there');
    const variable = readVariable(data, budget, 0);
    await report(1);
    return variable;
  });
  // What has no name is MATLAB's own store of objects.
  return { root: Object.fromEntries(variables.filter(([label]) => label)), firstIndex: 1 };
}

/** The oldest format, which PicoScope and other instruments still write. */
export function readMat4({ name, bytes }: NamedBytes): Tree {
  const file = new Cursor(name, bytes);
  const budget = new Budget(name);
  const variables: [string, Value][] = [];
  while (file.left) {
    const [code, rows, columns, complex, labelLength] = file.list(5, 4);
    const type = typeOf(V4_TYPES[Math.floor(code / 10)], file);
    const label = file.text(labelLength);
    const shape = [rows, columns];
    const parts = Array.from({ length: complex ? 2 : 1 }, () => file.take(rows * columns * type.size));
    budget.hold(shape);
    const [values, imaginary] = parts.map((part) => readNumbers(part, type, rows * columns));
    const other = code % 10 === 1 ? 'text' : 'a sparse matrix';
    variables.push([
      label,
      code % 10 ? omitted(other) : numbersValue({ shape, values, imaginary, fortranOrder: true }),
    ]);
  }
  return { root: Object.fromEntries(variables), firstIndex: 1 };
}
