/** From a file's tree of values to its named arrays and tables. */
import { InputError, quoted } from '../../parameters/input-error.ts';
import type { Table } from '../table.ts';
import { arrayTable, gridTable } from './tables.ts';
import { isRecord, resolveList } from './lists.ts';
import { Budget, Leaf, type Numbers, type Value } from './values.ts';

export interface FileArray extends Numbers {
  /** Its name or path inside the file. */
  array?: string;
}

export interface Tree {
  root: Value;
  /** 1 where indices are counted from 1, as in MATLAB. */
  firstIndex?: number;
}

const MAX_ARRAYS = 50_000;
const NAMES_SHOWN = 5;

type Found = Leaf['content'] & { array?: string };

function leavesOf(name: string, root: Value): Found[] {
  const budget = new Budget(name);
  const found: Found[] = [];
  function visit(value: Value, array: string | undefined, depth: number): void {
    if (Array.isArray(value)) visit(resolveList(value, budget), array, depth);
    else if (isRecord(value)) {
      for (const [key, inner] of Object.entries(value))
        visit(inner, array ? `${array}/${key}` : key, budget.descend(depth));
    } else if (value instanceof Leaf) found.push({ ...value.content, array });
    else if (typeof value === 'number') found.push({ numbers: { shape: [], values: [value] }, array });
    else found.push({ omitted: typeof value === 'string' ? 'text' : String(value), array });
    if (found.length > MAX_ARRAYS)
      throw new InputError(`${name} holds more separate values than the limit of ${MAX_ARRAYS}.`);
  }
  visit(root, undefined, 0);
  return found;
}

export const arraysIn = (name: string, { root }: Tree): FileArray[] =>
  leavesOf(name, root).flatMap((leaf) => ('numbers' in leaf ? { ...leaf.numbers, array: leaf.array } : []));

function listing(leftOut: { array?: string; what: string }[]): string {
  const named = leftOut.map(({ array, what }) => (array === undefined ? what : `${quoted(array)} (${what})`));
  const more = named.length > NAMES_SHOWN ? ` and ${named.length - NAMES_SHOWN} more` : '';
  return named.slice(0, NAMES_SHOWN).join(', ') + more;
}

/** A table for each array of real numbers. The first notes what else there was. */
export function tablesIn(name: string, { root, firstIndex }: Tree): Table[] {
  const tables: Table[] = [];
  const leftOut: { array?: string; what: string }[] = [];
  for (const leaf of leavesOf(name, root)) {
    const { array } = leaf;
    if ('omitted' in leaf) leftOut.push({ array, what: leaf.omitted });
    else if ('grid' in leaf) tables.push(gridTable({ ...leaf.grid, file: name, array, firstIndex }));
    else if (leaf.numbers.imaginary) leftOut.push({ array, what: 'complex numbers' });
    else tables.push(arrayTable({ ...leaf.numbers, file: name, array, firstIndex }));
  }
  if (tables.length === 0)
    throw new InputError(
      `${name} holds no real numbers${leftOut.length ? `, only ${listing(leftOut)}` : ''}.`,
    );
  if (leftOut.length) tables[0].notes.push(`Left out of ${name}: ${listing(leftOut)}.`);
  return tables;
}
