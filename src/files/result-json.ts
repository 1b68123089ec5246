const isNumbers = (value: unknown): value is ArrayLike<number> => ArrayBuffer.isView(value);

const flat = (value: unknown) =>
  // A replacer is called for every number, so a row is spared it.
  isNumbers(value)
    ? JSON.stringify(Array.from(value))
    : JSON.stringify(value, (_, part: unknown) => (isNumbers(part) ? Array.from(part) : part));

function* pieces(value: unknown, indent: string): Generator<string> {
  const parts =
    typeof value === 'object' && value !== null && !isNumbers(value)
      ? Object.entries(value as Record<string, unknown>)
      : [];
  const present = parts.filter(([, part]) => part !== undefined);
  const isList = Array.isArray(value);
  const isRow = (part: unknown) => typeof part === 'object' && part !== null;
  // Lists of numbers, and the entries of a list or of a field such as `observables`, take one line each.
  if (!present.some(([, part]) => isRow(part)) || (!isList && indent.length > 2)) {
    yield flat(value ?? null);
    return;
  }
  let lead = isList ? '[' : '{';
  for (const [key, part] of present) {
    yield `${lead}\n${indent}  ${isList ? '' : `${JSON.stringify(key)}: `}`;
    yield* pieces(part, `${indent}  `);
    lead = ',';
  }
  yield `\n${indent}${isList ? ']' : '}'}`;
}

/** A result as JSON, in pieces, with a line for each row of a matrix. A number that is not finite becomes null. */
export function* resultJson(result: object): Generator<string> {
  yield* pieces(result, '');
  yield '\n';
}

export const isResultText = (text: string) => /"format"\s*:\s*"wignerscope\//.test(text);

export const isResultFile = (bytes: Uint8Array) =>
  isResultText(new TextDecoder().decode(bytes.subarray(0, 200)));
