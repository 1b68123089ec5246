/** JSON and JSON Lines, also as Python's json and pandas write them. */
import { MAX_READINGS } from '../../measurement/data-set.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { Tree } from '../arrays/tree.ts';
import { isRecord, isSingle } from '../arrays/lists.ts';
import type { Value } from '../arrays/values.ts';
import { checkReadingCount } from '../limits.ts';
import { isResultFile } from '../result-json.ts';
import type { NamedBytes } from '../table.ts';
import { type Reviver, withoutLongLists } from './long-lists.ts';
import { COMMA } from './scanner.ts';

/** Python writes these, though JSON has no such numbers. They become text. */
const NOT_FINITE = /([[,:]\s*)(NaN|-?Infinity)(?=\s*[,\]}])/g;

/** A whole record or row on the first line, and another beginning on the next. */
function hasLines(text: string): boolean {
  const end = text.indexOf('\n');
  return (
    end > 0 && /[\]}]/.test(text.slice(0, end).trimEnd().slice(-1)) && /^\s*\n[[{]/.test(text.slice(end))
  );
}

function parse(text: string, place: (offset?: number) => string, reviver?: Reviver): Value {
  try {
    return JSON.parse(text, reviver) as Value;
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /end of/.test(message) ? text.length : /position (\d+)/.exec(message)?.[1];
    const cause = message.replace(/\s+/g, ' ').replace(/( in JSON)? at position.*| is not valid JSON/, '');
    throw new InputError(
      `${place(position ? Number(position) : undefined)}: the JSON is cut off or damaged (${cause}).`,
    );
  }
}

/** The items of an object whose keys are row numbers. Unlike phases, they head no lists. */
function numberedItems(value: Value): Value[] | undefined {
  if (!isRecord(value) || !Object.keys(value).every((key) => /^\d+$/.test(key))) return undefined;
  const items = Object.values(value);
  const flat = (item: Value) => isSingle(item) || (isRecord(item) && Object.values(item).every(isSingle));
  return items.length && items.every(flat) ? items : undefined;
}

/** Undoes the orientations "split", "index" and "columns" of pandas. */
function plainTable(root: Value): Value {
  if (!isRecord(root)) return root;
  if (Array.isArray(root.columns) && Array.isArray(root.data))
    return [root.columns.map(String), ...root.data];
  const columns = Object.entries(root).map(([key, value]): [string, Value] => [
    key,
    numberedItems(value) ?? value,
  ]);
  return numberedItems(root) ?? Object.fromEntries(columns);
}

function parseFile(name: string, written: string, reviver?: Reviver): Value {
  const text = written.replace(NOT_FINITE, '$1"$2"');
  if (hasLines(text)) {
    const parseLine = (line: string, k: number) =>
      line.trim() ? [parse(line, () => `${name}, line ${k + 1}`, reviver)] : [];
    return text.split('\n').flatMap(parseLine);
  }
  function place(offset?: number) {
    if (offset === undefined) return name;
    const lines = text.slice(0, offset).split('\n');
    return `${name}, line ${lines.length}, character ${lines.at(-1)!.length + 1}`;
  }
  return plainTable(parse(text, place, reviver));
}

function checkItemCount({ name, bytes }: NamedBytes): void {
  // A reading is two numbers, each of at least a digit and a comma.
  if (bytes.length <= 4 * MAX_READINGS) return;
  let commas = 0;
  for (let i = 0; i < bytes.length; i++) if (bytes[i] === COMMA) commas++;
  checkReadingCount(name, commas / 2);
}

export function readJson({ name, bytes }: NamedBytes): Tree {
  checkItemCount({ name, bytes });
  if (isResultFile(bytes))
    throw new InputError(
      `${name} is a saved result, and holds no readings. Open it alone in the explorer, or give it as a state or target.`,
    );
  const shortened = withoutLongLists(bytes);
  try {
    if (shortened) return { root: parseFile(name, shortened.text, shortened.reviver) };
  } catch {
    // Only the whole text tells where the damage is, if there is any.
  }
  return { root: parseFile(name, new TextDecoder().decode(bytes)) };
}
