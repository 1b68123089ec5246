/** A fault in what the user gave. Its message is one line that names the cause and can be shown as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** The setting at fault, in camel case, so that the message can be shown beside its control. */
  readonly setting?: string;

  constructor(message: string, setting?: string) {
    super(message);
    this.setting = setting;
  }
}

/** The user's own text, quoted on one short line. */
export function quoted(value: unknown): string {
  const text = String(value);
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** "a, b or c" */
export function alternatives(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
}
