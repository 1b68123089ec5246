import { alternatives, InputError, quoted } from '../../parameters/input-error.ts';
import { MAX_CHOICES, MAX_STEPS } from './parameters.ts';

export const FORMAT = 'wignerscope-sequence/1';
export const MAX_TITLE = 200;
export const MAX_TEXT = 5000;

export interface Prediction {
  question: string;
  choices: string[];
  /** Counted from 1. */
  correct: number;
  /** Link keys that change the step's view once the student has chosen. */
  reveal?: string;
  answer: string;
}

export interface Step {
  /** The part of a link after `#`. */
  link: string;
  title?: string;
  caption: string;
  /** TeX, set on a line of its own. */
  formula?: string;
  prediction?: Prediction;
  /** Something to try, with the link keys whose controls it needs. */
  task?: string;
  controls?: string[];
}

/** A lesson, or a lecturer's talk. */
export interface Sequence {
  title: string;
  summary?: string;
  steps: Step[];
}

/** Returns the value, or refuses it by the name of its place. */
type Check<Value> = (value: unknown, place: string) => Value;

function refuse(place: string, fault: string): never {
  throw new InputError(`In this sequence, ${place || 'the whole'} ${fault}.`);
}

const text =
  (limit: number): Check<string> =>
  (value, place) => {
    if (typeof value !== 'string') refuse(place, value === undefined ? 'is missing' : 'must be text');
    return value.length <= limit ? value : refuse(place, `is over the limit of ${limit} characters`);
  };

const optional =
  <Value>(check: Check<Value>): Check<Value | undefined> =>
  (value, place) =>
    value === undefined ? undefined : check(value, place);

const list =
  <Value>(noun: string, limit: number, check: Check<Value>): Check<Value[]> =>
  (value, place) => {
    if (!Array.isArray(value)) refuse(place, 'must be a list');
    if (value.length > limit) refuse(place, `has ${value.length} entries, over the limit of ${limit}`);
    return value.map((entry, i) => check(entry, place.replace(`"${noun}s"`, `${noun} ${i + 1}`)));
  };

const record =
  <Value>(fields: { [Key in keyof Value]-?: Check<Value[Key]> }): Check<Value> =>
  (value, place) => {
    if (typeof value !== 'object' || !value || Array.isArray(value)) refuse(place, 'must be an object');
    const unknown = Object.keys(value).find((key) => !Object.hasOwn(fields, key));
    if (unknown !== undefined)
      refuse(place, `has the unknown field ${quoted(unknown)}; use ${alternatives(Object.keys(fields))}`);
    const entries = Object.entries<Check<unknown>>(fields).map(([key, check]) => [
      key,
      check((value as Record<string, unknown>)[key], place ? `"${key}" of ${place}` : `"${key}"`),
    ]);
    return Object.fromEntries(entries.filter(([, checked]) => checked !== undefined)) as Value;
  };

const predictionFields = record<Prediction>({
  question: text(MAX_TEXT),
  choices: list('choice', MAX_CHOICES, text(MAX_TITLE)),
  correct: (value) => value as number,
  reveal: optional(text(MAX_TEXT)),
  answer: text(MAX_TEXT),
});

const prediction: Check<Prediction> = (value, place) => {
  const checked = predictionFields(value, place);
  if (checked.choices.some((_, i) => i + 1 === checked.correct)) return checked;
  return refuse(`"correct" of ${place}`, 'must be the number of one of its choices, counted from 1');
};

const step = record<Step>({
  // A link may hold a whole density matrix, so only the file's size limits it.
  link: text(Infinity),
  title: optional(text(MAX_TITLE)),
  caption: text(MAX_TEXT),
  formula: optional(text(MAX_TEXT)),
  prediction: optional(prediction),
  task: optional(text(MAX_TEXT)),
  controls: optional(list('control', 10, text(MAX_TITLE))),
});

const sequence = record<Sequence>({
  title: text(MAX_TITLE),
  summary: optional(text(MAX_TEXT)),
  steps: list('step', MAX_STEPS, step),
});

export const writeSequence = (written: Sequence, indent = 0) =>
  JSON.stringify({ format: FORMAT, ...written }, undefined, indent);

export function readSequence(json: string): Sequence {
  let parsed: { format?: unknown } | null;
  try {
    parsed = JSON.parse(json) as typeof parsed;
  } catch (error) {
    throw new InputError(`This is not a sequence: its JSON is broken (${(error as Error).message}).`);
  }
  const { format, ...rest } = parsed ?? {};
  if (typeof format !== 'string' || !format.startsWith('wignerscope-sequence/'))
    throw new InputError(`This is not a sequence: it does not say "format": "${FORMAT}".`);
  if (format !== FORMAT)
    throw new InputError(`This sequence is in the format ${quoted(format)}, and this page reads ${FORMAT}.`);
  return sequence(rest, '');
}

export const titleOf = ({ title }: Sequence) => title.trim() || 'Untitled sequence';

/** The link of a step before or after its prediction. A whole address may stand for the part after its `#`. */
export function linkOf({ link, prediction }: Step, revealed = false): string {
  const keys = link.slice(link.indexOf('#') + 1);
  return revealed && prediction?.reveal ? `${keys}&${prediction.reveal}` : keys;
}

/** Everything that a step says in words. */
export const wordsOf = ({ title, caption, prediction, task }: Step) =>
  [title, caption, prediction?.question, ...(prediction?.choices ?? []), prediction?.answer, task].filter(
    (words) => words !== undefined,
  );
