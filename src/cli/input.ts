import { createReadStream } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { checkFileSizes } from '../files/limits.ts';
import type { NamedBytes } from '../files/table.ts';
import { InputError } from '../parameters/input-error.ts';
import { causeOf } from './terminal.ts';

const STANDARD_INPUT = '-';

/** A pipe has no size until it has been read. */
interface Entry {
  name: string;
  size: number;
  piped: boolean;
}

async function naming<Value>(name: string, work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${name} cannot be read: ${causeOf(error)}.`);
  }
}

/** A folder stands for the files directly in it. */
async function entriesAt(name: string, inFolder = false): Promise<Entry[]> {
  if (name === STANDARD_INPUT) return [{ name, size: 0, piped: true }];
  const found = await naming(name, stat(name));
  if (!found.isDirectory()) return [{ name, size: found.size, piped: !found.isFile() }];
  const inside = inFolder ? [] : await naming(name, readdir(name));
  const entries = (await Promise.all(inside.map((child) => entriesAt(join(name, child), true)))).flat();
  if (!inFolder && entries.length === 0) throw new InputError(`The folder ${name} holds no files.`);
  return entries;
}

async function readPipe(name: string, stream: AsyncIterable<Buffer>): Promise<NamedBytes> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkFileSizes([{ name, size: (size += chunk.length) }]);
    chunks.push(chunk);
  }
  return { name, bytes: Buffer.concat(chunks) };
}

async function readEntry({ name, piped }: Entry): Promise<NamedBytes> {
  if (name === STANDARD_INPUT) return readPipe('standard input', process.stdin);
  return piped ? readPipe(name, createReadStream(name)) : { name, bytes: await readFile(name) };
}

/** `vacuum` is left out, since a folder or a wildcard often takes it in with the readings. */
export async function readPaths(paths: string[], vacuum?: string): Promise<NamedBytes[]> {
  const all = (await Promise.all(paths.map((path) => entriesAt(path)))).flat();
  const entries =
    vacuum && all.length > 1 ? all.filter(({ name }) => resolve(name) !== resolve(vacuum)) : all;
  const places = entries.map(({ name }) => resolve(name));
  const twice = entries.find((_, i) => places.indexOf(places[i]) !== i);
  if (twice) throw new InputError(`${twice.name} is given twice.`);
  checkFileSizes(entries);
  const files: NamedBytes[] = [];
  for (const entry of entries) files.push(await naming(entry.name, readEntry(entry)));
  return files;
}
