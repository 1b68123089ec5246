/** Everything that a set of files holds, before any of it is given a meaning. */
import type { Stated } from '../measurement/recording.ts';
import { InputError } from '../parameters/input-error.ts';
import { baseName, type Labelled, labelsOf } from './file-names.ts';
import { readTables, unpack } from './formats.ts';
import { checkFileSizes } from './limits.ts';
import { isResultFile } from './result-json.ts';
import { fileOf, listed, type NamedBytes, type Progress, type Table, transposed } from './table.ts';

/** A table among others. */
export interface Sheet extends Table, Labelled {
  /** Columns that have been given another use, such as the vacuum's. */
  aside?: number[];
}

export interface Contents {
  sheets: Sheet[];
  /** Files that could not be read, which matters only if they are used. */
  failures: (Labelled & { message: string })[];
  notes: string[];
}

/** What lies beside the data in a folder. */
const NOT_DATA =
  /^(\..*|(licen[sc]e|readme|copying)(\.\w+)?|(notes?|info|comments?|settings|param(eter)?s|config|meta(data)?)\.(txt|json)|thumbs\.db|.*\.(ini|cfg|ya?ml|toml|md|pdf|png|jpe?g|svg|fig|py|ipynb|m|nb|docx?|pptx?))$/i;

export const isList = (table: Table) => table.columns === 1;

/** Enough to tell it from the others that were opened. */
export const shortName = ({ name, label, array }: Sheet) =>
  array || label.includes('/') ? label : baseName(name);

/** A long line of numbers is a list, and two long lines are a pair of columns. */
const upright = (table: Table) =>
  table.rows <= 2 && table.columns > 2 && !table.shape && !table.header?.some(Boolean)
    ? transposed(table)
    : table;

/** Our own archives of readings bear a mark. Without it nothing is taken: another program's `eta` may mean anything. */
function withStatedScalars(tables: Table[]): Table[] {
  const scalar = (name: string) => tables.find(({ array, cells }) => array === name && cells.length === 1);
  const [mark, eta, variance] = ['wignerscope', 'eta', 'vacuum_variance'].map(scalar);
  if (!mark) return tables;
  const stated: Stated = { eta: eta?.cells[0], phaseUnit: 'rad' };
  if (variance && variance.cells[0] > 0) stated.vacuumVariance = variance.cells[0];
  return tables
    .filter((table) => ![mark, eta, variance].includes(table))
    .map((table) => ({ ...table, stated }));
}

export async function readContents(given: NamedBytes[], progress?: Progress): Promise<Contents> {
  if (given.length === 0) throw new InputError('There is no file to read.');
  const sizes = (files: NamedBytes[]) => files.map(({ name, bytes }) => ({ name, size: bytes.length }));
  checkFileSizes(sizes(given));
  const files: NamedBytes[] = [];
  for (const file of given) {
    files.push(...(await unpack(file)));
    if (files.at(-1) !== file) checkFileSizes(sizes(files));
  }
  const isData = ({ name, bytes }: NamedBytes) => !NOT_DATA.test(baseName(name)) && !isResultFile(bytes);
  const used = files.some(isData) ? files.filter(isData) : files;
  const unused = files.length > used.length ? files.filter((file) => !isData(file)) : [];

  const total = used.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const tables: Table[] = [];
  const failures: { name: string; message: string }[] = [];
  let done = 0;
  for (const file of used) {
    const { name, bytes } = file;
    try {
      const read = await readTables(
        file,
        progress && ((part) => progress((done + part * bytes.length) / total)),
      );
      tables.push(...withStatedScalars(read.map(upright)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push({ name, message: error.message });
    }
    await progress?.((done += bytes.length) / (total || 1));
  }
  const labels = labelsOf([
    ...tables.map((table) => ({ file: fileOf(table), array: table.array })),
    ...failures.map(({ name }) => ({ file: name })),
  ]);
  return {
    sheets: tables.map((table, k) => ({ ...table, label: labels[k] })),
    failures: failures.map((failure, k) => ({ ...failure, label: labels[tables.length + k] })),
    notes: unused.length ? [`Left out ${listed(unused)}.`] : [],
  };
}
