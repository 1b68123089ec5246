import { alternatives, InputError, quoted } from './input-error.ts';

interface Described<Value> {
  label: string;
  /** One plain line, shown under the control and in the command line's help. */
  help: string;
  default: Value;
  /** Folded away in the page. */
  advanced?: boolean;
}

interface Parsing<Value> {
  /** Takes a value or its text. `name` is the setting's key, for the error. */
  parse(given: unknown, name: string): Value;
}

interface NumberRange<Word extends string> {
  min: number;
  max: number;
  integer?: boolean;
  unit?: string;
  /** Words that may stand for a number, each with its label. */
  words?: Record<Word, string>;
  /** The track's step, its scale, and its ends where they are narrower than the range. */
  slider?: { step?: number; logarithmic?: boolean; min?: number; max?: number };
}

export interface NumberParameter<Word extends string = never>
  extends Described<number | Word>, Parsing<number | Word>, NumberRange<Word> {
  kind: 'number';
}

export interface ChoiceParameter<Choice extends string = string> extends Described<Choice>, Parsing<Choice> {
  kind: 'choice';
  choices: Record<Choice, string>;
}

export interface FlagParameter extends Described<boolean>, Parsing<boolean> {
  kind: 'flag';
}

export interface TextParameter extends Described<string>, Parsing<string> {
  kind: 'text';
}

export type Parameter =
  NumberParameter<string> | NumberParameter | ChoiceParameter | FlagParameter | TextParameter;
export type ParameterTable = Record<string, Parameter>;
export type ValuesOf<Table extends ParameterTable> = {
  [Key in keyof Table]: ReturnType<Table[Key]['parse']>;
};

/** A setting's name in links, on the command line and in messages: `assumedEta` is `assumed-eta`. */
export const optionName = (key: string) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

const refusal = (name: string, expected: string, given: unknown) =>
  new InputError(`${optionName(name)} must be ${expected}, not ${quoted(given)}.`, name);

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/;
const normalised = (given: unknown) => String(given).trim().toLowerCase();

export function numberParameter<Word extends string = never>(
  declared: Described<number | NoInfer<Word>> & NumberRange<Word>,
): NumberParameter<Word> {
  const { min, max, integer } = declared;
  const words = Object.keys(declared.words ?? {});
  const expected = alternatives([`a ${integer ? 'whole ' : ''}number from ${min} to ${max}`, ...words]);
  return {
    kind: 'number',
    ...declared,
    parse(given, name) {
      const text = normalised(given);
      if (words.includes(text)) return text as Word;
      const value = DECIMAL.test(text) ? Number(text) : NaN;
      if (value >= min && value <= max && (!integer || Number.isInteger(value))) return value;
      throw refusal(name, expected, given);
    },
  };
}

export function choiceParameter<Choice extends string>(
  declared: Described<NoInfer<Choice>> & { choices: Record<Choice, string> },
): ChoiceParameter<Choice> {
  const choices = Object.keys(declared.choices);
  return {
    kind: 'choice',
    ...declared,
    parse(given, name) {
      if (choices.includes(normalised(given))) return normalised(given) as Choice;
      throw refusal(name, alternatives(choices), given);
    },
  };
}

export function flagParameter(declared: Described<boolean>): FlagParameter {
  return {
    kind: 'flag',
    ...declared,
    parse(given, name) {
      if (['true', '1'].includes(normalised(given))) return true;
      if (['false', '0'].includes(normalised(given))) return false;
      throw refusal(name, 'true or false', given);
    },
  };
}

/** Text with a grammar of its own. `check` returns the text to keep, or throws an InputError. */
export function textParameter(declared: Described<string>, check: (text: string) => string): TextParameter {
  return {
    kind: 'text',
    ...declared,
    parse(given, name) {
      if (typeof given !== 'string') throw refusal(name, 'text', given);
      try {
        return check(given.trim());
      } catch (error) {
        throw error instanceof InputError ? new InputError(error.message, name) : error;
      }
    },
  };
}

/** Checks the given values and fills in the defaults. `owner` names the table when a key is not in it. */
export function parseValues<Table extends ParameterTable>(
  table: Table,
  given: object = {},
  owner = 'Wignerscope',
): ValuesOf<Table> {
  const values = Object.fromEntries(
    Object.entries(table).map(([key, parameter]) => [key, parameter.default]),
  );
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(table, key)) {
      throw new InputError(
        `${owner} has no setting ${quoted(key)}; use ${alternatives(Object.keys(table))}.`,
      );
    }
    if (value !== undefined) values[key] = table[key].parse(value, key);
  }
  return values as ValuesOf<Table>;
}
