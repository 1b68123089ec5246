import { allWithin } from '../measurement/extremes.ts';
import type { Stated } from '../measurement/recording.ts';
import { InputError } from '../parameters/input-error.ts';

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** Told the fraction of a file that has been read. It gives other work a turn, and throws to cancel. */
export type Progress = (fraction: number) => void | Promise<void>;

export const BYTES_A_REPORT = 1 << 22;

/** A rectangle of numbers. Every format is read into these, and only then given a meaning. */
export interface Table {
  /** As messages name it: the file's name, or for one of its arrays what `arrayName` gives. */
  name: string;
  /** Its name inside a file that can hold several: a variable, a sheet, a key, or a path such as `run1/x`. */
  array?: string;
  /** Only for three or more dimensions. The last axis is then the columns, and the others, in C order, the rows. */
  shape?: number[];
  rows: number;
  columns: number;
  /**
   * Column by column. NaN stands for a cell that holds no number, which matters only if its column is used.
   * They may lie in the file's own bytes, and are never changed.
   */
  cells: Float64Array;
  /** A name for each column. */
  header?: string[];
  stated: Stated;
  /** The phases' unit as a line above the numbers words it: "degrees", or "units of π". */
  remarkedUnit?: string;
  notes: string[];
  /** Where a cell is and what it holds, in the format's own terms: `line 7, column 2` and `"n/a"`. */
  locate(row: number, column: number): { place: string; content: string };
}

export const arrayName = (file: string, array?: string) => (array ? `${file}:${array}` : file);

export const fileOf = ({ name, array }: Table) => (array ? name.slice(0, -array.length - 1) : name);

const BLOCK_ROWS = 256;

interface StoredArray {
  file: string;
  array?: string;
  shape: readonly number[];
  /** As stored: the last index runs fastest, or with `fortranOrder` the first. A Float64Array may be kept. */
  values: ArrayLike<number>;
  fortranOrder?: boolean;
  /** 1 where indices are counted from 1, as in MATLAB. */
  firstIndex?: number;
}

/** Turns rows that follow each other into columns that do. A block of rows at a time stays in the cache. */
function byColumns(values: Float64Array, rows: number, columns: number): Float64Array {
  if (rows === 1 || columns === 1) return values;
  const cells = new Float64Array(values.length);
  for (let first = 0; first < rows; first += BLOCK_ROWS) {
    const end = Math.min(first + BLOCK_ROWS, rows);
    for (let column = 0; column < columns; column++)
      gather(values, first * columns + column, columns, cells, column * rows + first, end - first);
  }
  return cells;
}

/** Copies `count` values that lie `step` apart. Four at a time, since V8 checks the arrays again in each turn. */
function gather(
  values: Float64Array,
  from: number,
  step: number,
  out: Float64Array,
  to: number,
  count: number,
) {
  const end = to + count;
  for (; to + 4 <= end; to += 4, from += 4 * step) {
    out[to] = values[from];
    out[to + 1] = values[from + step];
    out[to + 2] = values[from + 2 * step];
    out[to + 3] = values[from + 3 * step];
  }
  for (; to < end; to++, from += step) out[to] = values[from];
}

/** An array of any number of dimensions, without its axes of length 1. A list is one column. */
export function arrayTable(stored: StoredArray): Table {
  const { file, array, fortranOrder = false, firstIndex = 0 } = stored;
  const axes = stored.shape.filter((length) => length !== 1);
  const columns = axes.length > 1 ? axes.at(-1)! : 1;
  const rowAxes = axes.length > 1 ? axes.slice(0, -1) : axes;
  const rows = rowAxes.reduce((product, length) => product * length, 1);
  const indexOf = (row: number) =>
    rowAxes.map((length, k) => Math.floor(row / rowAxes.slice(k + 1).reduce((a, b) => a * b, 1)) % length);
  const values = stored.values instanceof Float64Array ? stored.values : new Float64Array(stored.values);
  let cells = fortranOrder ? values : byColumns(values, rows, columns);
  if (fortranOrder && axes.length > 2) {
    const storedRows = Array.from({ length: rows }, (_, row) =>
      indexOf(row).reduceRight((at, i, k) => at * axes[k] + i, 0),
    );
    cells = values.map((_, at) => values[at - (at % rows) + storedRows[at % rows]]);
  }
  return {
    name: arrayName(file, array),
    array,
    shape: axes.length > 2 ? axes : undefined,
    rows,
    columns,
    cells,
    stated: {},
    notes: [],
    locate(row, column) {
      const index = [...indexOf(row), ...(columns > 1 ? [column] : [])].map((i) => i + firstIndex);
      return { place: `index [${index.join(', ')}]`, content: String(cells[column * rows + row]) };
    },
  };
}

/** "a.csv", or "a.csv and 5 other files" */
export function listed(files: readonly { name: string; array?: string }[]): string {
  const others = files.length - 1;
  return others === 0
    ? files[0].name
    : `${files[0].name} and ${others} other ${files[0].array ? 'array' : 'file'}${others > 1 ? 's' : ''}`;
}

export const rawColumn = ({ cells, rows }: Table, column: number) =>
  cells.subarray(column * rows, (column + 1) * rows);

/** Instruments write ±9.9E37 for an overload, and 9.91E37 where they have no number. */
export const OVERLOAD = 9.8e37;

export const isReading = (value: number) =>
  Math.abs(value) < OVERLOAD || (Math.abs(value) > 1e38 && Number.isFinite(value));

/** The cells of `count` columns from `first` on, all of which must be numbers. */
export function numbersIn(table: Table, first: number, count = 1, setting?: string): Float64Array {
  const values = table.cells.subarray(first * table.rows, (first + count) * table.rows);
  const i = allWithin(values, OVERLOAD) ? -1 : values.findIndex((value) => !isReading(value));
  if (i >= 0) {
    const { place, content } = table.locate(i % table.rows, first + Math.floor(i / table.rows));
    const mark = Number.isFinite(values[i]) ? ', which marks an overload' : '';
    throw new InputError(`${table.name}, ${place}: expected a number, but found ${content}${mark}.`, setting);
  }
  return values;
}

export function transposed<Kind extends Table>(table: Kind): Kind {
  const { rows, columns } = table;
  const cells = byColumns(table.cells, columns, rows);
  const locate = (row: number, column: number) => table.locate(column, row);
  return { ...table, rows: columns, columns: rows, cells, header: undefined, locate };
}
