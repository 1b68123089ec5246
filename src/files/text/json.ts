/** JSON and JSON Lines, also as Python's json and pandas write them. */
import { InputError } from '../../parameters/input-error.ts';
import type { Contents } from '../binary/arrays.ts';
import { isRecord, isSingle } from '../binary/lists.ts';
import type { Value } from '../binary/values.ts';
import { checkReadingCount } from '../limits.ts';
import { isResultFile } from '../result-json.ts';
import type { NamedBytes } from '../table.ts';

const COMMA = 0x2c;

/** Python writes these, though JSON has no such numbers. They become text. */
const NOT_FINITE = /([[,:]\s*)(NaN|-?Infinity)(?=\s*[,\]}])/g;

/** A whole record or row on the first line, and another beginning on the next. */
const LINES = /^[^\n]*[\]}]\s*\n[[{]/;

function parse(text: string, place: (offset?: number) => string): Value {
  try {
    return JSON.parse(text) as Value;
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

export function readJson({ name, bytes }: NamedBytes): Contents {
  let commas = 0;
  for (let i = 0; i < bytes.length; i++) if (bytes[i] === COMMA) commas++;
  checkReadingCount(name, commas / 2);
  const text = new TextDecoder().decode(bytes).replace(NOT_FINITE, '$1"$2"');
  if (isResultFile(bytes))
    throw new InputError(
      `${name} is a saved result, and holds no readings. Open it alone in the explorer, or give it as a state or target.`,
    );
  if (LINES.test(text)) {
    const parseLine = (line: string, k: number) =>
      line.trim() ? [parse(line, () => `${name}, line ${k + 1}`)] : [];
    return { root: text.split('\n').flatMap(parseLine) };
  }
  function place(offset?: number) {
    if (offset === undefined) return name;
    const lines = text.slice(0, offset).split('\n');
    return `${name}, line ${lines.length}, character ${lines.at(-1)!.length + 1}`;
  }
  return { root: plainTable(parse(text, place)) };
}
