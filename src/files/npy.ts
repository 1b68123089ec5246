import { parse } from 'npyjs';
import { InputError } from '../parameters/input-error.ts';
import { checkShape } from './limits.ts';
import { transposed, type NamedBytes, type Table } from './table.ts';

function parseArray({ name, bytes }: NamedBytes) {
  const whole = bytes.byteLength === bytes.buffer.byteLength;
  try {
    return parse((whole ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer);
  } catch (error) {
    const cause =
      error instanceof RangeError
        ? 'is cut off or damaged'
        : `is not a plain array of little-endian numbers (${(error as Error).message}). Save it with astype(float)`;
    throw new InputError(`${name} ${cause}.`);
  }
}

export function readNpy(file: NamedBytes): Table[] {
  const { name } = file;
  const { data, shape, dtype, fortranOrder } = parseArray(file);
  if (!/^[fiu]\d$/.test(dtype))
    throw new InputError(`${name} holds values of type ${dtype}, not real numbers.`);
  const axes = shape.filter((length) => length !== 1);
  if (axes.length > 2) {
    throw new InputError(
      `${name} has the shape (${shape.join(', ')}); only one or two dimensions can be read.`,
    );
  }
  const [rows = 1, columns = 1] = axes;
  checkShape(name, rows, columns);
  const values = data as unknown as Float64Array | BigInt64Array;
  if (values.length !== rows * columns) {
    throw new InputError(
      `${name} is cut off or damaged: it holds ${values.length} numbers, not ${rows * columns}.`,
    );
  }
  const cells = /^[iu]8$/.test(dtype)
    ? Float64Array.from<number | bigint>(values, Number)
    : new Float64Array(values as Float64Array);
  const [inner, outer] = fortranOrder ? [rows, columns] : [columns, rows];
  const stored: Table = {
    name,
    rows: inner,
    columns: outer,
    cells,
    stated: {},
    notes: [],
    locate(row, column) {
      const index = fortranOrder ? [row, column] : [column, row];
      return {
        place: `index [${index.slice(0, axes.length).join(', ')}]`,
        content: String(cells[column * inner + row]),
      };
    },
  };
  return [fortranOrder ? stored : transposed(stored)];
}
