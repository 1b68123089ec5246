/** The order and the phases that the names of a series of files, arrays or columns give. */
import type { PhaseUnit } from '../../measurement/recording.ts';
import { InputError, quoted } from '../../parameters/input-error.ts';
import { angleUnitOf, PHASE_WORD, soundsLikeVacuum, wordsOf } from '../column-names.ts';
import { familiesOf, familyOf, type Labelled, NUMBER } from '../file-names.ts';
import { isEvenlySpaced } from './shapes.ts';

export const mentionsPhase = (label: string) => wordsOf(label).some((word) => PHASE_WORD.test(word));

/** The unit in `scan_deg`, but not in `plate_45deg`, where it belongs to the 45. */
export function unitInLabel(label: string): PhaseUnit | undefined {
  const words = wordsOf(label.replace(/\d[\s_-]?\p{L}+|\d°/gu, ' '));
  return words.map(angleUnitOf).find((found) => found?.factor === 1)?.unit;
}

/** One of the numbers in the names: its value in each, and the words on either side. */
interface Field {
  values: number[];
  before: string;
  after: string;
}

function fieldsOf(labels: string[]): Field[] {
  const parts = labels.map((label) => label.split(NUMBER));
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

const FRACTION_OF_PI = /(?<!\d[.,p]\d*)\d_?(pi|π)(?:_?over_?|_?by_?|[_/])?([1-9]\d*)/i;

const allDiffer = (values: number[]) => new Set(values).size === values.length;

export interface NamedPhases {
  values: ArrayLike<number>;
  unit?: PhaseUnit;
}

/** The phase in each label, if they are a series that gives phases. */
export function phasesIn(labels: string[]): NamedPhases | undefined {
  if (new Set(labels.map((label) => familyOf(label).toLowerCase())).size !== 1) return undefined;
  const numbersFiles = ({ values }: Field) =>
    values.every(Number.isInteger) && Math.max(...values) - Math.min(...values) < 2 * values.length;
  const fields = fieldsOf(labels);
  // Names that are nothing but even steps within a turn, as 0, 15, 30 are.
  const areBare = (field: Field) =>
    labels.every((label) => Math.abs(Number(label)) <= 360) &&
    isEvenlySpaced(Float64Array.from(field.values).sort());
  const found = fields.filter(
    (field) =>
      (labels.length === 1 || new Set(field.values).size > 1) &&
      (angleUnitOf(field.after) ||
        ((PHASE_WORD.test(field.before) || areBare(field)) && !numbersFiles(field))),
  );
  if (found.length !== 1) return undefined;
  const [{ values: written, after }] = found;
  // Whole multiples of π are all one direction, so `5pi_12` is a fraction.
  const isFraction = labels.every((label) => FRACTION_OF_PI.test(label));
  const values = written.map((value, k) =>
    isFraction ? value / Number(FRACTION_OF_PI.exec(labels[k])![2]) : value,
  );
  const repeats = fields.some(({ before }) => /^(run|rep|repeat|repetition|part|take)$/.test(before));
  if (!allDiffer(values) && !repeats) return undefined;
  const { unit, factor = 1 } = angleUnitOf(after) ?? { unit: unitInLabel(labels[0]) };
  return { values: values.map((value) => value * factor), unit };
}

/** Refuses items that are not named as one series. */
function refuseMixture(items: Labelled[]): void {
  const vacuous = (family: Labelled[]) => Number(soundsLikeVacuum(family[0].label));
  const families = familiesOf(items).sort((a, b) => vacuous(a) - vacuous(b) || b.length - a.length);
  if (families.length < 2) return;
  const [[member], [stranger]] = [families[0], families.at(-1)!];
  const isVacuum = soundsLikeVacuum(stranger.label);
  const advice = isVacuum
    ? `If it is the vacuum, set vacuum-from to ${quoted(familyOf(stranger.label))}.`
    : `Open one series alone, or choose it with "only": for example ${quoted(familyOf(member.label))}.`;
  throw new InputError(
    `${stranger.name} is not named like ${member.name}, so they may be different experiments or channels. ${advice}`,
    isVacuum ? 'vacuumFrom' : 'only',
  );
}

/** One series, in the order of the number that tells its members apart, so that 10 comes after 9. */
export function inSeries<Item extends Labelled>(items: Item[]): Item[] {
  if (items.length === 1) return items;
  const sorted = items.toSorted((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true }));
  refuseMixture(sorted);
  const labels = sorted.map(({ label }) => label);
  const key = (phasesIn(labels) ?? fieldsOf(labels).find(({ values }) => allDiffer(values)))?.values;
  if (key) return [...sorted.keys()].sort((a, b) => key[a] - key[b]).map((i) => sorted[i]);
  throw new InputError(
    `No one number in their names tells ${sorted[0].name} and the others apart, so they may mix channels, runs or copies. Open one series alone, or choose it with "only".`,
    'only',
  );
}
