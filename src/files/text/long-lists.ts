/** The fast way through JSON: the numbers of a long list are read from its bytes, and JSON.parse sees a mark instead. */
import { readListItems } from './plain-rows.ts';

const [OPEN, CLOSE] = [0x5b, 0x5d];
const LONG = 4096;

/** It is no JSON inside a string, so what only looks like a list makes the parsing fail. */
const markOf = (list: number) => `"\\u0000${list}",`;

export type Reviver = (key: string, value: unknown) => unknown;

/** The text less the numbers at the head of each long list, and what puts them back. Undefined if there are none. */
export function withoutLongLists(bytes: Uint8Array): { text: string; reviver: Reviver } | undefined {
  const decoder = new TextDecoder();
  const lists = new Map<unknown, Float64Array[]>();
  let [text, copied] = ['', 0];
  // Any list that is long enough holds one of the places looked at.
  for (let from = 0, close; (close = bytes.indexOf(CLOSE, from + LONG)) >= 0; from = close) {
    const start = from + bytes.subarray(from, from + LONG).lastIndexOf(OPEN) + 1;
    if (start === from || close - start < LONG) continue;
    const { parts, length } = readListItems(bytes.subarray(start, close));
    if (length < LONG) continue;
    text += decoder.decode(bytes.subarray(copied, start)) + markOf(lists.size);
    lists.set(`\0${lists.size}`, parts);
    copied = start + length;
  }
  if (lists.size === 0) return undefined;
  return {
    text: text + decoder.decode(bytes.subarray(copied)),
    reviver(_, value) {
      const parts = Array.isArray(value) && lists.get(value[0]);
      return parts ? joined(parts, value.slice(1)) : value;
    },
  };
}

/** `concat` would box every number. */
function joined(parts: Float64Array[], rest: unknown[]): unknown[] {
  const list = new Array<unknown>(parts.reduce((sum, { length }) => sum + length, rest.length));
  let at = 0;
  for (const part of parts) for (let i = 0; i < part.length; i++) list[at++] = part[i];
  for (const item of rest) list[at++] = item;
  return list;
}
