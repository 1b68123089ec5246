/** From what files hold to one experiment's readings. */
import { readingParameters, type ReadingSettings } from '../measurement/calibration-parameters.ts';
import { withoutGlitches } from '../measurement/calibration-vacuum.ts';
import { UNKNOWN_PHASE } from '../measurement/data-set.ts';
import { allWithin } from '../measurement/extremes.ts';
import type { Recording } from '../measurement/recording.ts';
import { InputError } from '../parameters/input-error.ts';
import { optionName, parseValues } from '../parameters/parameter.ts';
import { soundsLikeVacuum } from './column-names.ts';
import { findColumn } from './columns.ts';
import { type Contents, readContents, type Sheet } from './contents.ts';
import { arrange, type Layout, type Run } from './layouts.ts';
import { checkReadingCount } from './limits.ts';
import { type Cast, castsOf, select, selectSide } from './selection.ts';
import { isReading, listed, type NamedBytes, OVERLOAD, type Progress } from './table.ts';
import { projectTraces } from './traces.ts';

export type { NamedBytes };

const defaults = parseValues(readingParameters);

function statedByAll(sheets: Sheet[], key: 'eta' | 'vacuumVariance'): number | undefined {
  const [first, ...others] = sheets.filter(({ stated }) => stated[key] !== undefined);
  const odd = others.find(({ stated }) => stated[key] !== first.stated[key]);
  if (odd)
    throw new InputError(`${first.name} and ${odd.name} state different values of ${optionName(key)}.`);
  return others.length + 1 === sheets.length ? first?.stated[key] : undefined;
}

function joined(name: string, runs: Run[]): { phase?: Float64Array; quadrature: Float64Array } {
  const count = runs.reduce((sum, run) => sum + run.quadrature.length, 0);
  checkReadingCount(name, count);
  const [first] = runs;
  if (runs.length === 1 && typeof first.phase !== 'number')
    return { phase: first.phase, quadrature: first.quadrature };
  const phase = first.phase === undefined ? undefined : new Float64Array(count);
  const quadrature = new Float64Array(count);
  let at = 0;
  for (const run of runs) {
    quadrature.set(run.quadrature, at);
    if (typeof run.phase === 'object') phase!.set(run.phase, at);
    else phase?.fill(run.phase!, at, at + run.quadrature.length);
    at += run.quadrature.length;
  }
  return { phase, quadrature };
}

/** Leaves out, and counts, the rows with no number and those whose phase is marked as unknown. */
function usableRows(name: string, { phase, quadrature }: ReturnType<typeof joined>) {
  const { length } = quadrature;
  const isBad = (i: number) => !isReading(quadrature[i]) || (!!phase && !Number.isFinite(phase[i]));
  const isUsable = (i: number) => !isBad(i) && !(phase && Math.abs(phase[i]) >= UNKNOWN_PHASE);
  let [bad, dropped] = [0, 0];
  const allUsable = allWithin(quadrature, OVERLOAD) && (!phase || allWithin(phase, UNKNOWN_PHASE));
  for (let i = 0; !allUsable && i < length; i++) {
    if (isUsable(i)) continue;
    dropped++;
    if (isBad(i)) bad++;
  }
  if (dropped === length)
    throw new InputError(
      bad
        ? `No row of ${name} can be used.`
        : `Every phase in ${name} is 10⁶ or more, which marks it as unknown.`,
    );
  const kept = (values: Float64Array) => {
    if (dropped === 0) return values;
    const result = new Float64Array(length - dropped);
    for (let i = 0, at = 0; i < length; i++) if (isUsable(i)) result[at++] = values[i];
    return result;
  };
  const notes = [
    bad ? `Skipped ${bad} of ${length} rows of ${name}, which hold no number.` : [],
    dropped > bad
      ? `Dropped ${dropped - bad} of ${length} rows, whose phase is marked as unknown (10⁶ or more).`
      : [],
  ].flat();
  return { phase: phase && kept(phase), quadrature: kept(quadrature), dropped, notes };
}

/** Notes on each of many files are alike, so the first few stand for the rest. */
const fewOf = (notes: string[]) => [...new Set(notes)].slice(0, 3);

function recordingOf(casts: Cast[]): { recording: Recording; layout: Layout } {
  const sheets = casts.flatMap(({ readings }) => readings);
  const name = listed(sheets);
  const layouts = casts.map(arrange);
  const [layout] = layouts;
  const odd = layouts.findIndex(({ unit }) => unit !== layout.unit);
  if (odd >= 0)
    throw new InputError(
      `${sheets[0].name} and ${casts[odd].readings[0].name} do not state the same phase unit.`,
    );
  const rows = usableRows(
    name,
    joined(
      name,
      layouts.flatMap(({ runs }) => runs),
    ),
  );
  const pooled = casts.length > 1 ? [`Pooled ${name}, each with its own phases.`] : [];
  const { phases, phaseAveraged } = casts[0].settings;
  const recording: Recording = {
    ...rows,
    name,
    stated: {
      eta: statedByAll(sheets, 'eta'),
      vacuumVariance: statedByAll(sheets, 'vacuumVariance'),
      phaseUnit: layout.unit,
    },
    phasesFromSetting: phases !== '' && !phaseAveraged,
    phasesFitted: layout.fitted,
    binWidth: layout.binWidth,
    foreignPhaseUnit: layout.foreignUnit,
    notes: [
      ...casts[0].notes,
      ...fewOf(sheets.flatMap(({ notes }) => notes)),
      ...layout.notes,
      ...pooled,
      ...rows.notes,
    ],
    warnings: fewOf(layouts.flatMap(({ warnings = [] }) => warnings)),
  };
  return { recording, layout };
}

function refuseConflicts({ scan, phaseAveraged, phases, referenceColumn, scanFit }: ReadingSettings) {
  if (phaseAveraged && (scan || phases))
    throw new InputError(
      `phase-averaged uses no phases, so ${scan ? 'scan' : 'phases'} cannot be set with it.`,
      'phaseAveraged',
    );
  if (!scan && (referenceColumn || scanFit !== 'auto'))
    throw new InputError(
      `${referenceColumn ? 'reference-column' : 'scan-fit'} applies only with scan.`,
      'scan',
    );
}

/** The vacuum needs no phases, and is laid out as the readings are where its own shape leaves that open. */
function vacuumCasts(sheets: Sheet[], { quadratureColumn, counts, skipBadRows }: ReadingSettings): Cast[] {
  const named = sheets.at(0)?.header?.find(soundsLikeVacuum);
  const hasColumn = sheets.every(
    (sheet) => sheet.columns > 1 && findColumn(sheet, quadratureColumn) !== undefined,
  );
  const settings = {
    ...defaults,
    phaseAveraged: true,
    quadratureColumn: named ?? (hasColumn ? quadratureColumn : ''),
    counts,
    skipBadRows,
  };
  return sheets.length ? castsOf(sheets, settings) : [];
}

export interface Experiment {
  recording: Recording;
  vacuum?: Recording;
  /** The temporal mode that raw traces were projected on. */
  mode?: Float64Array;
  /** The first table of readings, and the columns of it that were used. */
  table: Sheet;
  columns?: Layout['columns'];
}

/** The files of the readings, and those given as the vacuum and as the temporal mode. */
export interface Opened<Part> {
  files: Part;
  vacuum?: Part;
  mode?: Part;
}

export async function interpret(
  opened: Opened<Contents>,
  settings: ReadingSettings,
  progress?: Progress,
): Promise<Experiment> {
  refuseConflicts(settings);
  const selection = select(opened.files, settings);
  const [vacuumSheets, modeSheets] = (['vacuum', 'mode'] as const).map((part) => {
    if (opened[part] && selection[part].length)
      throw new InputError(`Give a ${part} file or ${part}-from, not both.`, `${part}From`);
    return opened[part] ? selectSide(opened[part], part) : selection[part];
  });
  let [casts, ofVacuum] = [castsOf(selection.signal, settings), vacuumCasts(vacuumSheets, settings)];
  const [table] = casts[0].readings;

  const readingsOf = (all: Cast[]) => all.flatMap(({ readings }) => readings);
  const areTraces = settings.layout.startsWith('trace');
  if (modeSheets.length && !areTraces && settings.layout !== 'auto')
    throw new InputError(
      `A temporal mode applies only to raw traces, and layout is ${settings.layout}.`,
      'layout',
    );
  const traces =
    areTraces || modeSheets.length
      ? await projectTraces(
          { signal: readingsOf(casts), vacuum: readingsOf(ofVacuum), mode: modeSheets },
          casts[0].settings,
          progress,
        )
      : undefined;
  if (traces) {
    const asReadings = (all: Cast[], sheets: Sheet[]) =>
      all.map((cast): Cast => {
        const layout = cast.readings[0].shape ? 'columns' : 'auto';
        return {
          ...cast,
          readings: sheets.splice(0, cast.readings.length),
          settings: { ...cast.settings, layout, phaseColumn: '', quadratureColumn: '' },
        };
      });
    [casts, ofVacuum] = [asReadings(casts, traces.signal), asReadings(ofVacuum, traces.vacuum)];
  }

  const { recording, layout } = recordingOf(casts);
  const averaged = settings.phaseAveraged
    ? ['Used no phases: the result is the state averaged over phase.']
    : [];
  recording.notes = [...selection.notes, ...(traces?.notes ?? []), ...recording.notes, ...averaged];
  recording.warnings!.push(...(traces?.warnings ?? []));
  for (const cast of ofVacuum) {
    const [{ rows, columns, header }] = cast.readings;
    if (layout.direction && !header && columns > 2)
      cast.settings = { ...cast.settings, layout: rows > columns ? 'columns' : 'rows' };
  }
  return {
    recording,
    vacuum: ofVacuum.length ? withoutGlitches(recordingOf(ofVacuum).recording) : undefined,
    mode: traces?.mode,
    table,
    columns: traces ? undefined : layout.columns,
  };
}

export async function readExperiment(
  opened: Opened<NamedBytes[]>,
  settings: Partial<ReadingSettings> = {},
  progress?: Progress,
) {
  const files = await readContents(opened.files, progress);
  const vacuum = opened.vacuum && (await readContents(opened.vacuum));
  const mode = opened.mode && (await readContents(opened.mode));
  return interpret({ files, vacuum, mode }, { ...defaults, ...settings }, progress);
}

export const readRecording = async (files: NamedBytes[], settings?: Partial<ReadingSettings>) =>
  (await readExperiment({ files }, settings)).recording;
