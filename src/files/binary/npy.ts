/** NumPy's .npy and .npz, after the description in numpy.lib.format. */
import type { NamedBytes, Progress } from '../table.ts';
import type { Tree } from '../arrays/tree.ts';
import { Cursor } from './cursor.ts';
import { type ElementType, type Field, isNumberType, numberType, readElements } from './elements.ts';
import { Budget, omitted, sizeOf, type Value } from '../arrays/values.ts';
import { unzip, zipEntries } from './zip.ts';

const OTHER_KINDS: Record<string, string> = {
  b: 'true and false',
  O: 'pickled Python objects; save plain arrays, as np.savez(file, **arrays) does',
  S: 'text',
  U: 'text',
  M: 'dates',
  m: 'times',
  V: 'raw bytes',
};

const PYTHON_TOKEN = /u?'((?:[^'\\]|\\.)*)'|u?"((?:[^"\\]|\\.)*)"|(\d+)L|True|False|,\s*(?=[)\]}])|[()]/g;
const JSON_TOKEN: Record<string, string> = { True: 'true', False: 'false', '(': '[', ')': ']' };

/** The header is a Python literal, which differs from JSON only in its spelling. */
function parseLiteral(text: string): unknown {
  const json = text.replace(PYTHON_TOKEN, (token, single?: string, double?: string, long?: string) => {
    const string = single ?? double;
    return string === undefined ? (long ?? JSON_TOKEN[token] ?? '') : JSON.stringify(string);
  });
  return JSON.parse(json);
}

function shapeIn(shape: unknown): number[] {
  if (Array.isArray(shape) && shape.every((n) => Number.isSafeInteger(n) && n >= 0)) return shape as number[];
  throw new SyntaxError();
}

function typeIn(description: unknown): ElementType {
  if (Array.isArray(description)) {
    const fields: Field[] = [];
    let size = 0;
    for (const [name, inner, lengths = []] of description as [string | string[], unknown, unknown][]) {
      const [of, shape] = [typeIn(inner), shapeIn(lengths)];
      const many = shape.length && of.kind !== 'other';
      const type: ElementType = many ? { kind: 'array', size: of.size * sizeOf(shape), shape, of } : of;
      if (name) fields.push({ name: String(Array.isArray(name) ? name[1] : name), offset: size, type });
      size += of.size * sizeOf(shape);
    }
    return { kind: 'record', size, fields };
  }
  const [, order, kind, digits] = /^([<>|=]?)([fiucbOSUMmV])(\d*)/.exec(description as string)!;
  const size = Number(digits) * (kind === 'U' ? 4 : 1);
  if (kind === 'O') return { kind: 'other', size: NaN, what: OTHER_KINDS.O };
  if (kind in OTHER_KINDS) return { kind: 'other', size, what: OTHER_KINDS[kind] };
  if (kind !== 'c') return numberType(kind as 'f' | 'i' | 'u', size, order !== '>');
  const part = numberType('f', size / 2, order !== '>');
  return isNumberType(part)
    ? { kind: 'complex', size, part }
    : { kind: 'other', size, what: 'complex numbers' };
}

function readHeader(file: Cursor) {
  const version = file.skip(1).expect('NUMPY').unsigned(1);
  const header = file.part(file.skip(1).unsigned(version === 1 ? 2 : 4));
  const text = new TextDecoder(version < 3 ? 'latin1' : 'utf-8').decode(header.bytes);
  try {
    const { descr, shape, fortran_order } = parseLiteral(text) as Record<string, unknown>;
    if (typeof fortran_order !== 'boolean') throw new SyntaxError();
    return { type: typeIn(descr), shape: shapeIn(shape), fortranOrder: fortran_order };
  } catch {
    throw header.damaged('its header does not describe an array');
  }
}

function readArray(file: Cursor, budget: Budget): Value {
  const header = readHeader(file);
  if (Number.isNaN(header.type.size)) return omitted(OTHER_KINDS.O);
  return readElements({ ...header, bytes: file.take(sizeOf(header.shape) * header.type.size) }, budget);
}

/** Several calls of np.save can write to one file, and its arrays are then numbered. */
function readArrays({ name, bytes }: NamedBytes, budget: Budget): Value {
  const file = new Cursor(name, bytes);
  const arrays = [readArray(file, budget)];
  const followed = () => file.left && !(arrays.length === 1 && file.bytes[file.at] === 0x80); // By a pickle.
  while (followed()) arrays.push(readArray(file, budget));
  return arrays.length > 1 ? Object.fromEntries(arrays.map((array, k) => [k + 1, array])) : arrays[0];
}

export const readNpy = (file: NamedBytes): Tree => ({ root: readArrays(file, new Budget(file.name)) });

export async function readNpz(file: NamedBytes, progress?: Progress): Promise<Tree> {
  const budget = new Budget(file.name);
  const members = await unzip(file.name, zipEntries(file), progress);
  const arrays = members.map(({ name, bytes }): [string, Value] => [
    name.replace(/\.npy$/, ''),
    name.endsWith('.npy') ? readArrays({ name: `${file.name}:${name}`, bytes }, budget) : omitted('no array'),
  ]);
  return { root: Object.fromEntries(arrays) };
}
