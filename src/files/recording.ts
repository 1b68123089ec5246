/** From what files hold to one experiment's readings. */
import { readingParameters, type ReadingSettings } from '../measurement/calibration/parameters.ts';
import { withoutGlitches } from '../measurement/calibration/vacuum.ts';
import type { Recording } from '../measurement/recording.ts';
import { InputError } from '../parameters/input-error.ts';
import { parseValues } from '../parameters/parameter.ts';
import { type Cast, castsOf } from './layouts/casts.ts';
import { soundsLikeVacuum } from './column-names.ts';
import { findColumn } from './layouts/columns.ts';
import { type Contents, readContents, type Sheet } from './contents.ts';
import type { Layout } from './layouts/layouts.ts';
import { recordingOf } from './layouts/pooling.ts';
import { select, selectSide } from './layouts/selection.ts';
import type { NamedBytes, Progress } from './table.ts';
import { projectTraces } from './layouts/traces.ts';

const defaults = parseValues(readingParameters);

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
  recording.faults!.push(...(traces?.faults ?? []));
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
