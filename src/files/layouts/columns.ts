/** The columns of a table: their names, their numbers, and what they hold. */
import type { ReadingSettings } from '../../measurement/calibration/parameters.ts';
import type { PhaseUnit } from '../../measurement/recording.ts';
import { alternatives, InputError, quoted } from '../../parameters/input-error.ts';
import { optionName } from '../../parameters/parameter.ts';
import { roleOf, type Role, unitInColumnName } from '../column-names.ts';
import type { Sheet } from '../contents.ts';
import { baseName } from '../file-names.ts';
import { unitInLabel } from './series.ts';
import { isMonotonic } from './shapes.ts';
import { fileOf, numbersIn, rawColumn, type Table } from '../table.ts';

/** So wide a table is no pair of columns, whatever is blank in it. */
const MANY_COLUMNS = 100;

/** With fewer rows, readings may rise throughout by chance. */
export const LONG_RISE = 12;

export const isEmptyCell = (table: Table, row: number, column: number) =>
  Number.isNaN(table.cells[column * table.rows + row]) &&
  table.locate(row, column).content === 'an empty cell';

/** The rows of one column from `from` on, as a table of its own. */
export function partOf(sheet: Sheet, column: number, from = 0, to = sheet.rows): Sheet {
  const locate = (row: number) => sheet.locate(row + from, column);
  return {
    ...sheet,
    rows: to - from,
    columns: 1,
    cells: rawColumn(sheet, column).subarray(from, to),
    locate,
  };
}

/** A column's numbers. With `skipBadRows`, NaN stands for each cell that holds none. */
export const valuesIn = (table: Table, column: number, { skipBadRows }: ReadingSettings) =>
  skipBadRows ? rawColumn(table, column) : numbersIn(table, column, 1, 'skipBadRows');

/** Leaves out columns with neither a name nor a number, which spreadsheets put beside a table. */
export function filledColumns(sheet: Sheet): number[] {
  const all = Array.from({ length: sheet.columns }, (_, column) => column).filter(
    (column) => !sheet.aside?.includes(column),
  );
  const blank = (column: number) =>
    !sheet.header?.[column] && rawColumn(sheet, column).every(Number.isNaN) && isEmptyCell(sheet, 0, column);
  return all.length > MANY_COLUMNS ? all : all.filter((column) => !blank(column));
}

/** The same less columns of remarks, which hold words and no number. */
export const numberColumns = (sheet: Sheet) =>
  filledColumns(sheet).filter(
    (column) =>
      !(
        rawColumn(sheet, column).every(Number.isNaN) &&
        /^"(?!nan|inf).*\p{L}{2}/iu.test(sheet.locate(0, column).content)
      ),
  );

export const columnsNamed = ({ header = [], aside }: Sheet, role: Role) =>
  header.flatMap((name, column) => (roleOf(name) === role && !aside?.includes(column) ? column : []));

export const columnName = ({ header }: Table, column: number) =>
  header?.[column] ? quoted(header[column]) : String(column + 1);

/** By its name, with or without its unit, or by its number from 1. */
export function findColumn({ header = [], columns }: Table, wanted: string): number | undefined {
  const tries = [(name: string) => name, (name: string) => name.toLowerCase().replace(/\s*[([].*/, '')];
  for (const plain of tries) {
    const found = header.flatMap((name, column) => (wanted && plain(name) === plain(wanted) ? column : []));
    if (found.length === 1) return found[0];
  }
  return /^[1-9]\d*$/.test(wanted) && Number(wanted) <= columns ? Number(wanted) - 1 : undefined;
}

export type ColumnSetting = 'phaseColumn' | 'quadratureColumn' | 'referenceColumn';

/** The column that a setting names, if it is set. */
export function chosenColumn(
  table: Table,
  settings: ReadingSettings,
  key: ColumnSetting,
): number | undefined {
  const column = findColumn(table, settings[key]);
  if (!settings[key] || column !== undefined) return column;
  const names = (table.header ?? []).filter(Boolean).slice(0, 8).map(quoted);
  throw new InputError(
    `${table.name} has no column ${quoted(settings[key])}. Set ${optionName(key)} to ${alternatives([...names, `a number from 1 to ${table.columns}`])}.`,
    key,
  );
}

export const single = (columns: number[]) => (columns.length === 1 ? columns[0] : undefined);

/** The column of phases that a setting or the header names. */
export const namedPhaseColumn = (sheet: Sheet, settings: ReadingSettings) =>
  chosenColumn(sheet, settings, 'phaseColumn') ?? single(columnsNamed(sheet, 'phase'));

/** A column of phases, in the unit that its name, the file or the file's name gives. */
export function phasesOfColumn(sheet: Sheet, column: number, values: Float64Array) {
  const own = unitInColumnName(
    sheet.header?.[column] ?? (sheet.columns === 1 ? baseName(sheet.array ?? '') : ''),
  );
  const { unit, factor, foreign } =
    own.unit || own.foreign ? own : unitInColumnName(sheet.remarkedUnit ?? '');
  return {
    values: factor === 1 ? values : values.map((value) => value * factor),
    unit: unit ?? sheet.stated.phaseUnit ?? unitInLabel(baseName(fileOf(sheet))),
    foreignUnit: foreign && quoted(foreign),
  };
}

/** The phase unit of parts that are pooled. Each came from one of the tables. */
export function sharedUnit(parts: { unit?: PhaseUnit }[], tables: Table[]): PhaseUnit | undefined {
  const odd = parts.findIndex(({ unit }) => unit !== parts[0].unit);
  if (odd < 0) return parts[0].unit;
  throw new InputError(`${tables[0].name} and ${tables[odd].name} do not state the same phase unit.`);
}

/** Finding a cell's words takes a pass over the file, so only rows spread through it are compared. */
function wordsIn(sheet: Sheet, column: number): string[] {
  const rows = [0, 1, 2, 3, 4, 5, 6, 7, ...[0.3, 0.6, 1].map((part) => Math.floor(part * (sheet.rows - 1)))];
  return rows.map((row) => sheet.locate(row % sheet.rows, column).content);
}

/** More values than this are times or counts. */
export const FEW_KINDS = 4;

/** How many different words or whole numbers a column holds, counted to just past a few. */
export function kindCount(sheet: Sheet, column: number): number {
  const values = rawColumn(sheet, column);
  if (Number.isNaN(values[0])) return new Set(wordsIn(sheet, column)).size;
  const kinds = new Set<number>();
  if (values.every(Number.isInteger)) values.some((value) => kinds.add(value).size > FEW_KINDS);
  return kinds.size;
}

/** A column that holds one value throughout, or a few words or whole numbers, labels the rows and is no readings. */
function isLabel(sheet: Sheet, column: number): boolean {
  const [values, kinds] = [rawColumn(sheet, column), kindCount(sheet, column)];
  const few = (kinds > 0 && kinds <= FEW_KINDS) || values.every((value) => value === values[0]);
  return few && sheet.rows >= LONG_RISE;
}

/** The one column of readings, where a setting or the header tells it, or the rest are times and phases. */
export function readingsColumn(sheet: Sheet, settings: ReadingSettings): number | undefined {
  const chosen = chosenColumn(sheet, settings, 'quadratureColumn');
  if (chosen !== undefined) return chosen;
  const phase = namedPhaseColumn(sheet, settings);
  const others = filledColumns(sheet).filter((column) => column !== phase);
  if (others.length === 1) return others[0];
  const clocks = columnsNamed(sheet, 'clock');
  const isClock = (column: number) =>
    (clocks.length < 3 && clocks.includes(column)) ||
    (sheet.rows >= LONG_RISE && isMonotonic(rawColumn(sheet, column)));
  const rest = others.filter((column) => !isClock(column));
  const named = (role: Role) => columnsNamed(sheet, role).filter((column) => rest.includes(column));
  const likely = named('quadrature').length ? named('quadrature') : named('value');
  return single(rest) ?? single(likely) ?? single(likely.filter((column) => !isLabel(sheet, column)));
}
