/** The datatype message. */
import type { Cursor } from '../cursor.ts';
import { type ElementType, type Field, isNumberType, numberType } from '../elements.ts';
import { sizeOf } from '../../arrays/values.ts';
import { widthFor } from './file.ts';

const CLASSES =
  'integer float time text bits opaque compound reference enumeration sequence array complex'.split(' ');

/** The bits of precision and of exponent in the usual floating-point number of each size. */
const FLOAT_BITS: Record<number, string> = { 2: '16 5', 4: '32 8', 8: '64 11', 16: '80 15' };

export const REFERENCES = 'references';

const MAX_DEPTH = 8;

function memberName(message: Cursor, version: number): string {
  const start = message.at;
  const name = message.text();
  if (version < 3) message.skip((start - message.at) & 7);
  return name;
}

const arrayOf = (of: ElementType, shape: number[]): ElementType =>
  of.kind === 'other' || shape.length === 0
    ? of
    : { kind: 'array', size: of.size * sizeOf(shape), shape, of };

function readField(message: Cursor, version: number, recordSize: number, depth: number): Field {
  const name = memberName(message, version);
  const offset = message.unsigned(version < 3 ? 4 : widthFor(recordSize));
  const rank = version === 1 ? message.unsigned(1) : 0;
  const shape = version === 1 ? message.skip(11).list(4, 4).slice(0, rank) : [];
  const type = arrayOf(readDatatype(message, depth), shape);
  if (offset + type.size > recordSize) throw message.damaged('a field lies outside its record');
  return { name, offset, type };
}

/** h5py and MATLAB write a complex number as a record of its two parts. */
function recordOf(fields: Field[], size: number): ElementType {
  const [real, imaginary] = fields;
  const complex =
    /^r(e|eal)? i(m|mag)?$/i.test(fields.map(({ name }) => name).join(' ')) &&
    real.type.kind === imaginary.type.kind &&
    real.type.size === imaginary.type.size &&
    imaginary.offset === real.type.size;
  return complex && isNumberType(real.type)
    ? { kind: 'complex', size, part: real.type }
    : { kind: 'record', size, fields };
}

export function readDatatype(message: Cursor, depth = 0): ElementType {
  const [first, flags, size] = [message.unsigned(1), message.unsigned(3), message.unsigned(4)];
  const [version, members, littleEndian] = [first >> 4, flags & 0xffff, !(flags & 1)];
  const other = (what: string, length = 0): ElementType => (
    message.skip(length),
    { kind: 'other', size, what }
  );
  const inner = () => readDatatype(message, depth + 1);
  switch (depth < MAX_DEPTH && size > 0 && CLASSES[first & 15]) {
    case 'integer': {
      const plain = message.list(2, 2).join() === `0,${8 * size}`;
      return plain
        ? numberType(flags & 8 ? 'i' : 'u', size, littleEndian)
        : other('integers of an unusual width');
    }
    case 'float': {
      const [, , precision, , , exponent] = message.take(12);
      const plain = FLOAT_BITS[size] === `${precision} ${exponent}` && !(flags & 0x40);
      return plain ? numberType('f', size, littleEndian) : other('floating-point numbers of an unusual kind');
    }
    case 'time':
      return other('times', 2);
    case 'text':
      return other('text');
    case 'bits':
      return other('bit fields', 4);
    case 'opaque':
      return other('raw bytes', flags & 0xff);
    case 'reference':
      return other(REFERENCES);
    case 'compound': {
      const fields = Array.from({ length: members }, () => readField(message, version, size, depth + 1));
      return recordOf(fields, size);
    }
    case 'enumeration': {
      const base = inner();
      for (let k = 0; k < members; k++) memberName(message, version);
      return other('labels, or true and false', members * base.size);
    }
    case 'sequence':
      inner();
      return other(flags & 1 ? 'text' : 'lists of varying length; save each as a data set');
    case 'array': {
      const rank = message.unsigned(1);
      const shape = message.skip(version < 3 ? 3 : 0).list(rank, 4);
      message.skip(version < 3 ? 4 * rank : 0);
      const type = arrayOf(inner(), shape);
      if (type.kind === 'other' || type.size === size) return { ...type, size };
      break;
    }
    case 'complex': {
      const part = inner();
      return isNumberType(part) && size === 2 * part.size
        ? { kind: 'complex', size, part }
        : other('complex numbers');
    }
  }
  throw message.damaged('this is no type of data');
}
