/** The types that an array's elements can have in a binary file, and their conversion to numbers. */
import { type Budget, Leaf, numbersValue, omitted, sizeOf, type Value } from '../arrays/values.ts';

/** Floating-point, signed or unsigned. All sizes are in bytes. */
export interface NumberType {
  kind: 'f' | 'i' | 'u';
  size: number;
  littleEndian: boolean;
}

export interface Field {
  name: string;
  offset: number;
  type: ElementType;
}

export type ElementType =
  | NumberType
  | { kind: 'complex'; size: number; part: NumberType }
  | { kind: 'record'; size: number; fields: Field[] }
  | { kind: 'array'; size: number; shape: number[]; of: ElementType }
  | { kind: 'other'; size: number; what: string };

export const isNumberType = (type: ElementType): type is NumberType => type.kind.length === 1;

function half(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const finite = exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14;
  return (bits >> 15 ? -1 : 1) * (exponent < 31 ? finite : fraction ? NaN : Infinity);
}

/** The 80-bit `long double` of x86. Its 16 bytes could also hold another machine's, which lacks the leading 1. */
function extended(view: DataView, at: number): number {
  const [digits, top] = [view.getBigUint64(at, true), view.getUint16(at + 8, true)];
  if (digits >> 63n === 0n) return digits === 0n && (top & 0x7fff) === 0 ? 0 : NaN;
  return (top >> 15 ? -1 : 1) * (Number(digits) / 2 ** 63) * 2 ** ((top & 0x7fff) - 16383);
}

const GETTERS: Record<string, (view: DataView, at: number, littleEndian: boolean) => number> = {
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, little) => view.getInt16(at, little),
  u2: (view, at, little) => view.getUint16(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i8: (view, at, little) => Number(view.getBigInt64(at, little)),
  u8: (view, at, little) => Number(view.getBigUint64(at, little)),
  f2: (view, at, little) => half(view.getUint16(at, little)),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
  f16: extended,
};

/** These are read where they lie, or in a copy if they are not aligned. */
const VIEWS: Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => ArrayLike<number>> =
  {
    i1: Int8Array,
    u1: Uint8Array,
    i2: Int16Array,
    u2: Uint16Array,
    i4: Int32Array,
    f4: Float32Array,
    f8: Float64Array,
  };

export function numberType(kind: NumberType['kind'], size: number, littleEndian: boolean): ElementType {
  const known = `${kind}${size}` in GETTERS && (size <= 8 || littleEndian);
  return known ? { kind, size, littleEndian } : { kind: 'other', size, what: `numbers of ${size} bytes` };
}

function fill(values: Float64Array, bytes: Uint8Array, type: NumberType, stride: number): Float64Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const get = GETTERS[`${type.kind}${type.size}`];
  for (let i = 0; i < values.length; i++) values[i] = get(view, i * stride, type.littleEndian);
  return values;
}

/** `count` numbers, `stride` bytes apart. They may share their memory with `bytes`. */
export function readNumbers(bytes: Uint8Array, type: NumberType, count: number, stride = type.size) {
  const View = VIEWS[`${type.kind}${type.size}`];
  if (!View || !type.littleEndian || stride !== type.size)
    return fill(new Float64Array(count), bytes, type, stride);
  const aligned = bytes.byteOffset % stride ? new Uint8Array(bytes.subarray(0, count * stride)) : bytes;
  return new View(aligned.buffer as ArrayBuffer, aligned.byteOffset, count);
}

interface Stored {
  /** Enough for all the elements. */
  bytes: Uint8Array;
  type: ElementType;
  shape: number[];
  fortranOrder?: boolean;
}

/** A list of records of single numbers is a table. In any other, each field is an array of its own. */
function readRecords({ bytes, type, shape, fortranOrder }: Stored, fields: Field[], budget: Budget): Value {
  const rows = sizeOf(shape);
  const used = fields.filter((field) => field.type.kind !== 'other');
  const columns = used.flatMap((field) => (isNumberType(field.type) ? { ...field, type: field.type } : []));
  if (columns.length && columns.length === used.length && shape.includes(rows)) {
    budget.hold([rows, columns.length]);
    const cells = new Float64Array(rows * columns.length);
    for (const [k, column] of columns.entries())
      fill(cells.subarray(k * rows, (k + 1) * rows), bytes.subarray(column.offset), column.type, type.size);
    return new Leaf({
      grid: { rows, columns: columns.length, cells, header: columns.map(({ name }) => name) },
    });
  }
  const arrayOf = ({ offset, type: inner }: Field) => {
    if (inner.kind === 'other') return omitted(inner.what);
    budget.unpack(rows * inner.size);
    const own = new Uint8Array(rows * inner.size);
    for (let at = 0, from = offset; at < own.length; from += type.size)
      for (let k = 0; k < inner.size; k++) own[at++] = bytes[from + k];
    return readElements({ bytes: own, type: inner, shape, fortranOrder }, budget);
  };
  return Object.fromEntries(fields.map((field) => [field.name, arrayOf(field)]));
}

export function readElements(stored: Stored, budget: Budget): Value {
  const { bytes, type, shape, fortranOrder } = stored;
  const count = sizeOf(shape);
  if (count === 0) return omitted('an empty array');
  if (type.kind === 'other') return omitted(type.what);
  if (type.kind === 'record') return readRecords(stored, type.fields, budget);
  if (type.kind === 'array') {
    if (fortranOrder && !shape.includes(count)) return omitted('arrays inside an array in Fortran order');
    return readElements({ bytes, type: type.of, shape: [...shape, ...type.shape] }, budget);
  }
  budget.hold(shape);
  if (type.kind !== 'complex')
    return numbersValue({ shape, fortranOrder, values: readNumbers(bytes, type, count) });
  const part = (offset: number) => readNumbers(bytes.subarray(offset), type.part, count, type.size);
  return numbersValue({ shape, fortranOrder, values: part(0), imaginary: part(type.part.size) });
}
