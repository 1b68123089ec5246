/** What the import dialog shows of a set of files, as plain data. It is made even when they cannot be interpreted. */
import type { Contents, Sheet } from '../files/contents.ts';
import { familiesOf, familyOf, matching } from '../files/file-names.ts';
import type { Experiment } from '../files/recording.ts';
import { phaseUnitOf } from '../measurement/calibration/phase-unit.ts';
import { spread } from '../measurement/calibration/spread.ts';
import { type RecordingSummary, summarise } from '../measurement/calibration/summary.ts';
import { fitOf } from '../measurement/calibration/survey.ts';
import { automaticOffset } from '../measurement/calibration/offset.ts';
import { vacuumRemarks } from '../measurement/calibration/vacuum.ts';
import { type PhaseUnit, RADIANS_IN, type Recording } from '../measurement/recording.ts';
import { spreadIndex } from '../numerics/spread-index.ts';
import { InputError } from '../parameters/input-error.ts';
import { type Refusal, refusalFrom } from './outcome.ts';
import type { Settings } from './settings.ts';

/** A file or array, or a series of them. */
export interface Part {
  /** Selects it, as `only` or `vacuumFrom`. */
  pattern: string;
  label: string;
  count: number;
  /** Absent if it could not be read. */
  shape?: number[];
  used: boolean;
}

export interface TablePreview {
  name: string;
  rows: number;
  columns: number;
  /** For the first columns: the name, if it has one, and the first cells. */
  shown: { name?: string; cells: number[] }[];
  used?: Experiment['columns'];
}

export interface ReadingsPreview {
  /** What `x` is: degrees within one turn, the phases as they stand in the file, or the readings' numbers. */
  across: 'degrees' | 'phase' | 'order';
  x: Float64Array;
  y: Float64Array;
}

export interface Inspection {
  parts: Part[];
  table?: TablePreview;
  problem?: Refusal['problem'];
  summary?: RecordingSummary;
  readings?: ReadingsPreview;
  vacuum?: { count: number; variance: number };
  mode?: Float64Array;
}

const [ROWS, COLUMNS, POINTS, PARTS] = [5, 40, 3000, 40];

function previewOf(
  { name, rows, columns, header, cells }: Sheet,
  used?: Experiment['columns'],
): TablePreview {
  const shown = Array.from({ length: Math.min(columns, COLUMNS) }, (_, column) => ({
    name: header?.[column],
    cells: [...cells.subarray(column * rows, column * rows + Math.min(rows, ROWS))],
  }));
  return { name, rows, columns, shown, used };
}

function readingsOf({ phase, quadrature }: Recording, unit?: PhaseUnit): ReadingsPreview {
  const count = Math.min(quadrature.length, POINTS);
  const places = Float64Array.from({ length: count }, (_, i) => spreadIndex(i, count, quadrature.length));
  const y = places.map((at) => quadrature[at]);
  if (!phase) return { across: 'order', x: places.map((at) => at + 1), y };
  if (!unit) return { across: 'phase', x: places.map((at) => phase[at]), y };
  const degrees = places.map((at) => (phase[at] * RADIANS_IN[unit]) / RADIANS_IN.deg);
  const { min, max } = spread(degrees);
  return {
    across: 'degrees',
    x: max - min > 365 ? degrees.map((angle) => ((angle % 360) + 360) % 360) : degrees,
    y,
  };
}

export function inspection(
  { sheets, failures }: Contents,
  found: Experiment | InputError,
  settings: Settings,
): Inspection {
  const all = [...sheets, ...failures];
  const used = new Set(settings.only ? matching(all, settings.only) : all);
  const parts = familiesOf(all)
    .filter(([first]) => !('cells' in first && first.array && first.cells.length === 1))
    .slice(0, PARTS)
    .map(([first, ...others]) => ({
      pattern: others.length || /[,*#]/.test(first.label) ? familyOf(first.label) : first.label,
      label: first.label,
      count: others.length + 1,
      shape: 'cells' in first ? (first.shape ?? [first.rows, first.columns]) : undefined,
      used: used.has(first),
    }));
  if (found instanceof InputError) {
    const candidates = sheets.filter((sheet) => used.has(sheet));
    const sheet = candidates.find(({ name }) => found.message.includes(name)) ?? candidates.at(0);
    return {
      parts,
      table: sheet && previewOf(sheet),
      ...refusalFrom(found),
    };
  }
  const { recording, vacuum, mode, table, columns } = found;
  const summary = summarise(recording, settings.phaseUnit);
  const unit = phaseUnitOf(recording, settings.phaseUnit);
  const ofVacuum = vacuum && spread(vacuum.quadrature);
  const offset =
    unit && settings.offset === 'auto'
      ? automaticOffset(fitOf(recording, unit), summary.count, ofVacuum)
      : undefined;
  const notes = [summary.notes, vacuum?.notes ?? [], offset?.note ?? []].flat();
  const faults = [
    summary.faults,
    offset?.fault ?? [],
    vacuum ? vacuumRemarks(vacuum, summary.count).faults : [],
  ].flat();
  return {
    parts,
    table: previewOf(table, columns),
    summary: { ...summary, notes, faults },
    readings: readingsOf(recording, unit),
    vacuum: ofVacuum,
    mode,
  };
}
