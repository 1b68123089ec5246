/** Whether a table holds the counts of histograms, and not readings. */
import { roleOf } from '../column-names.ts';
import { columnsNamed, filledColumns } from './columns.ts';
import type { Sheet } from '../contents.ts';
import { baseName } from '../file-names.ts';
import { isMonotonic, looksLikeCounts, repeatsAnAxis } from './shapes.ts';
import { rawColumn } from '../table.ts';

/** A larger table is not looked through for the shape of a histogram. */
const MOST_CELLS = 1e6;

/** Which way the bins run, judging by the table less its first row and column, which may be labels. */
export function binDirection(sheet: Sheet): 'down' | 'across' | undefined {
  const { rows, columns, cells } = sheet;
  if (cells.length > MOST_CELLS || sheet.shape) return undefined;
  if (columns === 1) return looksLikeCounts(cells) ? 'down' : undefined;
  const [down, across] = [new Float64Array(rows - 1), new Float64Array(columns - 1)];
  for (let column = 1; column < columns; column++) {
    for (let row = 1; row < rows; row++) {
      const value = cells[column * rows + row];
      if (!(value >= 0)) return undefined;
      down[row - 1] += value;
      across[column - 1] += value;
    }
  }
  return looksLikeCounts(down) ? 'down' : looksLikeCounts(across) ? 'across' : undefined;
}

/** A column named "count" beside readings may only number them, and a converter's readings are also called counts. */
export function countColumn(sheet: Sheet): number | undefined {
  const third = roleOf(sheet.header?.[2] ?? '');
  const mayCount = columnsNamed(sheet, 'count').length === 0 && (!third || third === 'clock');
  if (mayCount && sheet.columns === 3 && sheet.cells.length < MOST_CELLS) {
    // Every phase with every position.
    const isGrid = () => new Set(rawColumn(sheet, 0)).size * new Set(rawColumn(sheet, 1)).size === sheet.rows;
    const isAxis = () => !sheet.header || [0, 1].some((k) => repeatsAnAxis(rawColumn(sheet, k)));
    return diesAway(rawColumn(sheet, 2)) && isGrid() && isAxis() ? 2 : undefined;
  }
  const [column, other] = columnsNamed(sheet, 'count');
  if (column === undefined || filledColumns(sheet).length <= 1 + columnsNamed(sheet, 'phase').length)
    return undefined;
  const isCounts = (k: number) => k !== undefined && diesAway(rawColumn(sheet, k));
  return [column, other].find(isCounts);
}

/** Whether the values are never negative, and some are a small part of the largest, as in the tails of a histogram. */
function diesAway(cells: Float64Array): boolean {
  // A damaged count is reported later, and must not make the bins' positions pass for readings.
  const values = cells.filter(Number.isFinite);
  const peak = values.reduce((a, b) => Math.max(a, b), 0);
  const small = values.filter((value) => value < peak / 10).length;
  return !values.some((value) => value < 0) && small > values.length / 20 && !isMonotonic(values);
}

export function holdsCounts(sheet: Sheet): boolean {
  if (countColumn(sheet) !== undefined) return true;
  if (sheet.array && roleOf(baseName(sheet.label)) === 'count') return diesAway(sheet.cells);
  const direction = binDirection(sheet);
  return direction === 'across' || (direction === 'down' && columnsNamed(sheet, 'phase').length !== 1);
}
