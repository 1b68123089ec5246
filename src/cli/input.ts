import { createReadStream } from 'node:fs';
import { lstat, readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { groupedBy } from '../files/file-names.ts';
import { checkFileCount, checkFileSizes } from '../files/limits.ts';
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

/** A folder stands for the files in it and in its folders. A link to a folder inside it is not followed. */
async function addEntries(entries: Entry[], name: string, inFolder = false): Promise<void> {
  if (name === STANDARD_INPUT) return void entries.push({ name, size: 0, piped: true });
  const found = await naming(name, stat(name));
  if (!found.isDirectory()) {
    if (found.isFile() || !inFolder) entries.push({ name, size: found.size, piped: !found.isFile() });
    return checkFileCount(entries);
  }
  if (inFolder && (await lstat(name)).isSymbolicLink()) return;
  const before = entries.length;
  for (const child of await naming(name, readdir(name)))
    if (!child.startsWith('.')) await addEntries(entries, join(name, child), true);
  if (!inFolder && entries.length === before) throw new InputError(`The folder ${name} holds no files.`);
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

/** The files at `sidePaths`, such as the vacuum, are left out, since a folder or a wildcard often takes them in. */
export async function readPaths(paths: string[], ...sidePaths: string[]): Promise<NamedBytes[]> {
  const all: Entry[] = [];
  for (const path of paths) await addEntries(all, path);
  const isAside = ({ name }: Entry) =>
    sidePaths.some((side) => (resolve(name) + sep).startsWith(resolve(side) + sep));
  const entries = all.every(isAside) ? all : all.filter((entry) => !isAside(entry));
  const twice = groupedBy(entries, ({ name }) => resolve(name)).find(({ length }) => length > 1);
  if (twice) throw new InputError(`${twice[1].name} is given twice.`);
  checkFileSizes(entries);
  const files: NamedBytes[] = [];
  for (const entry of entries) files.push(await naming(entry.name, readEntry(entry)));
  return files;
}
