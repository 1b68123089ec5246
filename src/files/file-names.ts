/** The labels of files and arrays, their families, and the patterns that pick them. */
import { angleUnitOf, wordsOf } from './column-names.ts';

export const NUMBER = /(\d+(?:[.,p]\d+)?)/;

/** A number after one of these tells experiments apart, and not the parts of one. */
const KIND_WORD = /^(ch|chan|channel|c|det|detector|shutter|port|arm|mode|eta|gain|power|pump|fock|state)$/;

/** A minus sign in a name that cannot hold one, as in `x_m30deg`. */
const SPELT_MINUS = /(?<![a-z\d])(m|minus|neg)_?(?=[\d.p]+_?(deg|°))/gi;

/** Beside those, `x_p30deg` has a plus sign. */
const SPELT_PLUS = /(?<![a-z\d])(p|plus_?|pos_?)(?=\d[\d.p]*_?(deg|°))/gi;

export interface Labelled {
  /** As messages name it. */
  name: string;
  /** What tells it from the others that were opened: no extension, and no folder or file that all share. */
  label: string;
}

export const baseName = (name: string) => name.split(/[\\/]/).at(-1)!;

/** The label of each file, or of each array in a file. */
export function labelsOf(items: { file: string; array?: string }[]): string[] {
  const paths = items.map(({ file, array }) => [
    ...file.replace(/\.[a-z]\w*$/i, '').split(/[\\/]/),
    ...(array?.split('/') ?? []),
  ]);
  let shared = 0;
  while (paths.length && paths.every((path) => shared < path.length - 1 && path[shared] === paths[0][shared]))
    shared++;
  const labels = paths.map((path) => path.slice(shared).join('/'));
  if (!labels.some((label) => label.match(SPELT_MINUS))) return labels;
  return labels.map((label) => label.replace(SPELT_MINUS, '-').replace(SPELT_PLUS, '+'));
}

/** The pattern, with # for a number, that the members of a series share. It selects them when given as `only`. */
export function familyOf(label: string): string {
  const parts = label.split(NUMBER);
  const names = (i: number) =>
    KIND_WORD.test(wordsOf(parts[i]).at(-1) ?? '') && !angleUnitOf(wordsOf(parts[i + 2] ?? '')[0] ?? '');
  const marked = parts.map((part, i) => (i % 2 && !names(i - 1) ? '#' : part.replace(/[,*#]/g, '?')));
  return marked.join('').replace(/[+-]+#/g, '#');
}

export function groupedBy<Item>(items: Item[], keyOf: (item: Item) => string | number): Item[][] {
  const groups = new Map<string | number, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export const familiesOf = <Item extends Labelled>(items: Item[]) =>
  groupedBy(items, ({ label }) => familyOf(label).toLowerCase());

/** The items that a list of patterns picks. A pattern may also name the folder, file or group that holds them. */
export function matching<Item extends Labelled>(items: Item[], patterns: string): Item[] {
  const wildcards: Record<string, string> = { '*': '.*', '?': '.', '#': `[+-]*${NUMBER.source}` };
  const globs = patterns.split(',').map((pattern) =>
    pattern
      .trim()
      .replace(/\*+/g, '*')
      .replace(/[\\:]/g, '/')
      .replace(/[^\w/]/g, (sign) => wildcards[sign] ?? `\\${sign}`),
  );
  const test = new RegExp(`(^|/)(${globs.filter(Boolean).join('|') || '(?!)'})(/|$)`, 'i');
  const slashed = (name: string) => name.replace(/[\\:]/g, '/');
  const byLabel = items.filter(({ label }) => test.test(slashed(label)));
  return byLabel.length && !/\.[a-z]/i.test(patterns)
    ? byLabel
    : items.filter((item) => byLabel.includes(item) || test.test(slashed(item.name)));
}
