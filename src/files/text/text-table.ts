import { MAX_READINGS } from '../../measurement/data-set.ts';
import { InputError, quoted } from '../../parameters/input-error.ts';
import { checkShape } from '../limits.ts';
import { statedIn } from '../readings-csv.ts';
import type { NamedBytes, Table } from '../table.ts';
import { findDialect } from './dialect.ts';
import { plainRowReader, type Filling } from './plain-rows.ts';
import { readPreamble } from './preamble.ts';
import { COMMA, CR, HASH, LF, Scanner } from './scanner.ts';

/** At least the number of rows from `from` on. */
function countLines(bytes: Uint8Array, from: number): number {
  let count = 1;
  for (let at = from + 1; at < bytes.length; at++) {
    const byte = bytes[at - 1];
    if (byte > CR || (byte !== LF && byte !== CR)) continue;
    if (bytes[at] !== LF && bytes[at] !== CR && bytes[at] !== HASH) count++;
  }
  return count;
}

/** Most likely enough, judging by the first lines, which saves counting them all. */
function likelyLines(bytes: Uint8Array, from: number): number {
  const sample = bytes.subarray(from, from + 65536);
  return Math.ceil((1.25 * countLines(sample, 0) * (bytes.length - from)) / sample.length);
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

function readRow(name: string, scanner: Scanner, table: Filling, needed: number): void {
  const { cells, capacity, columns, rows } = table;
  const refusal = (cause: string) =>
    new InputError(`${name}, line ${scanner.lineOf(scanner.start)}: ${cause}.`);
  const shown = () => quoted(scanner.cellText());
  let column = 0;
  for (; !scanner.lineEnded; column++) {
    const value = scanner.cell();
    if (column < columns) cells[column * capacity + rows] = value;
    else if (scanner.cellText())
      throw refusal(`expected ${columns} ${columns > 1 ? 'cells' : 'cell'}, but ${shown()} follows`);
    if (scanner.mark === table.mark || scanner.mark === 0) continue;
    if (table.mark) {
      const [here, before] = table.mark === COMMA ? ['point', 'comma'] : ['comma', 'point'];
      throw refusal(`${shown()} has a ${here}, where earlier numbers have a decimal ${before}`);
    }
    table.mark = scanner.mark;
  }
  if (column < needed) throw refusal(`expected ${needed} cells, but the line ends after ${shown()}`);
  for (; column < columns; column++) cells[column * capacity + rows] = NaN;
  table.rows++;
}

/** The cells, column by column. Undefined if there are more rows than `capacity`. */
function readRows(name: string, scanner: Scanner, capacity: number, columns: number, needed: number) {
  checkShape(name, capacity, columns);
  const cells = new Float64Array(capacity * columns);
  const table = { cells, capacity, columns, rows: 0, mark: 0 };
  const readPlainRows = plainRowReader(scanner, table);
  for (;;) {
    if (readPlainRows()) continue;
    if (!scanner.nextRow()) break;
    if (table.rows === capacity) return undefined;
    readRow(name, scanner, table, needed);
  }
  for (let column = 1; column < columns; column++) {
    cells.copyWithin(column * table.rows, column * capacity, column * capacity + table.rows);
  }
  return cells.subarray(0, table.rows * columns);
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
  const read = (lines: number) =>
    readRows(
      name,
      scannerAt(dataStart),
      Math.min(lines, Math.ceil(bytes.length / needed) + 1),
      columns,
      needed,
    );
  const likely = likelyLines(bytes, dataStart);
  const cells =
    (likely * columns < MAX_READINGS ? read(likely) : undefined) ?? read(countLines(bytes, dataStart))!;
  const rows = cells.length / columns;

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
  return [{ name, rows, columns, cells, header, stated, notes, locate }];
}
