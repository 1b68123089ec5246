import { allWithin } from '../measurement/extremes.ts';
import type { Stated } from '../measurement/recording.ts';
import { InputError } from '../parameters/input-error.ts';
import { byColumns } from './by-columns.ts';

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
