/** The readings' moments in each arc of the phase, about the curve of their mean. */
import { linspace } from '../../numerics/grid.ts';
import { dot } from '../../numerics/lbfgs.ts';
import { rowsOf } from '../../numerics/matrix.ts';
import { sumOver } from '../../numerics/sum.ts';
import { addMultiple, combination } from '../vectors.ts';
import { angleOn, arcsPerRadian, type Course } from './course.ts';
import type { PhaseFit } from './phase-fit.ts';
import { sampleOf } from './sample.ts';
import { productsInto, zeroVectors } from './short-vectors.ts';
import { curvesOf, SECTORS } from './stretches.ts';

/** More would find only errors that are too small to refuse. */
export const MOST_READINGS = 60_000;
const MOST_ARCS = 40;
const USUAL_IN_ARC = 100;
const FEWEST_IN_ARC = 30;
/** The bins reach this many standard deviations either way. */
const REACH = 8;
const BINS = 257;
/** In χ² for each reading. A state that changes less loses little by a wrong scale. */
const LEAST_CHANGE = 0.01;
const CENTRES = linspace(-REACH, REACH, BINS);
const ONES = CENTRES.map(() => 1);
const SECTORS_PER_RADIAN = SECTORS / (2 * Math.PI);

export interface Arc {
  /** The mean of its phases, in radians from the middle of all. */
  angle: number;
  count: number;
  /** The mean of its readings, in standard deviations. */
  level: number;
  /** The share of its readings in each bin of their distance from the mean's curve. */
  shares: Float64Array;
}

/** For each arc: the counts in its bins, and the sums of its angles and of its distances from the mean's curve. */
function tally(
  phase: Float64Array,
  quadrature: Float64Array,
  radiansPerUnit: number,
  course: Course,
  arcs: number,
  curves: Float64Array,
  binsPerUnit: number,
) {
  const angles = new Float64Array(arcs);
  const misses = new Float64Array(arcs);
  const bins = new Float64Array(arcs * BINS);
  const perRadian = arcsPerRadian(course, arcs);
  for (let i = 0; i < phase.length; i++) {
    const given = phase[i] * radiansPerUnit;
    const angle = angleOn(course, given);
    const miss = quadrature[i] - curves[4 * (Math.floor(given * SECTORS_PER_RADIAN + 0.5) & (SECTORS - 1))];
    const arc = angle * perRadian + arcs / 2;
    const bin = miss * binsPerUnit + BINS / 2;
    if (!(arc >= 0 && arc < arcs && bin >= 0 && bin < BINS)) continue;
    angles[arc | 0] += angle;
    misses[arc | 0] += miss;
    bins[(arc | 0) * BINS + (bin | 0)]++;
  }
  return { angles, misses, bins };
}

export function arcsOf(
  phase: Float64Array,
  quadrature: Float64Array,
  radiansPerUnit: number,
  course: Course,
  fit: PhaseFit,
): Arc[] {
  const { middle } = course;
  const sample = sampleOf(phase, quadrature, MOST_READINGS);
  const arcs = Math.min(Math.ceil(sample.phase.length / USUAL_IN_ARC), MOST_ARCS);
  const deviation = Math.sqrt(fit.variance);
  const binsPerUnit = (BINS - 1) / (2 * REACH * deviation);
  const { angles, misses, bins } = tally(
    sample.phase,
    sample.quadrature,
    radiansPerUnit,
    course,
    arcs,
    curvesOf(fit),
    binsPerUnit,
  );
  const [, a, b] = fit.meanCurve!;
  return rowsOf(bins, BINS).flatMap((held, arc) => {
    const count = dot(held, ONES);
    const angle = angles[arc] / count;
    const mean = misses[arc] / count + a * Math.cos(middle + angle) + b * Math.sin(middle + angle);
    const shares = productsInto(held, held, ONES, 1 / count);
    return count < FEWEST_IN_ARC ? [] : { angle, count, level: mean / deviation, shares };
  });
}

const squares = new Float64Array(BINS);

/** The mean and variance, in each arc, of a function that has these values at the bins. */
export function momentsOf(arcs: Arc[], values: Float64Array): { mean: number; variance: number }[] {
  productsInto(squares, values, values);
  return arcs.map(({ shares }) => {
    const mean = dot(shares, values);
    return { mean, variance: dot(shares, squares) - mean * mean };
  });
}

/** What that mean gains when the readings grow by a standard deviation. */
export function slopeOf({ shares }: Arc, values: Float64Array): number {
  let rise = 0;
  for (let bin = 1; bin < BINS - 1; bin++) rise += shares[bin] * (values[bin + 1] - values[bin - 1]);
  return rise / (CENTRES[2] - CENTRES[0]);
}

/** Polynomials of degree 1 and up, at the bins. Over all the readings and their negatives they are orthonormal. */
export function polynomialsOf(arcs: Arc[], highest: number): Float64Array[] {
  const weights = combination(
    arcs.map(({ shares }) => shares),
    arcs.map(() => 0.5 / arcs.length),
  );
  addMultiple(weights, weights.toReversed(), 1);
  const polynomials = zeroVectors(highest + 2, BINS);
  polynomials[1].fill(1);
  for (let degree = 1, norm = 1; degree <= highest; degree++) {
    const [before, last, next] = polynomials.slice(degree - 1);
    addMultiple(productsInto(next, CENTRES, last), before, -norm);
    norm = Math.sqrt(dot(weights, productsInto(squares, next, next)));
    // A coarse converter gives too few values for a higher degree.
    if (!(norm > 1e-4)) return polynomials.slice(2, degree + 1);
    productsInto(next, next, ONES, 1 / norm);
  }
  return polynomials.slice(2);
}

/** Whether the readings' distribution about the mean's curve clearly changes with the phase, by Pearson's χ². */
export function changesShape(arcs: Arc[]): boolean {
  const total = sumOver(arcs, ({ count }) => count);
  const pooled = combination(
    arcs.map(({ shares }) => shares),
    arcs.map(({ count }) => count / total),
  );
  const degrees = (arcs.length - 1) * pooled.filter(Boolean).length;
  const inverses = pooled.map((share) => share && 1 / share);
  const weighted = ({ count, shares }: Arc) => count * dot(inverses, productsInto(squares, shares, shares));
  const excess = sumOver(arcs, weighted) - total - degrees;
  return excess > Math.max(3 * Math.sqrt(2 * degrees), LEAST_CHANGE * total);
}
