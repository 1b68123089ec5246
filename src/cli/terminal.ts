/** Results go to standard output, and everything said to the user goes to standard error. */
import { pipeline } from 'node:stream/promises';
import { getSystemErrorMap } from 'node:util';
import { InputError } from '../parameters/input-error.ts';

const { stderr, stdout } = process;
const ERASE_LINE = '\r\x1b[K';
const BAR_CELLS = 24;

// With nobody left to read the messages, the result is still wanted.
stderr.on('error', () => {});

/** One line, whatever a file's name or contents hold. */
export function say(message: string): void {
  stderr.write(`${stderr.isTTY ? ERASE_LINE : ''}${message.trim().replace(/\p{Cc}+/gu, ' ')}\n`);
}

/** "no such file or directory", without Node's codes around it. */
export function causeOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message ?? String(error);
}

export async function print(pieces: Iterable<string | Uint8Array>): Promise<void> {
  try {
    await pipeline(pieces, stdout, { end: false });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EPIPE') return; // The reader, such as head, has all that it wants.
    throw syscall ? new InputError(`The output cannot be written: ${causeOf(error)}.`) : error;
  }
}

function bar(fraction: number): string {
  const filled = Math.round(BAR_CELLS * Math.min(Math.max(fraction, 0), 1));
  return '█'.repeat(filled).padEnd(BAR_CELLS, '░');
}

/** Shows nothing for quick work. A terminal gets a bar that is redrawn, and a log a line now and then. */
export function progressLine() {
  const interval = stderr.isTTY ? 200 : 3000;
  let shownAt = performance.now();
  return {
    show: ({ label, fraction }: { label: string; fraction?: number }) => {
      if (performance.now() - shownAt < interval) return;
      shownAt = performance.now();
      const text = fraction === undefined ? `${label}…` : `${label}: ${Math.floor(100 * fraction)}%`;
      if (!stderr.isTTY) return say(text);
      const line = fraction === undefined ? text : `${bar(fraction)} ${text}`;
      stderr.write(ERASE_LINE + line.slice(0, (stderr.columns || 80) - 1));
    },
    clear: () => void (stderr.isTTY && stderr.write(ERASE_LINE)),
  };
}
