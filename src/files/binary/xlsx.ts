/** Excel's workbooks. Each sheet is written out as text, so titles, headers and numbers are found as in any table. */
import { zipSync } from 'fflate';
import readWorkbook, { type Row } from 'read-excel-file/universal';
import { InputError, quoted } from '../../parameters/input-error.ts';
import { checkShape } from '../limits.ts';
import { arrayName, type NamedBytes, type Progress, type Table } from '../table.ts';
import { TAB } from '../text/scanner.ts';
import { findTable } from '../text/text-table.ts';
import { unzip, zipEntries } from './zip.ts';

const FILLED_CELL = /<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!\/)>/g;

const columnNumber = (letters: string) =>
  [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);

const columnLetters = (column: number): string =>
  column ? columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : '';

/** The library fills the rectangle around a sheet's cells, and would turn errors such as #N/A into empty cells. */
function preparedSheet(name: string, bytes: Uint8Array): Uint8Array {
  const xml = new TextDecoder().decode(bytes);
  let [rows, columns] = [0, 0];
  for (const [, letters, digits] of xml.matchAll(FILLED_CELL))
    [rows, columns] = [Math.max(rows, Number(digits)), Math.max(columns, columnNumber(letters))];
  checkShape(name, rows, columns);
  return new TextEncoder().encode(xml.replaceAll(' t="e"', ' t="str"'));
}

/** The library is handed checked and unpacked parts, since it would start workers to unpack large ones. */
async function readSheets(file: NamedBytes, progress?: Progress) {
  const entries = zipEntries(file).filter(({ path }) => /\.xml(\.rels)?$/.test(path));
  const parts = (await unzip(file.name, entries, progress)).map(({ name, bytes }): [string, Uint8Array] => [
    name,
    /worksheets\/[^/]+$/.test(name) ? preparedSheet(file.name, bytes) : bytes,
  ]);
  try {
    return await readWorkbook(zipSync(Object.fromEntries(parts), { level: 0 }).buffer);
  } catch (error) {
    throw new InputError(`${file.name} is a damaged workbook: ${quoted((error as Error).message)}.`);
  }
}

/** With an exponent, the point in 1.234 cannot be taken to group thousands. */
function cellText(cell: Row[number], mark: string): string {
  if (typeof cell === 'number')
    return Number.isInteger(cell) ? String(cell) : cell.toExponential().replace('.', mark);
  const text = cell instanceof Date ? (cell.toJSON() ?? '') : String(cell ?? '');
  return text.replace(/[\s"]+/g, ' ');
}

function sheetText(rows: Row[]): Uint8Array {
  const hasComma = (cell: Row[number]) => typeof cell === 'string' && /^[+-]?\d+,\d+$/.test(cell);
  const mark = rows.some((row) => row.some(hasComma)) ? ',' : '.';
  return new TextEncoder().encode(
    rows.map((row) => `${row.map((cell) => cellText(cell, mark)).join('\t')}\n`).join(''),
  );
}

const place = (row: number, column?: number) =>
  column ? `cell ${columnLetters(column)}${row}` : `row ${row}`;

export async function readXlsx(file: NamedBytes, progress?: Progress): Promise<Table[]> {
  const tables: Table[] = [];
  const leftOut: string[] = [];
  // A sheet that is only a chart has no data.
  for (const { sheet, data = [[]] } of await readSheets(file, (fraction) => progress?.(fraction / 2))) {
    const text = { name: arrayName(file.name, sheet), bytes: sheetText(data) };
    const table = await findTable(text, undefined, { separator: TAB, columns: data[0]?.length ?? 0, place });
    if (table) tables.push({ ...table, array: sheet });
    else if (data.length) leftOut.push(quoted(sheet));
  }
  if (tables.length === 0) throw new InputError(`${file.name} holds no sheet with a table of numbers.`);
  if (leftOut.length) tables[0].notes.push(`Left out of ${file.name}: ${leftOut.join(', ')} (no numbers).`);
  return tables;
}
