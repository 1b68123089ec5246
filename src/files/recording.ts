import { UNKNOWN_PHASE } from '../measurement/data-set.ts';
import type { Recording } from '../measurement/recording.ts';
import { InputError } from '../parameters/input-error.ts';
import { optionName } from '../parameters/parameter.ts';
import { chooseColumns, columnsNamed } from './columns.ts';
import { baseName } from './file-names.ts';
import { readTables } from './formats.ts';
import { arrange, isList, upright, type Run } from './layouts.ts';
import { checkFileSizes, checkReadingCount } from './limits.ts';
import { listed, numbersIn, type NamedBytes, type Table } from './table.ts';

export type { NamedBytes };

/** What lies beside the data in a folder. */
const NOT_DATA = /^(\..*|(licen[sc]e|readme|copying)(\.\w+)?|thumbs\.db|desktop\.ini)$/i;

async function tablesOf(files: NamedBytes[]): Promise<{ tables: Table[]; notes: string[] }> {
  if (files.length === 0) throw new InputError('There is no file to read.');
  checkFileSizes(files.map(({ name, bytes }) => ({ name, size: bytes.length })));
  const data = files.filter(({ name }) => !NOT_DATA.test(baseName(name)));
  const used = data.length ? data : files;
  const tables: Table[] = [];
  for (const file of used) tables.push(...(await readTables(file)).map(upright));
  const unused = files.filter((file) => !used.includes(file));
  const notes = tables.flatMap((table) => table.notes);
  return { tables, notes: unused.length ? [`Left out ${listed(unused)}.`, ...notes] : notes };
}

function statedByAll(tables: Table[], key: 'eta' | 'vacuumVariance'): number | undefined {
  const [first, ...others] = tables.filter(({ stated }) => stated[key] !== undefined);
  const odd = others.find(({ stated }) => stated[key] !== first.stated[key]);
  if (odd)
    throw new InputError(`${first.name} and ${odd.name} state different values of ${optionName(key)}.`);
  return others.length + 1 === tables.length ? first?.stated[key] : undefined;
}

function joined(name: string, runs: Run[]): { phase: Float64Array; quadrature: Float64Array } {
  const count = runs.reduce((sum, run) => sum + run.quadrature.length, 0);
  checkReadingCount(name, count);
  if (runs.length === 1 && typeof runs[0].phase !== 'number') return { ...runs[0], phase: runs[0].phase };
  const phase = new Float64Array(count);
  const quadrature = new Float64Array(count);
  let at = 0;
  for (const run of runs) {
    quadrature.set(run.quadrature, at);
    if (typeof run.phase === 'number') phase.fill(run.phase, at, at + run.quadrature.length);
    else phase.set(run.phase, at);
    at += run.quadrature.length;
  }
  return { phase, quadrature };
}

/** Moves the readings of known phase to the front, and counts them. */
function keepKnownPhases(phase: Float64Array, quadrature: Float64Array): number {
  let kept = 0;
  for (let i = 0; i < phase.length; i++) {
    if (Math.abs(phase[i]) >= UNKNOWN_PHASE) continue;
    phase[kept] = phase[i];
    quadrature[kept++] = quadrature[i];
  }
  return kept;
}

/** Reads one experiment's files. `phases` is FROM:TO in degrees, for a file or a column for each phase. */
export async function readRecording(
  files: NamedBytes[],
  { phases = '' }: { phases?: string } = {},
): Promise<Recording> {
  const { tables, notes } = await tablesOf(files);
  const name = listed(tables);
  const layout = arrange(tables, phases);
  const { phase, quadrature } = joined(name, layout.runs);
  const kept = keepKnownPhases(phase, quadrature);
  const dropped = phase.length - kept;
  if (kept === 0) throw new InputError(`Every phase in ${name} is 10⁶ or more, which marks it as unknown.`);
  notes.push(...layout.notes);
  if (dropped)
    notes.push(`Dropped ${dropped} of ${phase.length} rows, whose phase is marked as unknown (10⁶ or more).`);
  return {
    name,
    phase: phase.subarray(0, kept),
    quadrature: quadrature.subarray(0, kept),
    stated: {
      eta: statedByAll(tables, 'eta'),
      vacuumVariance: statedByAll(tables, 'vacuumVariance'),
      phaseUnit: layout.unit,
    },
    phasesFromSetting: phases !== '',
    foreignPhaseUnit: layout.foreignUnit,
    dropped,
    notes,
  };
}

function vacuumColumn(table: Table): number {
  if (isList(table)) return 0;
  const named = [...columnsNamed(table, 'quadrature'), ...columnsNamed(table, 'value')];
  return named.length === 1 ? named[0] : chooseColumns(table).quadrature;
}

/** Reads a recording of the vacuum, which needs no phases. */
export async function readVacuum(files: NamedBytes[]): Promise<Recording> {
  const { tables, notes } = await tablesOf(files);
  const name = listed(tables);
  const runs = tables.map((table) => ({ phase: 0, quadrature: numbersIn(table, vacuumColumn(table)) }));
  return { name, quadrature: joined(name, runs).quadrature, stated: {}, dropped: 0, notes };
}
