/** The ways in which tables give each reading its phase. */
import { parsePhaseRange } from '../measurement/calibration-parameters.ts';
import type { PhaseUnit } from '../measurement/recording.ts';
import { linspace } from '../numerics/grid.ts';
import { InputError, quoted } from '../parameters/input-error.ts';
import { unitInColumnName } from './column-names.ts';
import { chooseColumns, columnsNamed, shapeOf } from './columns.ts';
import { baseName, mentionsPhase, patternOf, seriesOf, unitInFileName } from './file-names.ts';
import { listed, numbersIn, rawColumn, transposed, type Table } from './table.ts';

/** Readings with a phase each, or with one for all. */
export interface Run {
  phase: Float64Array | number;
  quadrature: Float64Array;
}

export interface Layout {
  runs: Run[];
  unit?: PhaseUnit;
  foreignUnit?: string;
  notes: string[];
}

export const isList = (table: Table) => table.columns === 1;

/** A long line of numbers is a list, and two long lines are a pair of columns. */
export const upright = (table: Table) =>
  table.rows <= 2 && table.columns > 2 && !table.header?.some(Boolean) ? transposed(table) : table;

function phaseColumn(table: Table, column: number) {
  const { unit, factor, foreign } = unitInColumnName(table.header?.[column] ?? '');
  const values = numbersIn(table, column);
  return {
    values: factor === 1 ? values : values.map((value) => value * factor),
    unit: unit ?? table.stated.phaseUnit ?? unitInFileName(table.name),
    foreignUnit: foreign && quoted(foreign),
  };
}

function fromColumns(tables: Table[]): Layout {
  const { ordered, alike, phases } = seriesOf(tables);
  if (!alike) {
    throw new InputError(
      `${ordered[0].name} and ${ordered[1].name} each have their own phases, and may be different experiments. Open one, or to pool them give them names that differ only in a number.`,
    );
  }
  const parts = ordered.map((table) => {
    const { phase, quadrature, note } = chooseColumns(table);
    const varies = () => rawColumn(table, phase).some((value, _, all) => value !== all[0]);
    if (phases && !columnsNamed(table, 'phase').length && varies()) {
      throw new InputError(
        `${table.name} has a phase in its name, but also a column that may be phases or times. Remove that column, or head it "phase".`,
      );
    }
    return { ...phaseColumn(table, phase), quadrature: numbersIn(table, quadrature), note };
  });
  const odd = parts.findIndex(({ unit }) => unit !== parts[0].unit);
  if (odd >= 0)
    throw new InputError(`${ordered[0].name} and ${ordered[odd].name} do not state the same phase unit.`);
  return {
    runs: parts.map(({ values, quadrature }) => ({ phase: values, quadrature })),
    unit: parts[0].unit,
    foreignUnit: parts.find((part) => part.foreignUnit)?.foreignUnit,
    notes: [
      ...parts.flatMap(({ note }) => note ?? []),
      ...(parts.length > 1 ? [`Pooled ${listed(ordered)}.`] : []),
    ],
  };
}

interface List {
  name: string;
  quadrature: Float64Array;
}

const listOf = (table: Table): List => ({ name: baseName(table.name), quadrature: numbersIn(table, 0) });

const columnsOf = (table: Table, word = 'column'): List[] =>
  Array.from({ length: table.columns }, (_, k) => ({
    name: `${word} ${k + 1}`,
    quadrature: numbersIn(table, k),
  }));

function paired(lists: List[], phases: ArrayLike<number>, source: string, unit?: PhaseUnit): Layout {
  const at = (k: number) =>
    `${lists[k].name} at ${Number(phases[k].toPrecision(5))}${unit === 'deg' ? '°' : ''}`;
  return {
    runs: lists.map(({ quadrature }, k) => ({ phase: phases[k], quadrature })),
    unit,
    notes: [`Took ${lists.length} phases from ${source}: from ${at(0)} to ${at(lists.length - 1)}.`],
  };
}

function fromSetting(tables: Table[], range: string): Layout {
  const refuse = (message: string) => new InputError(message, 'phases');
  const wide = tables.find((table) => !isList(table));
  if (
    wide &&
    (columnsNamed(wide, 'phase').length === 1 ||
      (wide.columns === 2 && shapeOf(rawColumn(wide, 0)) === 'edges'))
  ) {
    throw refuse(`${wide.name} has phases of its own, so phases cannot be set.`);
  }
  if (wide && tables.length > 1)
    throw refuse(`${wide.name} has ${wide.columns} columns, but a file for one phase has one.`);
  if (wide && wide.columns >= wide.rows) {
    throw refuse(
      `${wide.name} has ${wide.rows} rows and ${wide.columns} columns, so it is not clear that a column is a phase. Transpose it.`,
    );
  }
  if (wide && columnsNamed(wide, 'clock').length)
    throw refuse(`${wide.name} has a column of times or row numbers. Remove it.`);
  const lists = wide ? columnsOf(wide) : seriesOf(tables).ordered.map(listOf);
  if (lists.length < 2)
    throw refuse(`phases needs a file or a column for each phase, and ${tables[0].name} is one list.`);
  const phases = linspace(...parsePhaseRange(range), lists.length);
  if (wide && lists.every(({ quadrature }, k) => Math.abs(quadrature[0] - phases[k]) < 0.01)) {
    for (const list of lists) list.quadrature = list.quadrature.subarray(1); // The phases head their columns.
  }
  return paired(lists, phases, 'the setting', 'deg');
}

function fromPhaseFile(phaseFile: Table, tables: Table[]): Layout {
  const { values, unit, foreignUnit } = phaseColumn(phaseFile, 0);
  const source = baseName(phaseFile.name);
  const [only] = tables;
  if (tables.length === 1 && isList(only) && only.rows === values.length) {
    const runs = [{ phase: values, quadrature: numbersIn(only, 0) }];
    return { runs, unit, foreignUnit, notes: [`Took each reading’s phase from ${source}.`] };
  }
  let lists: List[] = [];
  if (tables.every(isList)) {
    const series = seriesOf(tables);
    lists = series.ordered.map(listOf);
    if (series.phases && values.some((value, k) => value < values[k - 1])) {
      throw new InputError(
        `${phaseFile.name} is not in the order of the phases in the other files’ names. Leave it out.`,
      );
    }
  } else if (tables.length === 1 && only.rows !== only.columns && columnsNamed(only, 'phase').length !== 1) {
    lists = only.rows === values.length ? columnsOf(transposed(only), 'row') : columnsOf(only);
  }
  if (lists.length === values.length) return { ...paired(lists, values, source, unit), foreignUnit };
  throw new InputError(
    `${phaseFile.name} holds ${values.length} phases, which is not one for each file, column or reading of ${listed(tables)}.`,
  );
}

function fromNames(tables: Table[]): Layout {
  const { ordered, phases } = seriesOf(tables);
  if (phases) return paired(ordered.map(listOf), phases.values, 'the files’ names', phases.unit);
  ordered.forEach(listOf); // A file that is no list of numbers at all is told so first.
  throw new InputError(
    tables.length > 1
      ? `${listed(ordered)} hold readings but no phases. Set phases to FROM:TO in degrees, or add a file named phases.`
      : `${tables[0].name} holds one list of numbers. It needs a column of phases, or a file like it for each other phase.`,
    'phases',
  );
}

/** The one list that is named for phases and is not part of a series. */
function findPhaseFile(tables: Table[]): Table | undefined {
  const patterns = tables.map(({ name }) => patternOf(name));
  const alone = (k: number) => patterns.indexOf(patterns[k]) === patterns.lastIndexOf(patterns[k]);
  const found = tables.filter((table, k) => isList(table) && mentionsPhase(table.name) && alone(k));
  return tables.length > 1 && found.length === 1 ? found[0] : undefined;
}

/** The `phases` setting beats a phase file, which beats the files' names. */
export function arrange(tables: Table[], range: string): Layout {
  const phaseFile = findPhaseFile(tables);
  const readings = tables.filter((table) => table !== phaseFile);
  if (range) return fromSetting(readings, range);
  if (phaseFile) return fromPhaseFile(phaseFile, readings);
  if (readings.every(isList)) return fromNames(readings);
  const list = readings.find(isList);
  if (!list) return fromColumns(readings);
  const wide = readings.find((table) => !isList(table))!;
  throw new InputError(
    `${list.name} has one column and ${wide.name} has ${wide.columns}, so they cannot be opened together.`,
  );
}
