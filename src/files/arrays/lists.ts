/** The lists in a tree of values, which are most often columns, rows or records of a table. */
import { quoted } from '../../parameters/input-error.ts';
import { type Budget, type Grid, Leaf, type Value } from './values.ts';

type Fields = Record<string, Value>;

export const isRecord = (value: Value): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Leaf);

export const isSingle = (value: Value | undefined) =>
  typeof value !== 'object' || value === null || (value instanceof Leaf && 'omitted' in value.content);

const NUMBER = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

function numberIn(value: Value | undefined): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && NUMBER.test(value) ? Number(value) : NaN;
}

function shown(value: Value | undefined): string {
  if (value === undefined) return 'an empty cell';
  if (typeof value === 'string') return quoted(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return value instanceof Leaf && 'omitted' in value.content ? value.content.omitted : 'a list or a record';
}

type CellAt = (row: number, column: number) => Value | undefined;

function gridOf(rows: number, columns: number, cellAt: CellAt, budget: Budget, header?: string[]): Value {
  budget.hold([rows, columns]);
  const cells = new Float64Array(rows * columns);
  // Only the first odd cell of each column is kept as it was, so that the tree can be let go of.
  const odd: { row: number; text: string }[] = [];
  for (let column = 0; column < columns; column++) {
    for (let row = 0; row < rows; row++) {
      const value = (cells[column * rows + row] = numberIn(cellAt(row, column)));
      if (!Number.isFinite(value)) odd[column] ??= { row, text: shown(cellAt(row, column)) };
    }
  }
  if (cells.every(Number.isNaN)) return new Leaf({ omitted: 'a list without numbers' });
  const grid: Grid = { rows, columns, cells, header };
  return new Leaf({ grid: Object.assign(grid, { shown: describer(grid, odd) }) });
}

const describer = ({ cells, rows }: Grid, odd: { row: number; text: string }[]) => {
  return (row: number, column: number) => {
    const value = cells[column * rows + row];
    const first = odd[column];
    if (!Number.isNaN(value)) return String(value);
    return first.row === row || first.text === 'an empty cell' ? first.text : 'something else';
  };
};

function fromRows(lists: Value[][], budget: Budget): Value | undefined {
  const isName = (cell: Value) => typeof cell === 'string' && !NUMBER.test(cell);
  const header = lists[0].length && lists[0].every(isName) ? (lists[0] as string[]) : undefined;
  const rows = header ? lists.slice(1) : lists;
  const columns = lists.reduce((longest, { length }) => Math.max(longest, length), 0);
  // A few long lists of different lengths are arrays of their own, and not the rows of a damaged table.
  if (!header && columns > rows.length && rows.some(({ length }) => length < columns)) return undefined;
  const names = header && Array.from({ length: columns }, (_, k) => header[k] ?? '');
  return gridOf(rows.length, columns, (row, column) => rows[row][column], budget, names);
}

/** Records of single numbers are a table. Of others, each field is gathered into a list. */
function fromRecords(records: Fields[], budget: Budget): Value {
  const keys = new Set<string>();
  const nested = new Set<string>();
  for (const record of records) {
    for (const key in record) {
      keys.add(key);
      if (!isSingle(record[key])) nested.add(key);
    }
  }
  const header = [...keys];
  const field = (record: Fields, key: string) => (Object.hasOwn(record, key) ? record[key] : undefined);
  if (nested.size === 0)
    return gridOf(records.length, header.length, (row, k) => field(records[row], header[k]), budget, header);
  budget.unpack(8 * records.length * header.length);
  return Object.fromEntries(header.map((key) => [key, records.map((record) => field(record, key) ?? null)]));
}

/** The fast way for the usual list. Undefined if it holds anything else. */
function finiteNumbers(list: Value[], budget: Budget): Float64Array | undefined {
  for (let i = 0; i < list.length; i++) if (!Number.isFinite(list[i])) return undefined;
  budget.hold([list.length]);
  return new Float64Array(list as number[]);
}

/** A list as a table if it is one, and otherwise as named parts, which are numbered from 1. */
export function resolveList(list: Value[], budget: Budget): Value {
  const cells = typeof list[0] === 'number' && finiteNumbers(list, budget);
  if (cells) return new Leaf({ grid: { rows: list.length, columns: 1, cells } });
  const parts = list.filter((item) => !isSingle(item));
  // One stray item must not turn a long list of readings into as many arrays.
  if (parts.length <= list.length / 100) return gridOf(list.length, 1, (row) => list[row], budget);
  const gaps = parts.length < list.length;
  if (parts.every(isRecord) && (!gaps || parts.length > 2)) {
    const records = list.map((item) => (isRecord(item) ? item : {}));
    return fromRecords(records, budget);
  }
  if (parts.every((part) => Array.isArray(part) && part.every(isSingle)) && (!gaps || parts.length > 2)) {
    const rows = list.map((item) => (Array.isArray(item) ? item : [item]));
    const table = fromRows(rows, budget);
    if (table) return table;
  }
  return Object.fromEntries(list.map((item, k) => [k + 1, item]));
}
