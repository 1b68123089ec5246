/** What the names of a set of files say: whether they are one series, their order, and their phases. */
import type { PhaseUnit } from '../measurement/recording.ts';
import { InputError } from '../parameters/input-error.ts';
import { angleUnitOf, PHASE_WORD, wordsOf } from './column-names.ts';

const NUMBER = /(\d+(?:[.,p]\d+)?)/;

export const baseName = (name: string) => name.split(/[\\/]/).at(-1)!;
const stemOf = (name: string) => baseName(name).replace(/\.[a-z]\w*$/i, '');

/** Text and numbers in turn, beginning and ending with text. */
const partsOf = (name: string) => stemOf(name).split(NUMBER);

/** The same for names that differ only in their numbers. */
export const patternOf = (name: string) =>
  partsOf(name)
    .map((part, i) => (i % 2 ? '#' : part.replace(/[+-]+$/, '').toLowerCase()))
    .join('');

export const mentionsPhase = (name: string) => wordsOf(stemOf(name)).some((word) => PHASE_WORD.test(word));

/** The unit in `scan_deg.csv`, but not in `plate_45deg.csv`, where it belongs to the 45. */
export function unitInFileName(name: string): PhaseUnit | undefined {
  const words = wordsOf(stemOf(name).replace(/\d[\s_-]?\p{L}+|\d°/gu, ' '));
  return words.map(angleUnitOf).find((found) => found?.factor === 1)?.unit;
}

/** One of the numbers in the names: its value in each, and the words on either side. */
interface Field {
  values: number[];
  before: string;
  after: string;
}

function fieldsOf(names: string[]): Field[] {
  const parts = names.map(partsOf);
  const fields: Field[] = [];
  for (let i = 1; i < parts[0].length; i += 2) {
    // A hyphen that follows a word in every name joins; any other is a minus sign.
    const hyphens = parts.map((part) => /-*$/.exec(part[i - 1])![0].length);
    const joins = /[\p{L}\d]-+$/u.test(parts[0].slice(0, i).join('')) && hyphens.every((count) => count > 0);
    fields.push({
      values: parts.map(
        (part, k) => (hyphens[k] > Number(joins) ? -1 : 1) * Number(part[i].replace(/[,p]/, '.')),
      ),
      before: wordsOf(parts[0][i - 1]).at(-1) ?? '',
      after: wordsOf(parts[0][i + 1])[0] ?? '',
    });
  }
  return fields;
}

const allDiffer = (values: number[]) => new Set(values).size === values.length;

export interface Series<Item> {
  /** In the order of the number that tells them apart, so that 10 comes after 9. */
  ordered: Item[];
  /** Whether the names differ only in their numbers. */
  alike: boolean;
  /** The phase in each name, in that order. */
  phases?: { values: number[]; unit?: PhaseUnit };
}

function phaseField(fields: Field[]): Field | undefined {
  const numbersFiles = ({ values }: Field) =>
    values.every(Number.isInteger) && Math.max(...values) - Math.min(...values) < 2 * values.length;
  const found = fields.filter(
    (field) =>
      allDiffer(field.values) &&
      (angleUnitOf(field.after) || (PHASE_WORD.test(field.before) && !numbersFiles(field))),
  );
  return found.length === 1 ? found[0] : undefined;
}

export function seriesOf<Item extends { name: string }>(items: Item[]): Series<Item> {
  const sorted = items.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const patterns = sorted.map(({ name }) => patternOf(name));
  const shared = patterns.find((pattern, i) => patterns.indexOf(pattern) !== i);
  if (shared === undefined) return { ordered: sorted, alike: sorted.length === 1 };
  const stranger = sorted.find((_, i) => patterns[i] !== shared);
  if (stranger) {
    const member = sorted[patterns.indexOf(shared)];
    throw new InputError(
      `${stranger.name} is not named like ${member.name}, so it may not belong with it. Leave it out.`,
    );
  }

  const fields = fieldsOf(sorted.map(({ name }) => name));
  const phase = phaseField(fields);
  const key = phase ?? fields.find(({ values }) => allDiffer(values));
  if (!key) {
    throw new InputError(
      `No one number in their names tells ${sorted[0].name} and the other files apart, so they may mix channels or runs. Open one series at a time.`,
    );
  }
  const order = sorted.map((_, i) => i).sort((a, b) => key.values[a] - key.values[b]);
  const { unit, factor = 1 } = angleUnitOf(key.after) ?? { unit: unitInFileName(sorted[0].name) };
  return {
    ordered: order.map((i) => sorted[i]),
    alike: true,
    phases: phase && { values: order.map((i) => phase.values[i] * factor), unit },
  };
}
