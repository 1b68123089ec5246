import { MAX_READINGS } from '../measurement/data-set.ts';
import { InputError } from '../parameters/input-error.ts';
import { listed } from './table.ts';

export const MAX_BYTES = 500e6;

const MAX_FILES = 10_000;

export function checkFileCount(files: readonly { name: string }[]): void {
  if (files.length > MAX_FILES)
    throw new InputError(`${listed(files)}: that is past the limit of ${MAX_FILES} files.`);
}

/** Refuses files from their sizes alone, before any is read. */
export function checkFileSizes(files: readonly { name: string; size: number }[]): void {
  checkFileCount(files);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  if (total <= MAX_BYTES) return;
  throw new InputError(
    `${listed(files)}: ${Math.ceil(total / 1e6)} MB is past the limit of ${MAX_BYTES / 1e6} MB.`,
  );
}

export const unpacksPastLimit = (name: string) =>
  new InputError(`${name} unpacks to more than the limit of ${MAX_BYTES / 1e6} MB.`);

export function checkReadingCount(name: string, count: number): void {
  if (count <= MAX_READINGS) return;
  throw new InputError(`${name}: there are more readings than the limit of ${MAX_READINGS / 1e6} million.`);
}

/** Refuses a table from its shape alone. It may lie either way round, and hold spare columns or raw traces. */
export function checkShape(name: string, rows: number, columns: number): void {
  checkReadingCount(name, Math.max(rows, columns, (rows * columns) / 5));
}
