/** Tables whose rows are readings of different things. */
import type { Fault } from '../measurement/recording.ts';
import { wordsOf } from './column-names.ts';
import { columnName } from './columns.ts';
import type { Sheet } from './contents.ts';
import { rawColumn } from './table.ts';

const GATE_WORD = /^(shutter|herald(ed)?|click|channel|blocked|chopper|(un)?locked|valid)$/;
const KIND_WORD = /^(detector|kind|type|state|label)$/;

/** Whether a column of this name says what each row is a reading of. */
function tellsKinds(name: string): 'surely' | 'perhaps' | undefined {
  const has = (pattern: RegExp) => wordsOf(name).some((word) => pattern.test(word));
  return has(GATE_WORD) ? 'surely' : has(KIND_WORD) ? 'perhaps' : undefined;
}

/** Finding a cell's words takes a pass over the file, so only rows spread through it are compared. */
function wordsIn(sheet: Sheet, column: number): string[] {
  const rows = [0, 1, 2, 3, 4, 5, 6, 7, ...[0.3, 0.6, 1].map((part) => Math.floor(part * (sheet.rows - 1)))];
  return rows.map((row) => sheet.locate(row % sheet.rows, column).content);
}

/** More values than this are times or counts. */
const FEW_KINDS = 4;

/** How many different words or whole numbers a column holds, counted to just past a few. */
function kindCount(sheet: Sheet, column: number): number {
  const values = rawColumn(sheet, column);
  if (Number.isNaN(values[0])) return new Set(wordsIn(sheet, column)).size;
  const kinds = new Set<number>();
  if (values.every(Number.isInteger)) values.some((value) => kinds.add(value).size > FEW_KINDS);
  return kinds.size;
}

/** An unused column, such as a shutter's state, that sorts the rows into kinds. */
export function mixedKinds(sheet: Sheet, used: { phase?: number; quadrature: number }): Fault[] {
  return (sheet.header ?? []).flatMap((name, column) => {
    const count =
      column !== used.phase && column !== used.quadrature && tellsKinds(name) ? kindCount(sheet, column) : 0;
    const text = `Mixed rows: the column ${columnName(sheet, column)} of ${sheet.name} is not the same throughout. If it tells different states or channels apart, the result is their mixture: save each kind in a file of its own.`;
    return count > 1 ? { text, grave: tellsKinds(name) === 'surely' && count <= FEW_KINDS } : [];
  });
}
