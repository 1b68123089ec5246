/** Reads the JSON that we write. Fields that a later version adds are passed over. */
import { parsedJson } from '../files/results/matrices.ts';
import { InputError, quoted } from '../parameters/input-error.ts';
import type { Interval, Measured } from '../quantum/observable.ts';
import type { FileNames, Result } from './result.ts';
import { gridParameters, settingParameters, type SettingKey, type Settings } from './settings.ts';

type Reader<Value> = (given: unknown, place: string) => Value;

function expected(what: string, place: string): never {
  throw new InputError(`${place} must be ${what}.`);
}

/** A number that is not finite is written as null. */
const number: Reader<number> = (given, place) =>
  typeof given === 'number' ? given : given === null ? NaN : expected('a number', place);
const text: Reader<string> = (given, place) => (typeof given === 'string' ? given : expected('text', place));
const flag: Reader<boolean> = (given, place) =>
  typeof given === 'boolean' ? given : expected('true or false', place);

const listOf =
  <Value>(read: Reader<Value>, length?: number): Reader<Value[]> =>
  (given, place) =>
    Array.isArray(given) && given.length === (length ?? given.length)
      ? given.map((item, i) => read(item, `${place}[${i}]`))
      : expected(length === undefined ? 'a list' : `a list of ${length}`, place);

const fieldsOf: Reader<Record<string, unknown>> = (given, place) =>
  typeof given === 'object' && given && !Array.isArray(given)
    ? (given as Record<string, unknown>)
    : expected('an object', place);

const recordOf =
  <Value>(read: Reader<Value>): Reader<Record<string, Value>> =>
  (given, place) =>
    Object.fromEntries(
      Object.entries(fieldsOf(given, place)).map(([key, value]) => [key, read(value, `${place}.${key}`)]),
    );

const shaped =
  <Value>(readers: { [Key in keyof Value]-?: Reader<Value[Key]> }): Reader<Value> =>
  (given, place) => {
    const fields = fieldsOf(given, place);
    const values = Object.entries<Reader<unknown>>(readers).map(
      ([key, read]) => [key, read(fields[key], place ? `${place}.${key}` : key)] as const,
    );
    return Object.fromEntries(values.filter(([, value]) => value !== undefined)) as Value;
  };

const optional =
  <Value>(read: Reader<Value>): Reader<Value | undefined> =>
  (given, place) =>
    given === undefined ? undefined : read(given, place);

const numbers =
  (length?: number): Reader<Float64Array> =>
  (given, place) =>
    Float64Array.from(listOf(number, length)(given, place));

const square = (size: number) => listOf(numbers(size), size);
const interval = optional(listOf(number, 2) as Reader<Interval>);
const measured = shaped<Measured>({
  value: number,
  interval,
  systematic: interval,
  uncorrected: optional(number),
});

const matrix: Reader<Result['rho']> = (given, place) => {
  const { re } = fieldsOf(given, place);
  const rows = square(Math.max(Array.isArray(re) ? re.length : 0, 1));
  return shaped({ re: rows, im: rows })(given, place);
};

/** Without these the numbers would be misread. */
const ESSENTIAL = ['method', 'state', 'target'];

/** Any other setting that this version does not take is left out, with a warning. */
function settingsReader(warnings: string[]): Reader<Partial<Settings>> {
  return (given, place) => {
    const known = Object.entries(fieldsOf(given, place)).flatMap(([key, value]) => {
      try {
        if (Object.hasOwn(settingParameters, key))
          return [[key, settingParameters[key as SettingKey].parse(value, key)] as const];
      } catch (error) {
        if (ESSENTIAL.includes(key)) throw error;
      }
      warnings.push(
        `It was made with ${quoted(`${key} = ${JSON.stringify(value)}`)}, which this version cannot repeat.`,
      );
      return [];
    });
    return Object.fromEntries(known);
  };
}

function resultReader(size: number, warnings: string[]) {
  return shaped<Result>({
    format: () => 'wignerscope/1',
    settings: settingsReader(warnings),
    files: optional(
      shaped<FileNames>({
        readings: listOf(text),
        vacuum: optional(listOf(text)),
        mode: optional(listOf(text)),
      }),
    ),
    readingCount: optional(number),
    axis: numbers(size),
    wigner: square(size),
    uncertainty: optional(square(size)),
    physical: optional(flag),
    rho: optional(matrix),
    photonNumbers: optional(listOf(measured)),
    rhoErrors: optional(matrix),
    observables: recordOf(measured),
    draws: optional(recordOf(listOf(numbers()))),
    mixing: optional(recordOf(shaped({ rHat: number, bulk: number, tail: number }))),
    fit: optional(
      shaped({ chiSquare: number, degrees: number, pValue: number, verdict: text, summary: text }),
    ) as Reader<Result['fit']>,
    converged: flag,
    warnings: listOf(text),
    notes: optional(listOf(text)),
    seconds: number,
  });
}

export function readResult(name: string, json: string): Result {
  const whole = parsedJson(name, json) as { format?: unknown; axis?: unknown[] } | null;
  if (whole?.format !== 'wignerscope/1') {
    const found =
      whole?.format === undefined ? 'it names no format' : `its format is ${quoted(whole.format)}`;
    throw new InputError(`${name} is not a result that this version reads: ${found}.`);
  }
  try {
    const size = gridParameters.grid.parse(whole.axis?.length ?? 0, 'the length of axis');
    const warnings: string[] = [];
    const result = resultReader(size, warnings)(whole, '');
    if (!(result.axis[0] < 0 && Math.abs(result.axis[0] + result.axis.at(-1)!) < 1e-6))
      expected('from −E to E', 'axis');
    return { ...result, warnings: [...result.warnings, ...warnings] };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name} is damaged: ${error.message}`) : error;
  }
}
