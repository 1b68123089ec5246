/**
 * On part of a circle, phases on a wrong scale bend the mean and the variance too little for a general test to see, and
 * still spoil the state. But for every state, a polynomial of degree k in the readings has a mean with only the
 * harmonics k, k − 2, … of the phase. So the scale is fitted under which such curves explain the readings best.
 */
import { dot } from '../../numerics/lbfgs.ts';
import { chiSquareTail } from '../../numerics/special.ts';
import { sumOver } from '../../numerics/sum.ts';
import { combination } from '../vectors.ts';
import { type Arc, momentsOf, polynomialsOf, slopeOf } from './arc-moments.ts';
import { type Course, squaredSlip } from './course.ts';
import { chanceAmidScatter } from './lock-errors.ts';
import type { PhaseFit, Uncertain } from './phase-fit.ts';
import { judgeAgainst } from './regression.ts';
import { productsInto, zeroVectors } from './short-vectors.ts';

const HIGHEST_DEGREE = 16;
const [LEAST_SCALE, GREATEST_SCALE, STEP] = [0.69, 1.41, 0.02];
/** In the units of χ². The search does not go on past a scale that loses this much. */
const HOPELESS = 10;
/** In the same units, the misfit beyond chance that halves a scale's gain. */
const HALVING_MISFIT = 40;
/** Of the fidelity: the least that is worth naming, and one that is not worth a finer search. */
export const LEAST_SCALE_COST = 0.005;
const NEGLIGIBLE_COST = 2e-4;
/** The mean shows nearly all that a turn does to a state, and the other moments only a small part. */
const WEIGHT_OF_MEAN = 0.15;

const average = (values: number[]) => values.reduce((a, b) => a + b) / values.length;

/** The cosine and sine of each harmonic, in each arc. */
function wavesAt(scale: number, arcs: Arc[], highest: number): Float64Array[][] {
  const [cosines, sines] = [zeroVectors(highest + 1, arcs.length), zeroVectors(highest + 1, arcs.length)];
  for (let k = 0; k < arcs.length; k++) writeHarmonics(scale * arcs[k].angle, k, cosines, sines);
  return cosines.map((cos, harmonic) => [cos, sines[harmonic]]);
}

function writeHarmonics(angle: number, at: number, cosines: Float64Array[], sines: Float64Array[]) {
  for (let harmonic = 0; harmonic < cosines.length; harmonic++) {
    cosines[harmonic][at] = Math.cos(harmonic * angle);
    sines[harmonic][at] = Math.sin(harmonic * angle);
  }
}

const derivativesOf = (waves: Float64Array[][]) =>
  waves.map(([cos, sin], harmonic) => [sin.map((v) => -harmonic * v), cos.map((v) => harmonic * v)]);

/** The mean of one polynomial along the arcs. None if it does not depend on the phase. `offset` is in standard deviations. */
function momentOf(
  arcs: Arc[],
  polynomial: Float64Array,
  degree: number,
  givenWaves: Float64Array[][],
  offset: Uncertain,
) {
  const inArcs = momentsOf(arcs, polynomial);
  const typical = average(inArcs.map(({ variance }) => variance));
  // A few far readings make most of a high moment's variance, and an arc may by chance have none of them.
  const least = typical * (degree > 2 ? 0.5 : 0.01);
  const errors = arcs.map(({ count }, k) => Math.sqrt(Math.max(inArcs[k].variance, least) / count));
  const means = arcs.map(({ level }, k) => (degree > 1 ? inArcs[k].mean : level));
  const centre = degree % 2 ? 0 : average(means);
  const noise = average(errors.map((error) => error ** 2));
  const power = average(means.map((mean) => (mean - centre) ** 2)) - noise;
  if (!(noise > 0 && power > noise)) return [];

  const harmonics = Array.from({ length: Math.ceil(degree / 2) }, (_, k) => degree - 2 * k);
  const size = Math.sqrt(power / harmonics.length);
  const weights = new Float64Array(errors.map((error) => 1 / error));
  // The mean's constant is the detector's offset. A scale that needs a far larger one than was seen is a coincidence.
  const constants = degree === 1 ? [Math.hypot(offset.value, offset.error)] : degree % 2 ? [] : [size];
  const shapesOf = (waves: Float64Array[][]) => {
    const waving = harmonics.flatMap((harmonic) => waves[harmonic]);
    return zeroVectors(waving.length + constants.length, arcs.length).map((shape, k) =>
      productsInto(shape, waving.at(k) ?? waves[0][0], weights, k < waving.length ? size : constants[0]),
    );
  };
  const judge = judgeAgainst(
    shapesOf(givenWaves),
    new Float64Array(means.map((mean, k) => (mean - centre) / errors[k])),
  );
  return {
    degree,
    polynomial,
    errors,
    /** Roughly, the Fisher information that a reading gives through it about a turn of the state. */
    information:
      ((degree > 1 ? 1 : WEIGHT_OF_MEAN) * power * average(harmonics.map((harmonic) => harmonic ** 2))) /
      typical,
    shapesOf,
    judge: (waves: Float64Array[][]) => judge(shapesOf(waves)),
  };
}

type Moment = Exclude<ReturnType<typeof momentOf>, never[]>;

function trialOf(scale: number, arcs: Arc[], moments: Moment[]) {
  const waves = wavesAt(scale, arcs, moments.at(-1)!.degree);
  const fits = moments.map(({ judge }) => judge(waves));
  // What the scale does not explain, such as bent phases or a source that was not steady, counts against it.
  const expected = arcs.length * fits.length;
  const excess = sumOver(fits, ({ misfit }) => misfit) - expected - 2 * Math.sqrt(2 * expected);
  const noise = 1 + Math.max(excess, 0) / HALVING_MISFIT;
  return { scale, waves, fits, gain: sumOver(fits, ({ gain }) => gain) / noise };
}

type Trial = ReturnType<typeof trialOf>;

/**
 * The gain assumes that the moments are independent, but they share their readings, and the error of the offset about
 * which they were taken. This is its true variance over the assumed one.
 */
function inflationOf(arcs: Arc[], moments: Moment[], foretold: Float64Array[], offsetError: number): number {
  const polynomials = moments.map(({ polynomial }) => polynomial);
  let [variance, slope] = [0, 0];
  arcs.forEach((arc, k) => {
    const weights = moments.map(({ errors }, m) => foretold[m][k] / errors[k]);
    const contrast = combination(polynomials, weights);
    variance += momentsOf([arc], contrast)[0].variance / arc.count;
    slope += slopeOf(arc, contrast);
  });
  const assumed = sumOver(foretold, (values) => dot(values, values));
  return Math.max((variance + (slope * offsetError) ** 2) / assumed, 0.5);
}

/** For each arc, what an error of its phase does to the gain's contrast, and what the fit leaves to show for one. */
function turnsOf({ waves, fits }: Trial, moments: Moment[], foretold: Float64Array[]) {
  const derivatives = derivativesOf(waves);
  const slopes = moments.map(({ shapesOf }, m) => combination(shapesOf(derivatives), fits[m].coefficients()));
  const residuals = fits.map((one) => one.residuals);
  return Array.from(slopes[0], (_, k) => {
    const along = (values: Float64Array[]) =>
      slopes.reduce((sum, slope, m) => sum + slope[k] * values[m][k], 0);
    return { effect: along(foretold), score: along(residuals), information: along(slopes) };
  });
}

/** A factor on the phases. */
export interface FoundScale {
  scale: number;
  /** Of the phases, in radians. */
  span: number;
  /** That of so clear a choice if the phases are right, and if each has a small error of its own. */
  chance: number;
  chanceOfLocks: number;
  /** Roughly, the fidelity that is lost by ignoring it. */
  cost: number;
}

function momentsAlong(arcs: Arc[], offset: Uncertain): Moment[] {
  // A curve of degree k can be made to pass through any k + 1 arcs.
  const polynomials = polynomialsOf(arcs, Math.min(HIGHEST_DEGREE, arcs.length - 2));
  const waves = wavesAt(1, arcs, polynomials.length);
  return polynomials.flatMap((polynomial, k) => momentOf(arcs, polynomial, k + 1, waves, offset));
}

/**
 * The scale that suits the moments best, unless ignoring it costs little. `room` is the largest error
 * of the scale that they allow.
 */
export function scaleByMoments(
  arcs: Arc[],
  course: Course,
  fit: PhaseFit,
): { found?: FoundScale; room: number } {
  const deviation = Math.sqrt(fit.variance);
  const offset = { value: fit.offset!.value / deviation, error: fit.offset!.error / deviation };
  const moments = momentsAlong(arcs, offset);
  if (moments.length === 0) return { room: Infinity };

  const trials: Trial[] = [];
  const best = () => trials.reduce((a, b) => (b.gain > a.gain ? b : a));
  for (const step of [STEP, -STEP]) {
    for (let scale = 1 + step; scale > LEAST_SCALE && scale < GREATEST_SCALE; scale += step) {
      trials.push(trialOf(scale, arcs, moments));
      if (trials.at(-1)!.gain < -HOPELESS) break;
    }
  }
  const room = Math.max(...trials.map(({ scale, gain }) => (gain > -HOPELESS ? Math.abs(scale - 1) : 0)));
  const information = sumOver(moments, (moment) => moment.information);
  const costOf = (error: number) => information * squaredSlip(error, course);
  // A bright state tells far finer steps apart, and its cost depends on them.
  for (let step = STEP / 2; step === STEP / 2 || costOf(step) > NEGLIGIBLE_COST; step /= 2) {
    const { scale: near, gain } = best();
    // A scale that suits the readings worse than 1 does is over twice as far from 1 as the best.
    const farthest = gain > 0 ? Math.abs(near - 1) + step : Math.abs(near - 1) / 2;
    if (costOf(farthest) < LEAST_SCALE_COST) return { room };
    const nearby = gain > 0 ? [near - step, near + step] : [(1 + near) / 2];
    trials.push(...nearby.map((scale) => trialOf(scale, arcs, moments)));
  }
  const { scale, gain, fits } = best();
  const plainGain = sumOver(fits, (one) => one.gain);
  if (!(gain > 0 && costOf(scale - 1) > LEAST_SCALE_COST)) return { room };
  const foretold = fits.map((one) => one.foretold());
  const inflation = inflationOf(arcs, moments, foretold, offset.error);
  const turns = turnsOf(best(), moments, foretold);
  const noise = inflation * sumOver(foretold, (values) => dot(values, values));
  const sensitivity = sumOver(turns, ({ effect }) => effect ** 2) / noise;
  const found = {
    scale,
    span: course.span,
    chance: chiSquareTail(gain / inflation, 1),
    chanceOfLocks: chanceAmidScatter(plainGain / inflation, sensitivity, turns, fit),
    cost: costOf(scale - 1),
  };
  return { found, room };
}
