/** Which column of a table is the phase, and which the quadrature. */
import { UNKNOWN_PHASE } from '../measurement/data-set.ts';
import { InputError, quoted } from '../parameters/input-error.ts';
import { roleOf, type Role } from './column-names.ts';
import { numbersIn, rawColumn, type Table } from './table.ts';

const SAMPLE_ROWS = 5000;

/** With fewer rows, the shape of a column says little. */
const ENOUGH_ROWS = 300;

/** So wide a table is no pair of columns, whatever is blank in it. */
const MANY_COLUMNS = 100;

const ADVICE = 'Name the columns in a header line, such as phase,quadrature';

function sampleOf(values: Float64Array): Float64Array {
  const count = Math.min(values.length, SAMPLE_ROWS);
  const sample = Float64Array.from(
    { length: count },
    (_, i) => values[Math.floor((i * values.length) / count)],
  );
  return sample.filter((value) => Math.abs(value) < UNKNOWN_PHASE).sort();
}

/** Phases stop short at the ends of their range. Readings thin out there, since each carries Gaussian noise. */
export function shapeOf(values: Float64Array): 'edges' | 'tails' | 'unclear' {
  const sample = sampleOf(values);
  if (sample.length < ENOUGH_ROWS) return 'unclear';
  const margin = (sample.at(-1)! - sample[0]) / 10;
  const low = sample.filter((value) => value <= sample[0] + margin).length / sample.length;
  const high = sample.filter((value) => value >= sample.at(-1)! - margin).length / sample.length;
  if (Math.min(low, high) > 0.05) return 'edges';
  return Math.max(low, high) < 0.035 && new Set(sample).size > 20 ? 'tails' : 'unclear';
}

/** Leaves out columns with neither a name nor a number, which spreadsheets put beside a table. */
export function filledColumns(table: Table): number[] {
  const all = Array.from({ length: table.columns }, (_, column) => column);
  const blank = (column: number) =>
    !table.header?.[column] &&
    rawColumn(table, column).every(Number.isNaN) &&
    table.locate(0, column).content === 'an empty cell';
  return all.length > MANY_COLUMNS ? all : all.filter((column) => !blank(column));
}

export const columnsNamed = ({ header = [] }: Table, role: Role) =>
  header.flatMap((name, column) => (roleOf(name) === role ? column : []));

export interface ColumnChoice {
  phase: number;
  quadrature: number;
  note?: string;
}

function byShape(table: Table, [first, second]: number[]): ColumnChoice {
  const [left, right] = [numbersIn(table, first), numbersIn(table, second)];
  const shapes = `${shapeOf(left)} ${shapeOf(right)}`;
  if (shapes === 'tails edges') {
    const note = `Took the second column of ${table.name} as the phase, since only it is spread like one.`;
    return { phase: second, quadrature: first, note };
  }
  const negative = (values: Float64Array) => values.some((value) => value < 0 && value > -UNKNOWN_PHASE);
  const confirmed = shapes === 'edges tails' || shapes === 'edges unclear';
  const reversed = shapes === 'unclear edges' || (!confirmed && negative(left) && !negative(right));
  if (shapes.startsWith('tails') || reversed) {
    throw new InputError(`The first column of ${table.name} does not look like phases. ${ADVICE}.`);
  }
  const note = confirmed ? undefined : `Took the first column of ${table.name} as the phase.`;
  return { phase: first, quadrature: second, note };
}

export function chooseColumns(table: Table): ColumnChoice {
  const { name, header = [] } = table;
  const filled = filledColumns(table);
  const phases = columnsNamed(table, 'phase');
  const named = columnsNamed(table, 'quadrature');
  const quadratures = named.length ? named : columnsNamed(table, 'value');

  if (filled.length === 2 && phases.length < 2) {
    const other = (column: number) => filled[1 - filled.indexOf(column)];
    const [clock] = columnsNamed(table, 'clock');
    if (clock !== undefined) {
      throw new InputError(
        `${name} needs a phase and a quadrature, and its column ${quoted(header[clock])} is neither.`,
      );
    }
    if (phases.length === 1) return { phase: phases[0], quadrature: other(phases[0]) };
    // Beside a phrase that we do not know, "Homodyne data" is more likely half of a title.
    if (named.length === 1 && !/\p{L}\s+\p{L}/u.test(header[other(named[0])]))
      return { phase: other(named[0]), quadrature: named[0] };
    return byShape(table, filled);
  }
  if (phases.length === 1 && quadratures.length === 1) {
    const [phase, quadrature] = [phases[0], quadratures[0]];
    const note = `Used the columns ${quoted(header[phase])} and ${quoted(header[quadrature])} of ${name}, and no others.`;
    return { phase, quadrature, note };
  }
  throw new InputError(
    `${name} has ${filled.length} columns, and it is not clear which is the phase and which the quadrature. ${ADVICE}; or set phases, if there is a column for each phase.`,
  );
}
