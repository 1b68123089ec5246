/** Finds a text table's separator from its first lines. */
import { InputError, quoted } from '../../parameters/input-error.ts';
import { COMMA, Scanner, SPACE, TAB } from './scanner.ts';

const SEMICOLON = 0x3b;
const BAR = 0x7c;

/** The earlier wins a tie. */
const SEPARATORS = [TAB, SPACE, SEMICOLON, COMMA, BAR];

const SAMPLE_LINES = 400;
const SAMPLE_CELLS = 4000;

export interface Line {
  start: number;
  /** Without any empty cells at its end. */
  cells: string[];
  /** A letter for each cell: n for a number, t for text, e for empty. */
  kinds: string;
}

export interface Dialect {
  separator: number;
  sample: Line[];
  /** The kinds of cell in a typical row. Empty when there are no numbers. */
  kinds: string;
}

function sampleLines(bytes: Uint8Array, separator: number): Line[] {
  const scanner = new Scanner(bytes, separator);
  const sample: Line[] = [];
  for (let budget = SAMPLE_CELLS; sample.length < SAMPLE_LINES && budget > 0 && scanner.nextRow();) {
    const start = scanner.at;
    const cells: string[] = [];
    let kinds = '';
    while (!scanner.lineEnded && cells.length < SAMPLE_CELLS) {
      const value = scanner.cell();
      cells.push(
        scanner.end - scanner.start > 200
          ? scanner.text(scanner.start, scanner.start + 200)
          : scanner.cellText(),
      );
      kinds += Number.isNaN(value) ? (cells.at(-1) ? 't' : 'e') : 'n';
    }
    kinds = kinds.slice(0, Math.max(kinds.lastIndexOf('n'), kinds.lastIndexOf('t')) + 1);
    sample.push({ start, cells: cells.slice(0, kinds.length), kinds });
    if (!scanner.lineEnded) break;
    if (kinds.includes('n')) budget -= cells.length;
  }
  return sample;
}

const countOf = (kinds: string, kind: 'n' | 't') => kinds.split(kind).length - 1;

/** The right separator cuts many lines alike, into cells that are mostly numbers. */
function tryDialect(bytes: Uint8Array, separator: number): Dialect & { score: number } {
  const sample = sampleLines(bytes, separator);
  const scores = new Map<string, number>();
  for (const { kinds, cells } of sample) {
    if (separator === COMMA && cells.some((cell) => /^\d+[;\t|]-?\d/.test(cell))) continue; // Decimal commas.
    const numbers = countOf(kinds, 'n');
    if (numbers) scores.set(kinds, (scores.get(kinds) ?? 0) + numbers ** 2 / (numbers + countOf(kinds, 't')));
  }
  const [kinds, score] = [...scores].reduce((best, next) => (next[1] > best[1] ? next : best), ['', 0]);
  return { separator, sample, kinds, score };
}

const placeOf = (name: string, bytes: Uint8Array, { start }: Line) =>
  `${name}, line ${new Scanner(bytes, SPACE).lineOf(start)}`;

/** `12,5` alone on each line is two whole numbers or one with a decimal comma. */
function isOneColumn(name: string, bytes: Uint8Array, { sample, kinds }: Dialect): boolean {
  const rows = sample.filter((line) => line.kinds === kinds);
  const scanner = new Scanner(bytes, COMMA);
  const texts = rows.map(({ start }) => scanner.text(start, scanner.lineEnd(start)));
  if (kinds !== 'nn' || !texts.every((text) => /^[+-]?\d+,\d+(e[+-]?\d+)?$/i.test(text))) return false;
  if (texts.some((text) => /^-0,|,0\d/.test(text))) return true;
  if (sample.some((line) => line.kinds === 'tt')) return false;
  throw new InputError(
    `${placeOf(name, bytes, rows[0])}: ${quoted(texts[0])} could be two numbers or one with a decimal comma. Add a header line such as phase,quadrature, or use decimal points.`,
  );
}

const GROUPED = /^\D?[1-9]\d{0,2}[.,]\d{3}$/;

/**
 * `1,234` is a thousand times larger if the comma groups digits; one `0,234` or `1,23` settles it. A point is
 * doubted only in a column that also holds whole numbers such as 502.
 */
function checkGrouping(name: string, bytes: Uint8Array, { sample, kinds }: Dialect): void {
  const rows = sample.filter((line) => line.kinds === kinds);
  const marked = rows.flatMap((line) =>
    line.cells.flatMap((cell, column) =>
      kinds[column] === 'n' && /[.,]/.test(cell) ? { line, cell, column } : [],
    ),
  );
  if (marked.length === 0 || !marked.every(({ cell }) => GROUPED.test(cell))) return;
  const [{ line, cell, column }] = marked;
  if (cell.includes('.') && !rows.some(({ cells }) => /^\D?\d{2,3}$/.test(cells[column]))) return;
  throw new InputError(
    `${placeOf(name, bytes, line)}: the mark in ${quoted(cell)} could separate decimals or thousands. Save the numbers with decimal points and no grouping.`,
  );
}

export function findDialect(name: string, bytes: Uint8Array, known?: number): Dialect {
  const start = bytes.subarray(0, 1 << 20);
  const opening = start.subarray(0, 1 << 16);
  const separators = known ? [known] : SEPARATORS.filter((byte) => byte === SPACE || opening.includes(byte));
  const tried = separators.map((separator) => tryDialect(start, separator));
  let best: Dialect = tried.reduce((best, next) => (next.score > best.score ? next : best));
  if (best.separator === COMMA && isOneColumn(name, start, best)) best = tryDialect(start, SPACE);
  checkGrouping(name, start, best);
  return best;
}
