/** Which column of a table is the phase, and which the quadrature. */
import type { ReadingSettings } from '../../measurement/calibration/parameters.ts';
import { UNKNOWN_PHASE } from '../../measurement/data-set.ts';
import { InputError, quoted } from '../../parameters/input-error.ts';
import {
  chosenColumn,
  columnName,
  columnsNamed,
  filledColumns,
  LONG_RISE,
  namedPhaseColumn,
  readingsColumn,
  single,
} from './columns.ts';
import type { Sheet } from '../contents.ts';
import { isEvenlySpaced, shapeOf } from './shapes.ts';
import { rawColumn } from '../table.ts';

/** A ramp of fewer rows may be a few phases in even steps. */
const LONG_RAMP = 100;

const ADVICE =
  'Set phase-column and quadrature-column, or name the columns in a header line such as phase,quadrature';

interface ColumnChoice {
  phase: number;
  quadrature: number;
  note?: string;
}

/** A ramp of phases covers a whole number of half turns, to within its last step or a rounding. */
function spansHalfTurns(ramp: Float64Array): boolean {
  const span = Math.abs(ramp.at(-1)! - ramp[0]);
  const [step, inHalfTurns] = [span / (ramp.length - 1), (half: number) => Math.round(span / half) * half];
  return [Math.PI, 180].some(
    (half) => span < 8.5 * half && Math.abs(span - inHalfTurns(half)) < 1.5 * step + 0.002 * span,
  );
}

function byShape(sheet: Sheet, [first, second]: number[]): ColumnChoice {
  const [left, right] = [rawColumn(sheet, first), rawColumn(sheet, second)];
  const shapes = `${shapeOf(left)} ${shapeOf(right)}`;
  if (shapes === 'tails edges') {
    const note = `Took the second column of ${sheet.name} as the phase, since only it is spread like one.`;
    return { phase: second, quadrature: first, note };
  }
  const negative = (values: Float64Array) => values.some((value) => value < 0 && value > -UNKNOWN_PHASE);
  const confirmed = shapes === 'edges tails' || shapes === 'edges unclear';
  const reversed = shapes === 'unclear edges' || (!confirmed && negative(left) && !negative(right));
  if (shapes.startsWith('tails') || reversed) {
    throw new InputError(
      `The first column of ${sheet.name} does not look like phases. ${ADVICE}.`,
      'phaseColumn',
    );
  }
  const isRamp = left.length >= LONG_RISE && isEvenlySpaced(left);
  if (isRamp && left.length > LONG_RAMP && !spansHalfTurns(left))
    throw new InputError(
      `The first column of ${sheet.name} rises evenly, as times and row numbers do. If it is the phase, set phase-column to 1; if not, set scan or phase-averaged.`,
      'phaseColumn',
    );
  const doubt = isRamp ? ' It rises evenly; if it is the time, set scan.' : '';
  const note =
    confirmed && !doubt ? undefined : `Took the first column of ${sheet.name} as the phase.${doubt}`;
  return { phase: first, quadrature: second, note };
}

export function chooseColumns(sheet: Sheet, settings: ReadingSettings): ColumnChoice {
  const { name, header = [] } = sheet;
  const filled = filledColumns(sheet);
  const phase = namedPhaseColumn(sheet, settings);
  const chosen = chosenColumn(sheet, settings, 'quadratureColumn');
  if (phase !== undefined && phase === chosen)
    throw new InputError(
      `Column ${columnName(sheet, phase)} of ${name} cannot be both the phase and the quadrature.`,
      'phaseColumn',
    );

  if (filled.length === 2 && (phase !== undefined || columnsNamed(sheet, 'phase').length < 2)) {
    const other = (column: number) => filled[filled[0] === column ? 1 : 0];
    const [clock] = columnsNamed(sheet, 'clock').filter((column) => column !== phase && column !== chosen);
    if (clock !== undefined) {
      throw new InputError(
        `${name} needs a phase and a quadrature, and its column ${quoted(header[clock])} is neither. Set scan if the phase was swept, or phase-averaged if it was random.`,
        'scan',
      );
    }
    if (phase !== undefined) return { phase, quadrature: other(phase) };
    if (chosen !== undefined) return { phase: other(chosen), quadrature: chosen };
    const named = single(columnsNamed(sheet, 'quadrature'));
    // Beside a phrase that we do not know, "Homodyne data" is more likely half of a title.
    if (
      named !== undefined &&
      !/\p{L}\s+\p{L}/u.test(header[other(named)]) &&
      shapeOf(rawColumn(sheet, other(named))) !== 'tails'
    )
      return {
        phase: other(named),
        quadrature: named,
        note: `Took the column ${columnName(sheet, other(named))} of ${name} as the phase.`,
      };
    return byShape(sheet, filled);
  }
  const quadrature = phase === undefined ? undefined : readingsColumn(sheet, settings);
  if (phase !== undefined && quadrature !== undefined) {
    const note = `Used the columns ${columnName(sheet, phase)} and ${columnName(sheet, quadrature)} of ${name}, and no others.`;
    return { phase, quadrature, note };
  }
  const otherwise = 'set phases if there is a column or row for each phase, or layout if they are raw traces';
  throw new InputError(
    `${name} has ${filled.length} columns and ${sheet.rows} rows, and it is not clear which is the phase and which the quadrature. ${ADVICE}; or ${otherwise}.`,
    filled.length > 8 ? 'layout' : phase === undefined ? 'phaseColumn' : 'quadratureColumn',
  );
}
