/** Writing a file without harm to what is there. */
import { randomUUID } from 'node:crypto';
import { access, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Pieces } from '../files/results/outputs.ts';
import { InputError } from '../parameters/input-error.ts';

/** Where a path leads, through any links. */
export const placeOf = (path: string) => realpath(path).catch(() => resolve(path));

export async function checkWritable(path: string) {
  await access(dirname(path), constants.W_OK);
  const found = await stat(path).catch(() => undefined);
  if (found && !found.isFile()) throw new InputError('It is not an ordinary file.');
  if (found) await access(path, constants.W_OK);
}

/** An older file of that name stays whole until the new one is. */
export async function replaceFile(path: string, pieces: Pieces) {
  const place = await placeOf(path);
  const draft = resolve(dirname(place), `.${randomUUID()}.part`);
  try {
    await writeFile(draft, pieces);
    await rename(draft, place);
  } finally {
    await rm(draft, { force: true });
  }
}
