/** Tables as lists of readings that share a phase: a file, a column or a row each. */
import type { ReadingSettings } from '../../measurement/calibration/parameters.ts';
import { InputError, quoted } from '../../parameters/input-error.ts';
import { soundsLikeVacuum } from '../column-names.ts';
import {
  columnName,
  columnsNamed,
  filledColumns,
  isEmptyCell,
  namedPhaseColumn,
  numberColumns,
  partOf,
  phasesOfColumn,
  valuesIn,
} from './columns.ts';
import type { Sheet } from '../contents.ts';
import { familiesOf, type Labelled } from '../file-names.ts';
import { type NamedPhases, phasesIn } from './series.ts';
import { hasSharpEnds, isEvenlySpaced, isMonotonic, neighboursCorrelate } from './shapes.ts';
import { rawColumn, transposed } from '../table.ts';

interface List extends Labelled {
  quadrature: Float64Array;
}

export interface Lists {
  lists: List[];
  /** The phases that the tables themselves give, and where. */
  phases?: NamedPhases & { source: string; foreignUnit?: string };
  notes: string[];
}

export type Direction = 'columns' | 'rows';

/** More lists than this are as likely to be the samples of raw traces. */
const MANY_PHASES = 64;

export const firstRow = (sheet: Sheet, columns: number[]) =>
  Float64Array.from(columns, (column) => sheet.cells[column * sheet.rows]);

/** Columns of a table may end at different rows. */
export function listIn(sheet: Sheet, column: number, settings: ReadingSettings, from = 0): Float64Array {
  const end = rawColumn(sheet, column).findLastIndex((value) => !Number.isNaN(value)) + 1;
  const ragged = end > from && end < sheet.rows && isEmptyCell(sheet, end, column);
  return valuesIn(partOf(sheet, column, from, ragged ? end : sheet.rows), 0, settings);
}

/** The phases in a header such as `0°,30°` or `0,0.5,1`. */
export function headerPhases({ header }: Sheet, columns: number[]): NamedPhases | undefined {
  if (!header || columns.length < 2) return undefined;
  const names = columns.map((column) => (header[column] ?? '').replace('−', '-'));
  const values = names.map((name) => (name ? Number(name.replace(',', '.')) : NaN));
  return values.every(Number.isFinite) && !isCounting(values) ? { values } : phasesIn(names);
}

/** 0, 1, 2… or 1, 2, 3…: the numbers of rows or columns, as pandas writes them. */
const isCounting = (values: ArrayLike<number>) =>
  values.length > 2 &&
  (values[0] === 0 || values[0] === 1) &&
  (values as number[]).every((value, i) => value === values[0] + i);

/** The columns that hold readings: all but a first one of times or row numbers. */
function listColumns(sheet: Sheet): number[] {
  const [first = 0, ...others] = numberColumns(sheet);
  const clocks = columnsNamed(sheet, 'clock');
  const values = rawColumn(sheet, first);
  const isClock =
    (clocks.length === 1 && clocks[0] === first) ||
    (sheet.rows > 8 && isCounting(values.subarray(Number(Number.isNaN(values[0])))));
  return isClock ? others : [first, ...others];
}

/** Whether the table heads its columns or rows with phases. */
export function labelledDirection(sheet: Sheet): Direction | undefined {
  if (sheet.rows < sheet.columns && !sheet.header && isEvenlySpaced(rawColumn(sheet, 0))) return 'rows';
  const columns = listColumns(sheet);
  const top = firstRow(sheet, columns);
  return headerPhases(sheet, columns) ||
    (!sheet.header && isEvenlySpaced(top) && !isCounting(top) && (columns.length > 3 || top[0] === 0))
    ? 'columns'
    : undefined;
}

export function refuseShape({ name, shape, rows, columns }: Sheet): never {
  throw new InputError(
    shape
      ? `${name} has the shape (${shape.join(', ')}). If that is phases × pulses × samples, set layout to traces; otherwise save it with two dimensions.`
      : `${name} has ${rows} rows and ${columns} columns, and it is not clear what they are. Set layout to columns or rows if each is the readings at one phase, or to traces or trace-columns if they are raw traces.`,
    'layout',
  );
}

/** Phases are far fewer than readings, and readings at different phases are independent. Otherwise it is asked. */
export function directionOf(sheet: Sheet, { layout }: ReadingSettings, phaseCount?: number): Direction {
  if (layout === 'columns' || layout === 'rows') return layout;
  const labelled = labelledDirection(sheet);
  if (labelled) return labelled;
  const { rows, columns } = sheet;
  const [few, many] = [Math.min(rows, columns), Math.max(rows, columns)];
  const clear = many >= (few > MANY_PHASES ? 50 * few : rows > columns ? few : 4 * few) && many > few;
  if (!clear || phaseCount === many) refuseShape(sheet);
  const upright = rows > columns ? sheet : transposed(sheet);
  if (neighboursCorrelate(filledColumns(upright).map((column) => rawColumn(upright, column))))
    refuseShape(sheet);
  return rows > columns ? 'columns' : 'rows';
}

/** A column that is not named like the rest, or is named for the vacuum, may not belong with them. */
function refuseStrangers(sheet: Sheet, columns: number[], { layout }: ReadingSettings) {
  const named = columns.map((column) => ({
    name: columnName(sheet, column),
    label: sheet.header?.[column] ?? '',
  }));
  const families = familiesOf(named).sort((a, b) => b.length - a.length);
  const vacuum = families.length > 1 && named.find(({ label }) => soundsLikeVacuum(label));
  if (vacuum)
    throw new InputError(
      `The column ${vacuum.name} of ${sheet.name} seems to hold the vacuum. If it does, set vacuum-from to ${quoted(vacuum.label)}; if not, rename it.`,
      'vacuumFrom',
    );
  if (layout !== 'auto') return;
  const isAxis = (values: Float64Array) =>
    isMonotonic(values) || (columns.length < 6 && hasSharpEnds(values));
  const axis =
    sheet.rows > 8 ? columns.find((column) => isAxis(rawColumn(sheet, column).subarray(1))) : undefined;
  const stranger =
    axis === undefined ? families.length > 1 && families.at(-1)![0].name : columnName(sheet, axis);
  if (!stranger) return;
  throw new InputError(
    `The column ${stranger} of ${sheet.name} is unlike the others, so it may not hold readings at one phase. Set layout to columns if it does, or to histogram if it is the bins’ positions; or set quadrature-column to the one to use.`,
    'layout',
  );
}

/** A list for each column or row. `expected` are phases from elsewhere, which a first row may repeat. */
export function listsOf(
  sheet: Sheet,
  direction: Direction,
  settings: ReadingSettings,
  expected?: (count: number) => ArrayLike<number> | undefined,
): Lists {
  const byRows = direction === 'rows';
  const phaseColumn = byRows ? namedPhaseColumn(sheet, settings) : undefined;
  if (phaseColumn)
    throw new InputError(
      `With a row for each phase, the phases of ${sheet.name} must be its first column.`,
      'phaseColumn',
    );
  const table = byRows ? transposed(sheet) : sheet;
  let columns = byRows ? filledColumns(table) : listColumns(table);
  // A spreadsheet's first row may number the readings.
  if (byRows && isCounting(rawColumn(table, 0).subarray(1))) columns = columns.slice(1);
  if (!byRows) refuseStrangers(table, columns, settings);

  const top = firstRow(table, columns);
  const known = expected?.(columns.length);
  const repeatsKnown = known && top.every((value, k) => Math.abs(value - known[k]) < 0.01);
  const headed =
    phaseColumn === 0 ||
    repeatsKnown ||
    (!table.header && isEvenlySpaced(top) && (columns.length > 3 || top[0] === 0));
  const word = byRows ? 'row' : 'column';
  const lists = columns.map((column) => ({
    name: `${word} ${columnName(table, column)}`,
    label: '',
    quadrature: listIn(table, column, settings, Number(!!headed)),
  }));
  const inHeader = headerPhases(table, columns);
  const source = `the first ${byRows ? 'column' : 'row'} of ${sheet.name}`;
  const unused = filledColumns(table).filter((column) => !columns.includes(column));
  const passed = unused.map(
    (column) => `Left out ${word} ${columnName(table, column)} of ${sheet.name}, which holds no readings.`,
  );
  if (headed && !isCounting(top))
    return { lists, phases: { ...phasesOfColumn(sheet, byRows ? 0 : -1, top), source }, notes: passed };
  return { lists, phases: inHeader && { ...inHeader, source: `the header of ${sheet.name}` }, notes: passed };
}
