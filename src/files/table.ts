import type { Stated } from '../measurement/recording.ts';
import { InputError } from '../parameters/input-error.ts';

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** A rectangle of numbers. Every format is read into these, and only then given a meaning. */
export interface Table {
  name: string;
  rows: number;
  columns: number;
  /** Column by column. NaN stands for a cell that holds no number, which matters only if its column is used. */
  cells: Float64Array;
  /** A name for each column. */
  header?: string[];
  stated: Stated;
  notes: string[];
  /** Where a cell is and what it holds, in the format's own terms: `line 7, column 2` and `"n/a"`. */
  locate(row: number, column: number): { place: string; content: string };
}

/** "a.csv", or "a.csv and 5 other files" */
export function listed(files: readonly { name: string }[]): string {
  const others = files.length - 1;
  return others === 0 ? files[0].name : `${files[0].name} and ${others} other file${others > 1 ? 's' : ''}`;
}

export const rawColumn = ({ cells, rows }: Table, column: number) =>
  cells.subarray(column * rows, (column + 1) * rows);

/** The cells of `count` columns from `first` on, all of which must be numbers. */
export function numbersIn(table: Table, first: number, count = 1): Float64Array {
  const values = table.cells.subarray(first * table.rows, (first + count) * table.rows);
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) continue;
    const { place, content } = table.locate(i % table.rows, first + Math.floor(i / table.rows));
    throw new InputError(`${table.name}, ${place}: expected a number, but found ${content}.`);
  }
  return values;
}

export function transposed(table: Table): Table {
  const { rows, columns } = table;
  const cells = rows === 1 || columns === 1 ? table.cells : new Float64Array(rows * columns);
  for (let column = 0; cells !== table.cells && column < columns; column++) {
    for (let row = 0; row < rows; row++) cells[row * columns + column] = table.cells[column * rows + row];
  }
  const locate = (row: number, column: number) => table.locate(column, row);
  return { ...table, rows: columns, columns: rows, cells, header: undefined, locate };
}
