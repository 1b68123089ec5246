/** A text table's cells, once it is known where they begin and how they are separated. */
import { InputError, quoted } from '../../parameters/input-error.ts';
import { checkShape } from '../limits.ts';
import { BYTES_A_REPORT, type NamedBytes, type Progress, type Table } from '../table.ts';
import { countLines, type Filling, plainRowReader } from './plain-rows.ts';
import { COMMA, Scanner } from './scanner.ts';

/** Names a line, or a cell in it. Both count from 1. */
export type Placer = (line: number, column?: number) => string;

const inText: Placer = (line, column) => `line ${line}${column ? `, column ${column}` : ''}`;

interface Body {
  separator: number;
  /** Where the first row begins. */
  dataStart: number;
  columns: number;
  /** A row with fewer cells than this has been cut off. */
  needed: number;
  place?: Placer;
}

/** The cells of the next row, less any empty ones at its end. */
export function countCells(scanner: Scanner): number {
  let count = 0;
  scanner.nextRow();
  for (let read = 1; !scanner.lineEnded; read++) {
    if (!Number.isNaN(scanner.cell()) || scanner.cellText()) count = read;
  }
  return count;
}

function readRow(name: string, scanner: Scanner, table: Filling, { needed, place = inText }: Body): void {
  const { cells, capacity, columns, rows } = table;
  const refusal = (cause: string) =>
    new InputError(`${name}, ${place(scanner.lineOf(scanner.start))}: ${cause}.`);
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
  if (column < needed) {
    const short = refusal(`expected ${needed} cells, but the line ends after ${shown()}`);
    if (scanner.nextRow()) throw short;
    // A last line that is cut short, or a footer, is a bad row, which can be skipped.
    column = 0;
  }
  for (; column < columns; column++) cells[column * capacity + rows] = NaN;
  table.rows++;
}

function locator(bytes: Uint8Array, { separator, dataStart, needed, place = inText }: Body): Table['locate'] {
  return (row, column) => {
    const scanner = new Scanner(bytes, separator, dataStart);
    for (let passed = 0; scanner.nextRow() && passed < row; passed++)
      scanner.at = scanner.lineEnd(scanner.at);
    const line = scanner.lineOf(scanner.at);
    let [read, text] = [0, ''];
    for (; read < Math.max(column + 1, needed) && !scanner.lineEnded; read++) {
      scanner.cell();
      if (read === column) text = scanner.cellText();
    }
    if (read < needed)
      return { place: place(line), content: `a last line that ends after ${quoted(scanner.cellText())}` };
    return { place: place(line, column + 1), content: text ? quoted(text) : 'an empty cell' };
  };
}

export async function readRows({ name, bytes }: NamedBytes, body: Body, progress?: Progress): Promise<Table> {
  const { columns, dataStart } = body;
  // A row takes a byte a cell at the least, which bounds the table when its first line is far longer than the rest.
  const capacity = Math.min(countLines(bytes.subarray(dataStart)), Math.ceil(bytes.length / body.needed) + 1);
  checkShape(name, capacity, columns);
  const cells = new Float64Array(capacity * columns);
  const filling = { cells, capacity, columns, rows: 0, mark: 0 };
  const scanner = new Scanner(bytes, body.separator, dataStart);
  const readPlainRows = plainRowReader(scanner, filling);
  function readUpTo(end: number): boolean {
    while (scanner.at < end) {
      if (readPlainRows()) continue;
      if (!scanner.nextRow()) return false;
      readRow(name, scanner, filling, body);
    }
    return true;
  }
  while (readUpTo(scanner.at + BYTES_A_REPORT)) await progress?.(Math.min(scanner.at / bytes.length, 1));

  const { rows } = filling;
  for (let column = 1; rows < capacity && column < columns; column++)
    cells.copyWithin(column * rows, column * capacity, column * capacity + rows);
  const locate = locator(bytes, body);
  return { name, rows, columns, cells: cells.subarray(0, rows * columns), stated: {}, notes: [], locate };
}
