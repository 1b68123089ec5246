/** Tables of raw traces, projected on a temporal mode so that each pulse becomes one reading. */
import { clippingFault } from '../../measurement/calibration/clipping.ts';
import type { ReadingSettings } from '../../measurement/calibration/parameters.ts';
import { normalised, principalMode, projected, type Traces } from '../../measurement/temporal-mode.ts';
import { InputError } from '../../parameters/input-error.ts';
import { columnsNamed, filledColumns, namedPhaseColumn, partOf, readingsColumn } from './columns.ts';
import type { Sheet } from '../contents.ts';
import { firstRow, refuseShape } from './lists.ts';
import { isEvenlySpaced, isMonotonic, shapeOf } from './shapes.ts';
import { listed, numbersIn, type Progress, rawColumn, transposed } from '../table.ts';

/** Below this the two halves of the pulses have found different modes, or none. */
const LEAST_AGREEMENT = 0.6;
/** A mode that misses more of the light than this costs more than most experiments' error on η. */
const NOTABLE_MISMATCH = 0.02;
const GRAVE_MISMATCH = 0.05;

interface TraceSet {
  sheet: Sheet;
  traces: Traces;
  phase?: { name: string; values: Float64Array };
}

function suppliedMode(sheets: Sheet[], settings: ReadingSettings): Float64Array {
  const candidates = sheets.filter(
    ({ cells }) => cells.length > 1 && !(sheets.length > 1 && isEvenlySpaced(cells)),
  );
  const [sheet] = candidates;
  const column =
    candidates.length === 1
      ? readingsColumn(sheet, { ...settings, phaseColumn: '', quadratureColumn: '' })
      : undefined;
  if (column === undefined)
    throw new InputError(
      `${listed(sheets)} must hold the temporal mode as one list, with or without its times.`,
      'mode',
    );
  const mode = numbersIn(sheet, column);
  if (!mode.some(Boolean))
    throw new InputError(`The temporal mode in ${sheet.name} is zero throughout.`, 'mode');
  return normalised(mode);
}

/** `samples` is the length of a trace, where it is already known. */
function traceSetOf(given: Sheet, settings: ReadingSettings, samples?: number): TraceSet {
  const { layout } = settings;
  const fits = (length: number) => length === samples || length - 1 === samples;
  const inColumns = layout === 'auto' ? !given.shape && fits(given.rows) : layout === 'trace-columns';
  if (inColumns && (given.shape || (layout === 'auto' && fits(given.columns)))) refuseShape(given);
  const sheet = inColumns ? transposed(given) : given;
  const clocks = columnsNamed(sheet, 'clock');
  let columns = filledColumns(sheet).filter((column) => clocks.length !== 1 || column !== clocks[0]);
  const spreadLikePhases = (column: number) =>
    columns.length > 1 && shapeOf(rawColumn(sheet, column)) === 'edges';
  const unnamed =
    !sheet.shape && spreadLikePhases(columns[0]) && !spreadLikePhases(columns[1]) ? columns[0] : undefined;
  const phase = namedPhaseColumn(sheet, settings) ?? unnamed;
  columns = columns.filter((column) => column !== phase);
  if (columns.length < 2)
    throw new InputError(
      `${sheet.name} is one list of numbers, and not raw traces of pulses × samples.`,
      'layout',
    );
  const from = Number(!sheet.shape && columns.length > 3 && isEvenlySpaced(firstRow(sheet, columns))); // The times of the samples.
  const valuesOf = (column: number) => numbersIn(partOf(sheet, column, from), 0);
  const values = phase === undefined ? undefined : valuesOf(phase);
  const numbersRows =
    values &&
    phase === unnamed &&
    !settings.phaseColumn &&
    values[1] - values[0] === 1 &&
    isMonotonic(values);
  return {
    sheet,
    traces: columns.map(valuesOf),
    phase:
      values && !numbersRows
        ? { name: columnsNamed(sheet, 'phase').includes(phase!) ? sheet.header![phase!] : 'phase', values }
        : undefined,
  };
}

/** A list of readings; or with their phases, two columns; or from phases × pulses × samples, a column for each phase. */
function projectedSheet({ sheet, traces, phase }: TraceSet, mode: Float64Array): Sheet {
  const readings = projected(traces, mode);
  const cells = phase ? new Float64Array(2 * readings.length) : readings;
  if (phase) [phase.values, readings].forEach((values, k) => cells.set(values, k * readings.length));
  const rows = sheet.shape?.at(-2) ?? readings.length;
  const header = phase && [phase.name, 'quadrature'];
  return { ...sheet, shape: undefined, aside: undefined, rows, columns: cells.length / rows, cells, header };
}

async function foundMode(signal: TraceSet[], vacuum: TraceSet[], progress?: Progress) {
  const name = listed(signal.map(({ sheet }) => sheet));
  const search = principalMode(
    signal.map(({ traces }) => traces),
    vacuum.map(({ traces }) => traces),
  );
  let step = search.next();
  for (; !step.done; step = search.next()) await progress?.(step.value);
  const { mode, agreement } = step.value;
  if (!(agreement > LEAST_AGREEMENT)) {
    throw new InputError(
      `No temporal mode stands out from the noise in the ${signal[0].traces.length} samples of ${name}. Supply the mode, or check that layout has the traces the right way round.`,
      'mode',
    );
  }
  // Each half misses 1 − agreement of the true mode, and both together half as much.
  const mismatch = (1 - agreement) / 2;
  const percent = `${Number((100 * mismatch).toPrecision(1))}%`;
  const rough = `The temporal mode that was found misses about ${percent} of the light and takes in some noise, which the intervals leave out. Supply the mode, or cut the traces to the pulse.`;
  const unchecked =
    'The temporal mode was found without traces of the vacuum, so it is right only if the detector’s noise is white.';
  return {
    mode,
    source: `their first principal component${vacuum.length ? ' above the vacuum’s' : ''}, which misses about ${percent} of the light`,
    faults: [
      ...(mismatch > NOTABLE_MISMATCH ? [{ text: rough, grave: mismatch > GRAVE_MISMATCH }] : []),
      ...(vacuum.length ? [] : [{ text: unchecked }]),
    ],
  };
}

/** The signal and the vacuum as readings, in one temporal mode of unit norm. */
export async function projectTraces(
  given: { signal: Sheet[]; vacuum: Sheet[]; mode: Sheet[] },
  settings: ReadingSettings,
  progress?: Progress,
) {
  const supplied = given.mode.length ? suppliedMode(given.mode, settings) : undefined;
  const signal = given.signal.map((sheet) => traceSetOf(sheet, settings, supplied?.length));
  const samples = supplied?.length ?? signal[0].traces.length;
  const vacuum = given.vacuum.map((sheet) => traceSetOf(sheet, { ...settings, phaseColumn: '' }, samples));
  const odd = [...signal, ...vacuum].find(({ traces }) => traces.length !== samples);
  if (odd) {
    const other = supplied
      ? `the mode in ${listed(given.mode)} has`
      : `those of ${signal[0].sheet.name} have`;
    throw new InputError(
      `The traces of ${odd.sheet.name} have ${odd.traces.length} samples, and ${other} ${samples}.`,
      supplied ? 'mode' : 'layout',
    );
  }
  const { mode, source, faults } = supplied
    ? { mode: supplied, source: `the mode in ${listed(given.mode)}`, faults: [] }
    : await foundMode(signal, vacuum, progress);
  const strongest = mode.reduce((best, value, k) => (Math.abs(value) > Math.abs(mode[best]) ? k : best), 0);
  const clipped = [...signal, ...vacuum].flatMap(({ sheet, traces }) =>
    clippingFault(sheet.name, traces[strongest], 'pulses’ peaks'),
  );
  return {
    signal: signal.map((set) => projectedSheet(set, mode)),
    vacuum: vacuum.map((set) => projectedSheet({ ...set, phase: undefined }, mode)),
    mode,
    notes: [`Projected traces of ${samples} samples on ${source}.`],
    faults: [...faults, ...clipped.slice(0, 1)],
  };
}
