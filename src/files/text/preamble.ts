/** What stands above a text table's numbers: comments, titles and the header. */
import { angleUnitOf, PHASE_WORD, roleOf, wordsOf } from '../column-names.ts';
import type { Dialect, Line } from './dialect.ts';
import { Scanner, SPACE } from './scanner.ts';

interface Preamble {
  /** Where the first row of numbers begins. */
  dataStart: number;
  header?: string[];
  /** Every line above the numbers, less its comment sign. */
  lines: string[];
  /** How many of them are neither comments nor the header. */
  titles: number;
}

const LONGEST_HEADER = 2000;
const COMMENT_SIGN = /^"?\s*(#+|%+|\/\/)\s*/;
const FAILED_NUMBER = /^([+-]?(nan|inf|infinity)|na|n\/a|null|none|#(N\/A|[A-Z/0]+[!?]))$/i;

/** A header need not be separated as its numbers are: NumPy's `# phase, quadrature` sits above blanks. */
function splitHeader(line: string, separator: number, width: number): string[] | undefined {
  const blanksOutsideUnits = /(?<!\/)\s+(?![\s([/]|in\b)/;
  for (const by of [String.fromCharCode(separator), /[,;\t|]/, /\s{2,}/, blanksOutsideUnits]) {
    if (by === ' ') continue;
    const names = line.split(by).map((name) => name.replace(/^[\s"']+|[\s"']+$/g, ''));
    while (names.at(-1) === '') names.pop();
    if (names.length === width) return names;
  }
  return undefined;
}

/** Such as "30°" and "phi=0.5". */
const namesPhase = (name: string) =>
  /\d/.test(name) && wordsOf(name).some((word) => PHASE_WORD.test(word) || angleUnitOf(word));

/** Such as `Time,14:22:10`. */
const isSetting = (cells: string[]) => cells.some((cell) => /^\d+[:/-]\d/.test(cell));

const namesColumns = (names: string[] = []) =>
  !isSetting(names) &&
  (names.some((name) => roleOf(name) !== undefined) || names.filter(namesPhase).length > 1);

/** PicoScope writes (us),(mV) under names in the user's language. */
const areUnits = (line?: Line) => line?.cells.every((cell) => /^[([].*[)\]]$/.test(cell));

const allFailed = ({ cells }: Line) => cells.every((cell) => FAILED_NUMBER.test(cell));

/** A damaged row must be reported, not passed over as a title. */
function looksLikeData({ kinds, cells }: Line, typical: string): boolean {
  if (!kinds.includes('n')) return false;
  if (!cells.some((cell) => /^\p{L}/u.test(cell) && !FAILED_NUMBER.test(cell))) return true;
  const fractional = cells.some((cell, i) => kinds[i] === 'n' && /[.,]/.test(cell));
  return kinds.length === typical.length && (fractional || cells.every((cell) => /\d/.test(cell)));
}

export function readPreamble(bytes: Uint8Array, { separator, sample, kinds }: Dialect): Preamble {
  const above = sample.slice(0, sample.findIndex((line) => line.kinds === kinds) + 1);
  const isHeader = (line: Line, at: number) =>
    !line.kinds.includes('n') &&
    (line.cells.length === kinds.length || (line.cells.length > kinds.length && separator !== SPACE)) &&
    (namesColumns(line.cells) || areUnits(above[at + 1])) &&
    !COMMENT_SIGN.test(line.cells[0]);
  const headerAt = above.findLastIndex(isHeader);
  const underHeader = above.slice(headerAt + 1);
  const first = underHeader.find(
    (line) =>
      allFailed(line) ||
      (headerAt >= 0 ? line.kinds.includes('n') : line.kinds === kinds || looksLikeData(line, kinds)),
  )!;

  const written = new Scanner(bytes, separator)
    .text(0, first.start)
    .split(/[\r\n]+/)
    .map((line) => line.slice(0, LONGEST_HEADER).trim());
  const lines = written.map((line) => line.replace(COMMENT_SIGN, ''));
  const skipped = above.slice(0, above.indexOf(first)).filter(({ cells }) => !COMMENT_SIGN.test(cells[0]));
  const preamble = { dataStart: first.start, lines, titles: skipped.length };

  if (headerAt >= 0) {
    const { cells } = above[headerAt];
    const units =
      underHeader[0] !== first && !/\d\.\d/.test(underHeader[0].cells.join()) ? underHeader[0].cells : [];
    const header = cells.map((name, i) =>
      units[i] ? `${name} (${units[i].replace(/[()[\]]/g, '')})` : name,
    );
    return { ...preamble, header, titles: skipped.length - (units.length ? 2 : 1) };
  }
  const candidates = lines.map((line) => splitHeader(line, separator, kinds.length));
  const named = candidates.findLastIndex(namesColumns);
  const at = named >= 0 ? named : lines.length - 1;
  const plain = !COMMENT_SIGN.test(written[at]);
  if (!candidates[at] || (named < 0 && (!plain || /\p{Nd}\P{L}\p{Nd}/u.test(lines[at])))) return preamble;
  return { ...preamble, header: candidates[at], titles: Math.max(skipped.length - Number(plain), 0) };
}
