import { InputError } from '../parameters/input-error.ts';
import type { NamedBytes, Table } from './table.ts';

type Reader = (file: NamedBytes) => Table[] | Promise<Table[]>;

/** Each format by the bytes that it begins with, whatever the file is called. Text comes last and takes the rest. */
const formats: { signature: string; load(): Promise<Reader> }[] = [
  { signature: '\x93NUMPY', load: async () => (await import('./npy.ts')).readNpy },
  { signature: '', load: async () => (await import('./text/text-table.ts')).readTextTable },
];

export async function readTables(file: NamedBytes): Promise<Table[]> {
  if (file.bytes.length === 0) throw new InputError(`${file.name} is empty.`);
  const start = String.fromCharCode(...file.bytes.subarray(0, 16));
  const read = await formats.find(({ signature }) => start.startsWith(signature))!.load();
  const tables = await read(file);
  const empty = tables.find(({ cells }) => cells.length === 0);
  if (empty) throw new InputError(`${empty.name} holds no numbers.`);
  return tables;
}
