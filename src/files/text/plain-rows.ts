/**
 * The fast way through rows that hold nothing but ordinary numbers, which is nearly every row of a large file.
 * The text passes through a window in the memory of numbers.as.ts. Any other row is left to the Scanner.
 */
import { numbers } from './decimal.ts';
import { COMMA, CR, LF, type Scanner } from './scanner.ts';

const TEXT = numbers.TEXT.value;
const text = new Uint8Array(numbers.memory.buffer, TEXT, numbers.TEXT_LENGTH.value);
const parsed = new Float64Array(numbers.memory.buffer, numbers.CELLS.value, numbers.CELL_COUNT.value);

/** Whose text the window shows, since two files may be read by turns. */
let shown: symbol | undefined;

/** A table being filled, column by column, `capacity` cells apart. */
export interface Filling {
  cells: Float64Array;
  capacity: number;
  columns: number;
  rows: number;
  /** The decimal mark of the numbers so far, or 0. */
  mark: number;
}

/** At least the number of rows. */
export function countLines(bytes: Uint8Array): number {
  shown = undefined;
  let count = 1;
  for (let at = 0; at < bytes.length; at += text.length - 1) {
    const piece = bytes.subarray(at, at + text.length);
    text.set(piece);
    count += numbers.countLines(piece.length);
  }
  return count;
}

/** The ordinary numbers with which a JSON list's items begin, and the bytes that they take with their commas. */
export function readListItems(items: Uint8Array): { parts: Float64Array[]; length: number } {
  shown = undefined;
  const parts: Float64Array[] = [];
  for (let length = 0; ; length += numbers.stop.value - TEXT) {
    const piece = items.subarray(length, length + text.length);
    text.set(piece);
    const count = numbers.readItems(TEXT, TEXT + piece.lastIndexOf(COMMA) + 1);
    if (count === 0) return { parts, length };
    parts.push(parsed.slice(0, count));
  }
}

/** Returns a function that reads some plain rows from where the scanner stands, and says whether there were any. */
export function plainRowReader(scanner: Scanner, table: Filling): () => boolean {
  const { bytes, separator } = scanner;
  const { cells, capacity, columns } = table;
  const reader = Symbol();
  /** The whole lines in the window, as positions in the file. */
  let [start, end] = [0, 0];

  return () => {
    if (shown !== reader || scanner.at >= end) {
      const piece = bytes.subarray((start = scanner.at), start + text.length);
      end = start + piece.findLastIndex((byte) => byte === LF || byte === CR) + 1;
      text.set(piece);
      shown = reader;
    }
    const most = Math.min(Math.floor(parsed.length / columns), capacity - table.rows);
    const mark = table.mark === 0 || table.mark === separator ? -1 : table.mark;
    const rows = numbers.readRows(
      TEXT + scanner.at - start,
      TEXT + end - start,
      columns,
      most,
      separator,
      mark,
    );
    if (rows === 0) return false;
    for (let column = 0; column < columns; column++)
      cells.set(parsed.subarray(column * most, column * most + rows), column * capacity + table.rows);
    scanner.at = start + numbers.stop.value - TEXT;
    table.rows += rows;
    return true;
  };
}
