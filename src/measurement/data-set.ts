import { formatCount } from '../numerics/format.ts';
import { InputError } from '../parameters/input-error.ts';

/** Readings in the units of the code: vacuum variance 1/2, phases in radians. Never changed once made. */
export interface DataSet {
  /** Any finite angle: (φ + π, y) is the same reading as (φ, −y). */
  phase: Float64Array;
  /** What the detector read, Y = √η X + noise. */
  quadrature: Float64Array;
  /** The efficiency that an estimator corrects for. */
  eta: number;
  /** The phases were not measured but dealt out evenly, so nothing that depends on them has any noise. */
  phasesDealt?: boolean;
}

export const MAX_READINGS = 2e7;

/** 57 standard deviations of the vacuum, and far outside any state that fits in 100 levels. */
export const MAX_QUADRATURE = 40;

/** Phases this large mark a reading whose phase is unknown. */
export const UNKNOWN_PHASE = 1e6;

/** Names the first reading that no method can use. */
export function refuseReadings({ phase, quadrature }: DataSet): never {
  const known = (i: number) => Math.abs(phase[i]) < UNKNOWN_PHASE;
  const bad = quadrature.findIndex((y, i) => !(Math.abs(y) <= MAX_QUADRATURE && known(i)));
  const cause = known(bad)
    ? `its quadrature is ${quadrature[bad]}, and the limit is ±${MAX_QUADRATURE} where the vacuum has variance 1/2`
    : `its phase is ${phase[bad]}`;
  throw new InputError(`Reading ${bad + 1} cannot be used: ${cause}.`);
}

/** Readings as a caller holds them. */
export interface Readings {
  phase: ArrayLike<number>;
  quadrature: ArrayLike<number>;
  eta?: number;
}

/** A blank or a flag is no reading, though JavaScript would make it 0 or 1. */
const numberOf = (value: unknown) =>
  typeof value === 'number' || (typeof value === 'string' && value.trim()) ? Number(value) : NaN;

/** A new data set, so that nothing cached for an earlier one is used if the caller has changed the arrays. */
export function checkedData({ phase, quadrature }: Readings, eta: number): DataSet {
  const n = quadrature?.length;
  if (!n) throw new InputError('There are no readings.');
  if (phase.length !== n)
    throw new InputError(
      `There are ${formatCount(n)} quadratures but ${formatCount(phase.length ?? 0)} phases.`,
    );
  if (n > MAX_READINGS)
    throw new InputError(
      `There are ${formatCount(n)} readings, and the limit is ${formatCount(MAX_READINGS)}.`,
    );
  const doubles = (values: ArrayLike<number>) =>
    values instanceof Float64Array ? values.subarray() : Float64Array.from(values, numberOf);
  return { phase: doubles(phase), quadrature: doubles(quadrature), eta };
}
