import { InputError, quoted } from '../../parameters/input-error.ts';
import { checkShape } from '../limits.ts';
import { statedIn } from '../readings-csv.ts';
import type { NamedBytes, Table } from '../table.ts';
import { findDialect } from './dialect.ts';
import { readPreamble } from './preamble.ts';
import { COMMA, CR, HASH, LF, Scanner } from './scanner.ts';

/** At least the number of rows from `from` on, found several times faster than they can be read. */
function countLines(bytes: Uint8Array, from: number): number {
  let count = 1;
  for (let at = from + 1; at < bytes.length; at++) {
    const byte = bytes[at - 1];
    if (byte > CR || (byte !== LF && byte !== CR)) continue;
    if (bytes[at] !== LF && bytes[at] !== CR && bytes[at] !== HASH) count++;
  }
  return count;
}

/** The cells of the next row, less any empty ones at its end. */
function countCells(scanner: Scanner): number {
  let count = 0;
  scanner.nextRow();
  for (let read = 1; !scanner.lineEnded; read++) {
    if (!Number.isNaN(scanner.cell()) || scanner.cellText()) count = read;
  }
  return count;
}

/** Fills `cells` column by column, `capacity` apart, and returns the number of rows. */
function readRows(
  name: string,
  scanner: Scanner,
  cells: Float64Array,
  capacity: number,
  needed: number,
): number {
  const columns = cells.length / capacity;
  const refusal = (cause: string) =>
    new InputError(`${name}, line ${scanner.lineOf(scanner.start)}: ${cause}.`);
  let mark = 0;
  let row = 0;
  for (; scanner.nextRow(); row++) {
    let column = 0;
    for (; !scanner.lineEnded; column++) {
      const value = scanner.cell();
      if (column < columns) cells[column * capacity + row] = value;
      else if (scanner.cellText()) {
        throw refusal(
          `expected ${columns} ${columns > 1 ? 'cells' : 'cell'}, but ${quoted(scanner.cellText())} follows`,
        );
      }
      if (scanner.mark === mark || scanner.mark === 0) continue;
      if (mark) {
        const [here, before] = mark === COMMA ? ['point', 'comma'] : ['comma', 'point'];
        throw refusal(
          `${quoted(scanner.cellText())} has a ${here}, where earlier numbers have a decimal ${before}`,
        );
      }
      mark = scanner.mark;
    }
    if (column < needed)
      throw refusal(`expected ${needed} cells, but the line ends after ${quoted(scanner.cellText())}`);
    for (; column < columns; column++) cells[column * capacity + row] = NaN;
  }
  return row;
}

export function readTextTable({ name, bytes }: NamedBytes): Table[] {
  if (bytes.subarray(0, 1024).includes(0)) {
    throw new InputError(
      `${name} is neither a table in UTF-8 text nor a NumPy .npy file. Save it as one of those.`,
    );
  }
  const dialect = findDialect(name, bytes);
  if (!dialect.kinds) {
    const found = dialect.sample.at(-1)?.cells.join(' ');
    throw new InputError(
      `${name} holds no table of numbers${found ? `, only lines such as ${quoted(found)}` : ''}.`,
    );
  }
  const { dataStart, header, lines, titles } = readPreamble(bytes, dialect);
  const scannerAt = (at: number) => new Scanner(bytes, dialect.separator, at);

  const needed = countCells(scannerAt(dialect.sample.find(({ kinds }) => kinds === dialect.kinds)!.start));
  const columns = Math.max(needed, header?.length ?? 0);
  // A row takes a byte a cell at the least, which bounds the table when its first line is far longer than the rest.
  const capacity = Math.min(countLines(bytes, dataStart), Math.ceil(bytes.length / needed));
  checkShape(name, capacity, columns);
  const cells = new Float64Array(capacity * columns);
  const rows = readRows(name, scannerAt(dataStart), cells, capacity, needed);
  for (let column = 1; column < columns && rows < capacity; column++) {
    cells.copyWithin(column * rows, column * capacity, column * capacity + rows);
  }

  function locate(row: number, column: number) {
    const scanner = scannerAt(dataStart);
    for (let passed = 0; scanner.nextRow() && passed < row; passed++)
      scanner.at = scanner.lineEnd(scanner.at);
    const place = `line ${scanner.lineOf(scanner.at)}, column ${column + 1}`;
    let read = 0;
    for (; read <= column && !scanner.lineEnded; read++) scanner.cell();
    const text = read > column ? scanner.cellText() : '';
    return { place, content: text ? quoted(text) : 'an empty cell' };
  }

  const notes = titles
    ? [`Passed over ${titles} ${titles > 1 ? 'lines' : 'line'} of text above the numbers of ${name}.`]
    : [];
  const stated = statedIn(name, lines);
  return [{ name, rows, columns, cells: cells.subarray(0, rows * columns), header, stated, notes, locate }];
}
