/** The ways in which tables give each reading its phase. */
import { phasesFromSetting, type ReadingSettings } from '../../measurement/calibration/parameters.ts';
import type { Fault, PhaseUnit } from '../../measurement/recording.ts';
import { InputError } from '../../parameters/input-error.ts';
import { binnedLists } from './binned.ts';
import type { Cast } from './casts.ts';
import { chooseColumns } from './column-pair.ts';
import {
  columnName,
  filledColumns,
  namedPhaseColumn,
  phasesOfColumn,
  readingsColumn,
  valuesIn,
} from './columns.ts';
import { isList, type Sheet, shortName } from '../contents.ts';
import { holdsCounts } from './counts.ts';
import {
  type Direction,
  directionOf,
  labelledDirection,
  listIn,
  type Lists,
  listsOf,
  refuseShape,
} from './lists.ts';
import { mixedKinds } from './mixed-rows.ts';
import { fromColumns, hasPhaseColumn } from './paired-columns.ts';
import { fromScan, withReference } from './scan.ts';
import { phasesIn } from './series.ts';
import { listed, numbersIn } from '../table.ts';

/** Readings with a phase each, with one for all, or with none. */
export interface Run {
  phase?: Float64Array | number;
  quadrature: Float64Array;
}

export interface Layout {
  runs: Run[];
  unit?: PhaseUnit;
  foreignUnit?: string;
  /** The phases were fitted to a scan. */
  fitted?: boolean;
  binWidth?: number;
  /** How a matrix was read. */
  direction?: Direction;
  /** The columns of the first table that were used. */
  columns?: { phase?: number; quadrature: number };
  notes: string[];
  faults?: Fault[];
}

export type Found = Lists & Omit<Layout, 'runs'>;

function listsIn(cast: Cast): Found {
  const { readings, phases, settings } = cast;
  const [first] = readings;
  const asked = settings.layout === 'columns' || settings.layout === 'rows';
  const columnOf = (sheet: Sheet) => {
    if (isList(sheet)) return 0;
    if (asked || (!settings.quadratureColumn && labelledDirection(sheet))) return undefined;
    const column = readingsColumn(sheet, settings);
    const isPair = settings.phaseAveraged && filledColumns(sheet).length === 2;
    return column ?? (isPair ? chooseColumns(sheet, settings).quadrature : undefined);
  };
  const columns = readings.map(columnOf);
  const wide = readings.find((_, k) => columns[k] === undefined);
  if (!wide) {
    const lists = readings.map((sheet, k) => ({
      name: shortName(sheet),
      label: sheet.label,
      quadrature: isList(sheet) ? listIn(sheet, 0, settings) : valuesIn(sheet, columns[k]!, settings),
    }));
    const notes = isList(first)
      ? []
      : [`Used the column ${columnName(first, columns[0]!)} of ${first.name}.`];
    const faults = readings.flatMap((sheet, k) => mixedKinds(sheet, { quadrature: columns[k]! }));
    return { lists, columns: { quadrature: columns[0]! }, notes, faults };
  }
  if (settings.scan || (readings.length > 1 && !asked)) {
    throw new InputError(
      `${wide.name} has ${wide.columns} columns, and it is not clear which holds the readings. Set quadrature-column, or layout if they are raw traces.`,
      wide.columns > 8 ? 'layout' : 'quadratureColumn',
    );
  }
  if (settings.phaseAveraged && !asked && !labelledDirection(wide)) refuseShape(wide);
  const named = settings.layout === 'auto' && namedPhaseColumn(wide, settings) === 0;
  const direction = named ? 'rows' : directionOf(wide, settings, phases?.cells.length);
  const expected = (count: number) =>
    settings.phases ? phasesFromSetting(settings.phases, count) : phases?.cells;
  const parts = readings.map((sheet) => listsOf(sheet, direction, settings, expected));
  if (parts.length === 1) return { ...parts[0], direction };
  // Each table is one phase's readings, or one run's, in a block.
  if (!parts[0].phases)
    throw new InputError(
      `${listed(readings)} each have ${wide.columns} columns. With layout ${direction}, open one at a time, or head each ${direction.slice(0, -1)} with its phase.`,
      'layout',
    );
  const values = parts.flatMap((part) => Array.from(part.phases?.values ?? []));
  return {
    lists: parts.flatMap(({ lists }) => lists),
    phases: { ...parts[0].phases, values },
    direction,
    notes: [`Pooled ${listed(readings)}.`],
  };
}

/** The `phases` setting beats a list of phases, which beats what the names or the header say. */
function phasesFor(
  { lists, phases: own, binWidth }: Found,
  { readings, phases, settings }: Cast,
): NonNullable<Lists['phases']> {
  const name = listed(readings);
  const inNames =
    lists.length === readings.length && lists.length > 1
      ? phasesIn(lists.map(({ label }) => label))
      : undefined;
  if (settings.phases) {
    if (lists.length < 2)
      throw new InputError(
        `phases needs a file or a column for each phase, and ${name} is one list. If the phase was swept along it, set scan as well.`,
        'phases',
      );
    const values = phasesFromSetting(settings.phases, lists.length);
    if (values.length === lists.length) return { values, unit: 'deg', source: 'the setting' };
    throw new InputError(
      `phases lists ${values.length} phases, and ${name} has readings at ${lists.length}.`,
      'phases',
    );
  }
  if (phases && own?.source !== phases.name) {
    const listedPhases = phasesOfColumn(phases, 0, numbersIn(phases, 0));
    let { values } = listedPhases;
    // A histogram over both phase and quadrature has an edge more than it has phases.
    if (binWidth && values.length === lists.length + 1)
      values = values.subarray(1).map((edge, k) => (edge + listedPhases.values[k]) / 2);
    if (!isList(phases) || values.length !== lists.length) {
      throw new InputError(
        `${phases.name} holds ${phases.cells.length} phases, which is not one for each file, column, row or reading of ${name}.`,
        'phaseColumn',
      );
    }
    if (inNames && values.some((value, k) => value < values[k - 1]))
      throw new InputError(
        `${phases.name} is not in the order of the phases in the other files’ names. Leave it out.`,
        'only',
      );
    return { ...listedPhases, values, source: shortName(phases) };
  }
  if (own?.values.length === lists.length) return own;
  if (inNames) return { ...inNames, source: readings[0].array ? 'their names' : 'the files’ names' };
  throw new InputError(
    lists.length > 1
      ? `${name} ${readings.length > 1 ? 'hold' : 'holds'} readings but no phases. Set phases to FROM:TO in degrees, or add a file named phases.`
      : `${name} holds one list of numbers. It needs a column of phases, or a file like it for each other phase; or set scan if the phase was swept, or phase-averaged if it was random.`,
    'phases',
  );
}

/** A phase for every reading, in a table of the same shape. */
function fromTwin(phases: Sheet, sheet: Sheet, settings: ReadingSettings): Layout {
  const all = (table: Sheet) =>
    isList(table) ? valuesIn(table, 0, settings) : numbersIn(table, 0, table.columns);
  const { values, unit, foreignUnit } = phasesOfColumn(phases, 0, all(phases));
  return {
    runs: [{ phase: values, quadrature: all(sheet) }],
    unit,
    foreignUnit,
    notes: [`Took each reading’s phase from ${shortName(phases)}.`],
  };
}

export function arrange(given: Cast): Layout {
  const { cast, reference } = given.settings.scan ? withReference(given) : { cast: given };
  const { readings, phases, settings } = cast;
  const [first] = readings;
  const deep = readings.find(({ shape }) => shape);
  if (deep) refuseShape(deep);
  const { layout, phaseAveraged, scan } = settings;
  const binned = layout === 'histogram' || (layout === 'auto' && holdsCounts(first));
  const usesList = phases && !binned && !phaseAveraged && !scan && !settings.phases && readings.length === 1;
  if (usesList && phases.rows === first.rows && phases.columns === first.columns)
    return fromTwin(phases, first, settings);
  if (!binned && hasPhaseColumn(cast)) {
    const list = readings.find(isList);
    if (!list) return fromColumns(cast);
    throw new InputError(
      `${list.name} has one column and ${first.name} has ${first.columns}, so they cannot be opened together.`,
      'only',
    );
  }

  const found: Found = binned ? binnedLists(cast) : listsIn(cast);
  const { lists, ...rest } = found;
  if (scan) return fromScan(found, cast, reference);
  if (phaseAveraged)
    return {
      ...rest,
      runs: lists,
      notes: [...rest.notes, ...(readings.length > 1 ? [`Pooled ${listed(readings)}.`] : [])],
    };
  if (usesList && lists.length === 1 && isList(phases) && phases.rows === lists[0].quadrature.length)
    return fromTwin(phases, { ...first, columns: 1, cells: lists[0].quadrature }, settings);
  const { values, unit, foreignUnit, source } = phasesFor(found, cast);
  const at = (k: number) =>
    `${lists[k].name} at ${Number(values[k].toPrecision(5))}${unit === 'deg' ? '°' : ''}`;
  const note =
    lists.length > 1
      ? `Took ${lists.length} phases from ${source}: from ${at(0)} to ${at(lists.length - 1)}.`
      : `Took the phase from ${source}: ${at(0)}.`;
  return {
    ...rest,
    runs: lists.map(({ quadrature }, k) => ({ phase: values[k], quadrature })),
    unit,
    foreignUnit,
    notes: [...rest.notes, note],
  };
}
