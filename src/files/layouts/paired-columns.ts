/** Tables with a phase and a quadrature on each row. */
import { spreadOf } from '../../measurement/calibration/spread.ts';
import { phasesFromSetting, type ReadingSettings } from '../../measurement/calibration/parameters.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { Cast } from './casts.ts';
import { chooseColumns } from './column-pair.ts';
import {
  columnName,
  columnsNamed,
  namedPhaseColumn,
  phasesOfColumn,
  sharedUnit,
  valuesIn,
} from './columns.ts';
import { isList, type Sheet } from '../contents.ts';
import type { Layout } from './layouts.ts';
import { labelledDirection } from './lists.ts';
import { mixedKinds } from './mixed-rows.ts';
import { phasesIn } from './series.ts';
import { repeatsAnAxis, shapeOf } from './shapes.ts';
import { listed, rawColumn } from '../table.ts';

/** How many steps a column numbers, as 0, 1, 2… or 1, 2, 3… with many readings each. Otherwise 0. */
function stepCount(values: Float64Array): number {
  if (!values.every(Number.isInteger)) return 0;
  const { min, max } = spreadOf(values);
  const count = max - min + 1;
  return (min === 0 || min === 1) && count > 1 && 10 * count < values.length && new Set(values).size === count
    ? count
    : 0;
}

function numbersSteps(sheet: Sheet, settings: ReadingSettings): boolean {
  const column = namedPhaseColumn(sheet, settings) ?? (sheet.columns === 2 ? 0 : undefined);
  return column !== undefined && stepCount(rawColumn(sheet, column)) > 0;
}

function phasesOfSteps({ name }: Sheet, steps: Float64Array, { phases }: ReadingSettings) {
  const [count, { min }] = [stepCount(steps), spreadOf(steps)];
  const degrees = phasesFromSetting(phases, count);
  if (degrees.length !== count)
    throw new InputError(
      `phases lists ${degrees.length} phases, and ${name} numbers ${count} steps.`,
      'phases',
    );
  return { values: steps.map((step) => degrees[step - min]), unit: 'deg' as const, foreignUnit: undefined };
}

export function fromColumns({ readings, settings }: Cast): Layout {
  const phasesInNames = readings.length > 1 && phasesIn(readings.map(({ label }) => label));
  const parts = readings.map((sheet) => {
    const columns = chooseColumns(sheet, settings);
    const phases = valuesIn(sheet, columns.phase, settings);
    if (repeatsAnAxis(rawColumn(sheet, columns.quadrature))) {
      throw new InputError(
        `The column ${columnName(sheet, columns.quadrature)} of ${sheet.name} runs through the same even steps again and again, as the positions of bins do and readings do not. For histograms, add their counts and set layout to histogram.`,
        'layout',
      );
    }
    if (
      phasesInNames &&
      namedPhaseColumn(sheet, settings) === undefined &&
      phases.some((value) => value !== phases[0])
    ) {
      throw new InputError(
        `${sheet.name} has a phase in its name, but also a column that may be phases or times. Set phase-column if it is phases, and otherwise quadrature-column.`,
        'quadratureColumn',
      );
    }
    return {
      ...(settings.phases
        ? phasesOfSteps(sheet, phases, settings)
        : phasesOfColumn(sheet, columns.phase, phases)),
      quadrature: valuesIn(sheet, columns.quadrature, settings),
      columns,
    };
  });
  return {
    runs: parts.map(({ values, quadrature }) => ({ phase: values, quadrature })),
    unit: sharedUnit(parts, readings),
    foreignUnit: parts.find((part) => part.foreignUnit)?.foreignUnit,
    columns: parts[0].columns,
    notes: [parts[0].columns.note ?? [], parts.length > 1 ? `Pooled ${listed(readings)}.` : []].flat(),
    faults: readings.flatMap((sheet, k) => mixedKinds(sheet, parts[k].columns)),
  };
}

/** Whether the phases are to be looked for in a column, and not elsewhere. */
export function hasPhaseColumn({ readings, phases, settings }: Cast): boolean {
  const [sheet] = readings;
  if (isList(sheet) || settings.layout !== 'auto' || settings.phaseAveraged) return false;
  const named = namedPhaseColumn(sheet, settings) !== undefined;
  if (labelledDirection(sheet) && !named) return false;
  if (settings.phases || settings.scan || phases) {
    const unnamed =
      settings.phases &&
      !settings.scan &&
      !settings.quadratureColumn &&
      readings.length === 1 &&
      sheet.columns === 2 &&
      !sheet.header &&
      shapeOf(rawColumn(sheet, 0)) === 'edges';
    if (settings.phases && !settings.scan && readings.length === 1 && numbersSteps(sheet, settings))
      return true;
    if (!named && !unnamed) return false;
    const [rival, setting] = settings.scan
      ? ['scan cannot be set', 'scan']
      : settings.phases
        ? ['phases cannot be set', 'phases']
        : [`${phases!.name} cannot be used with it`, 'only'];
    throw new InputError(`${sheet.name} has phases of its own, so ${rival}.`, setting);
  }
  const perFile =
    readings.length > 1 &&
    (columnsNamed(sheet, 'clock').length > 0 ||
      (!!settings.quadratureColumn && !!phasesIn(readings.map(({ label }) => label))));
  if (named && sheet.columns > 4 * sheet.rows && sheet.columns > 20) return false; // A row for each phase.
  return named || !perFile;
}
