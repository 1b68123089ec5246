/** The readings' moments in each arc of the phase, about the curve of their mean. */
import { linspace } from '../../numerics/grid.ts';
import { dot } from '../../numerics/lbfgs.ts';
import { rowsOf } from '../../numerics/matrix.ts';
import { spreadIndex } from '../pictures.ts';
import type { PhaseFit } from './phase-fit.ts';
import { curvesOf, SECTORS } from './stretches.ts';

/** More would find only errors that are too small to refuse. */
const MOST_READINGS = 60_000;
const MOST_ARCS = 40;
const USUAL_IN_ARC = 100;
const FEWEST_IN_ARC = 30;
/** In radians. It keeps the first and last of a few fixed phases inside their arcs. */
const MARGIN = 0.01;
/** The bins reach this many standard deviations either way. */
const REACH = 8;
const BINS = 257;
const CENTRES = linspace(-REACH, REACH, BINS);

export interface Arc {
  /** The mean of its phases, in radians from the middle of all. */
  angle: number;
  count: number;
  /** The mean of its readings, in standard deviations. */
  level: number;
  /** The share of its readings in each bin of their distance from the mean's curve. */
  shares: Float64Array;
}

/** The phases that are looked at, in radians. They repeat after `period`. */
export interface Course {
  middle: number;
  span: number;
  period: number;
}

export function arcsOf(
  phase: Float64Array,
  quadrature: Float64Array,
  radiansPerUnit: number,
  { middle, span, period }: Course,
  fit: PhaseFit,
): Arc[] {
  const used = Math.min(phase.length, MOST_READINGS);
  const arcs = Math.min(Math.ceil(used / USUAL_IN_ARC), MOST_ARCS);
  const [counts, angles, misses] = [0, 1, 2].map(() => new Float64Array(arcs));
  const bins = new Float64Array(arcs * BINS);
  const curves = curvesOf(fit);
  const deviation = Math.sqrt(fit.variance);
  const [arcsPerRadian, binsPerUnit] = [arcs / (span + MARGIN), (BINS - 1) / (2 * REACH * deviation)];
  for (let i = 0; i < used; i++) {
    const at = spreadIndex(i, used, phase.length);
    const given = phase[at] * radiansPerUnit;
    const angle = given - middle - period * Math.floor((given - middle) / period + 0.5);
    const arc = Math.floor(angle * arcsPerRadian + arcs / 2);
    const miss =
      quadrature[at] - curves[4 * (Math.floor((given * SECTORS) / (2 * Math.PI) + 0.5) & (SECTORS - 1))];
    const bin = Math.floor(miss * binsPerUnit + BINS / 2);
    if (!(arc >= 0 && arc < arcs && bin >= 0 && bin < BINS)) continue;
    counts[arc]++;
    angles[arc] += angle;
    misses[arc] += miss;
    bins[arc * BINS + bin]++;
  }
  const [, a, b] = fit.meanCurve!;
  return rowsOf(bins, BINS).flatMap((held, arc) => {
    const count = counts[arc];
    const angle = angles[arc] / count;
    const mean = misses[arc] / count + a * Math.cos(middle + angle) + b * Math.sin(middle + angle);
    const shares = held.map((value) => value / count);
    return count < FEWEST_IN_ARC ? [] : { angle, count, level: mean / deviation, shares };
  });
}

/** The mean and variance, in an arc, of a function that has these values at the bins. */
export function momentsOf({ shares }: Arc, values: Float64Array): { mean: number; variance: number } {
  let [mean, power] = [0, 0];
  for (let bin = 0; bin < BINS; bin++) {
    mean += shares[bin] * values[bin];
    power += shares[bin] * values[bin] ** 2;
  }
  return { mean, variance: power - mean ** 2 };
}

/** What that mean gains when the readings grow by a standard deviation. */
export function slopeOf({ shares }: Arc, values: Float64Array): number {
  let rise = 0;
  for (let bin = 1; bin < BINS - 1; bin++) rise += shares[bin] * (values[bin + 1] - values[bin - 1]);
  return rise / (CENTRES[2] - CENTRES[0]);
}

/** Polynomials of degree 1 and up, at the bins. Over all the readings and their negatives they are orthonormal. */
export function polynomialsOf(arcs: Arc[], highest: number): Float64Array[] {
  const weights = new Float64Array(BINS);
  for (const { shares } of arcs)
    for (let bin = 0; bin < BINS; bin++)
      weights[bin] += (shares[bin] + shares[BINS - 1 - bin]) / (2 * arcs.length);
  const polynomials = [CENTRES.map(() => 0), CENTRES.map(() => 1)];
  for (let norm = 1; polynomials.length < highest + 2;) {
    const [before, last] = polynomials.slice(-2);
    const next = CENTRES.map((x, bin) => x * last[bin] - norm * before[bin]);
    norm = Math.sqrt(
      dot(
        weights,
        next.map((value) => value * value),
      ),
    );
    // A coarse converter gives too few values for a higher degree.
    if (!(norm > 1e-4)) break;
    polynomials.push(next.map((value) => value / norm));
  }
  return polynomials.slice(2);
}
