import { InputError, quoted } from '../../parameters/input-error.ts';
import { unitInRemark } from '../column-names.ts';
import { statedIn } from '../readings-csv.ts';
import type { NamedBytes, Progress, Table } from '../table.ts';
import { findDialect } from './dialect.ts';
import { readInstrumentFile } from './instruments.ts';
import { readPreamble } from './preamble.ts';
import { countCells, type Placer, readRows } from './rows.ts';
import { Scanner } from './scanner.ts';

/** What is known of text that was written from a spreadsheet's cells. */
interface Spreadsheet {
  separator: number;
  columns: number;
  place: Placer;
}

/** Undefined where there are no numbers. */
export async function findTable(
  file: NamedBytes,
  progress?: Progress,
  sheet?: Spreadsheet,
): Promise<Table | undefined> {
  const { name, bytes } = file;
  const dialect = findDialect(name, bytes, sheet?.separator);
  const { separator, sample, kinds } = dialect;
  if (!kinds) return undefined;
  const { dataStart, header, lines, titles } = readPreamble(bytes, dialect);
  const needed = countCells(
    new Scanner(bytes, separator, sample.find((line) => line.kinds === kinds)!.start),
  );
  const columns = Math.max(needed, header?.length ?? 0, sheet?.columns ?? 0);
  const table = await readRows(
    file,
    { separator, dataStart, columns, needed, place: sheet?.place },
    progress,
  );
  const passed = `Passed over ${titles} ${titles > 1 ? 'lines' : 'line'} of text above the numbers of ${name}.`;
  return {
    ...table,
    header: header && Array.from({ length: columns }, (_, k) => header[k] ?? ''),
    stated: statedIn(name, lines),
    remarkedUnit: lines.map(unitInRemark).findLast(Boolean),
    notes: titles ? [passed] : [],
  };
}

export async function readTextTables(file: NamedBytes, progress?: Progress): Promise<Table[]> {
  const tables = (await readInstrumentFile(file, progress)) ?? (await findTable(file, progress));
  if (tables) return [tables].flat();
  const found = /\S.*/.exec(new TextDecoder().decode(file.bytes.subarray(0, 4096)))?.[0];
  throw new InputError(
    `${file.name} holds no table of numbers${found ? `, only lines such as ${quoted(found)}` : ''}.`,
  );
}
