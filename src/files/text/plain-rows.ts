/**
 * The fast way through rows that hold nothing but ordinary numbers, which is nearly every row of a large file.
 * It leaves any other row to the Scanner. Bytes are written as literals, for speed: 10 and
 * 13 end a line, 32 is a space, 43 and 45 are + and −, 48 is 0, and 101 is e.
 */
import { fromDigits } from './decimal.ts';
import type { Scanner } from './scanner.ts';

/** Returning this often lets the engine swap in fully optimised code. */
const ROWS_A_CALL = 512;

/** A table being filled, column by column, `capacity` cells apart. */
export interface Filling {
  cells: Float64Array;
  capacity: number;
  columns: number;
  rows: number;
  /** The decimal mark of the numbers so far, or 0. */
  mark: number;
}

/** Returns a function that reads some plain rows from where the scanner stands, and says whether there were any. */
export function plainRowReader(scanner: Scanner, table: Filling): () => boolean {
  const { bytes } = scanner;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // Every loop stops at a line feed, so rows that begin before this one never read past the end.
  const limit = bytes.length > 4 ? bytes.lastIndexOf(10, bytes.length - 5) : 0;
  return () => {
    const before = table.rows;
    readPlainRows(scanner, view, limit, table);
    return table.rows > before;
  };
}

function readPlainRows(scanner: Scanner, view: DataView, limit: number, table: Filling): void {
  const { bytes, separator } = scanner;
  const { cells, capacity, columns } = table;
  const mark = table.mark === 0 || table.mark === separator ? -1 : table.mark;
  const lastRow = Math.min(table.rows + ROWS_A_CALL, capacity);
  let at = scanner.at;
  for (let row = table.rows; row < lastRow && at < limit; row++) {
    for (let column = 0; column < columns; column++) {
      let byte = bytes[at];
      while (byte === 32) byte = bytes[++at];
      const negative = ((byte ^ 45) - 1) >>> 31; // Signs fall at random, so a branch would be mispredicted.
      at += negative;
      byte = bytes[at];

      const start = at;
      let whole = 0;
      for (; (byte - 48) >>> 0 < 10; byte = bytes[++at]) whole = (whole * 10 + byte - 48) | 0;
      if (at === start || at - start > 9) return;

      let head = whole;
      let tail = 0;
      let tailDigits = 0;
      let exponent = 0;
      if (byte === mark) {
        const fraction = ++at;
        for (; head < 1e11; at += 4) {
          // Four digits at once: each byte less 48 is at most 9 when adding 118 leaves its top bit clear.
          const digits = view.getInt32(at, true) ^ 0x30303030;
          if (((digits + 0x76767676) | digits) & 0x80808080) break;
          const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
          head = head * 1e4 + ((pairs & 0xff) * 100 + (pairs >>> 16));
        }
        const tailStart = at;
        for (byte = bytes[at]; (byte - 48) >>> 0 < 10; byte = bytes[++at]) tail = (tail * 10 + byte - 48) | 0;
        tailDigits = at - tailStart;
        if (at === fraction || tailDigits > 9) return;
        exponent = fraction - at;
      }
      if ((byte | 32) === 101) {
        const sign = bytes[++at];
        if (sign === 43 || sign === 45) at++;
        const digitsStart = at;
        let power = 0;
        for (byte = bytes[at]; (byte - 48) >>> 0 < 10; byte = bytes[++at])
          power = (power * 10 + byte - 48) | 0;
        if (at === digitsStart || at - digitsStart > 3) return;
        exponent += sign === 45 ? -power : power;
      }
      cells[column * capacity + row] = (1 - 2 * negative) * fromDigits(head, tail, tailDigits, exponent);

      if (column + 1 < columns) {
        if (byte !== separator) return;
      } else {
        if (byte === separator) byte = bytes[++at];
        if (byte === 13) byte = bytes[++at];
        if (byte !== 10) return;
      }
      at++;
    }
    scanner.at = at;
    table.rows = row + 1;
  }
}
