/** One trace, taken while the phase was swept. */
import { spreadOf } from '../../measurement/calibration/spread.ts';
import { parsePhases } from '../../measurement/calibration/parameters.ts';
import { fitScan } from '../../measurement/scan/scan.ts';
import { linspace } from '../../numerics/grid.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { Cast } from './casts.ts';
import { chosenColumn, columnsNamed } from './columns.ts';
import type { Found, Layout } from './layouts.ts';
import { isReading, listed, numbersIn } from '../table.ts';

/** Takes a scan's reference out of the table, so that it is not mistaken for the readings. */
export function withReference(cast: Cast): { cast: Cast; reference?: Float64Array } {
  const {
    readings: [sheet, ...others],
    settings,
  } = cast;
  if (cast.reference) return { cast, reference: numbersIn(cast.reference, 0) };
  const byName = settings.phases || settings.scanFit !== 'auto' ? [] : columnsNamed(sheet, 'reference');
  const column = chosenColumn(sheet, settings, 'referenceColumn') ?? byName.at(0);
  if (column === undefined) return { cast };
  const rest = { ...sheet, aside: [...(sheet.aside ?? []), column] };
  return { cast: { ...cast, readings: [rest, ...others] }, reference: numbersIn(sheet, column) };
}

/** A reading that is to be skipped still takes its place in time. */
function withoutGaps(values: Float64Array): Float64Array {
  let last = 0;
  return values.map((value) => (last = isReading(value) ? value : last));
}

/** The phases of one trace in time order: a ramp in time or in a drive voltage, or else fitted. */
export function fromScan(
  { lists, ...found }: Found,
  { readings, settings }: Cast,
  reference?: Float64Array,
): Layout {
  const name = listed(readings);
  if (lists.length > 1 || found.binWidth)
    throw new InputError(
      `A scan is one trace in time order, and ${name} is not. Open one trace at a time.`,
      'scan',
    );
  const [{ quadrature }] = lists;
  if (reference && reference.length !== quadrature.length)
    throw new InputError(
      `The reference has ${reference.length} values, and ${name} has ${quadrature.length} readings.`,
      'referenceColumn',
    );
  if (!settings.phases) {
    const signals = reference
      ? (['reference'] as const)
      : settings.scanFit === 'auto'
        ? (['mean', 'variance'] as const)
        : [settings.scanFit];
    const values = withoutGaps(quadrature);
    const fringes = reference ? withoutGaps(reference) : values;
    const { phase, note, faults } = fitScan(name, fringes, [...signals], values);
    return {
      ...found,
      runs: [{ phase, quadrature }],
      unit: 'rad',
      fitted: true,
      notes: [...found.notes, note],
      faults: [...(found.faults ?? []), ...faults],
    };
  }
  const { degrees, range } = parsePhases(settings.phases);
  if (!range)
    throw new InputError('For a scan, phases must be FROM:TO, the degrees at its two ends.', 'phases');
  const [from, to] = degrees;
  const drive = reference && spreadOf(reference);
  if (drive && !(drive.max > drive.min))
    throw new InputError(`The reference of ${name} does not vary.`, 'referenceColumn');
  const phase = drive
    ? reference.map((value) => from + ((to - from) * (value - drive.min)) / (drive.max - drive.min))
    : linspace(from, to, quadrature.length);
  const note = `Took the phase to run evenly from ${from}° to ${to}°, ${drive ? 'from the reference’s least value to its greatest' : 'from the first reading to the last'}.`;
  return { ...found, runs: [{ phase, quadrature }], unit: 'deg', notes: [...found.notes, note] };
}
