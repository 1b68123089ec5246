/**
 * A grid state can be round in all its low moments. But stretched over the wrong range of phase, its fine
 * detail is that of no state. So the likeliest state is fitted under several scales.
 */
import { chiSquareTail } from '../../numerics/special.ts';
import { sumOver } from '../../numerics/sum.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import type { Cells } from '../cells.ts';
import type { DataSet } from '../data-set.ts';
import { latticeStepOf } from '../digitiser.ts';
import { Likelihood } from '../likelihood.ts';
import { reachOf } from '../reach.ts';
import { unrounded } from '../unrounded.ts';
import { angleOn, arcsPerRadian, type Course, squaredSlip } from './course.ts';
import { chanceAmidScatter } from './lock-errors.ts';
import type { PhaseFit, Uncertain } from './phase-fit.ts';
import type { FoundScale } from './phase-scale.ts';
import { FALSE_ALARM } from './significance.ts';

interface Likeliest {
  rho: DensityMatrix;
  logLikelihood: number;
  /** No state on these levels gains more than this. */
  gap: number;
}

/** Maximum likelihood, which belongs to a later layer. */
export interface Fitter {
  /** The levels that the readings need. */
  levelsFor: (cells: Cells) => number;
  likeliest: (likelihood: Likelihood, start?: DensityMatrix) => Likeliest;
}

const ROWS_PER_RADIAN = 13;
const [WIDTH, FINEST_WIDTH] = [1 / 8, 1 / 64];
/** The offset is sought within this many standard errors of the one that the mean gives. */
const OFFSET_ERRORS = 3;
const MOST_LEVELS = 64;
/** A faint high level may not show in the farthest readings. Without it, a lower one on a wrong scale would stand in. */
const SPARE_LEVELS = 4;
/** Of a prior on the scale. The farther it is from 1, the more two fits differ by chance. */
const USUAL_ERROR = 0.05;
/** The errors of the scale that are tried, either way, until one that the moments rule out loses `HOPELESS` in χ². */
const ERRORS = [0.03, 0.07, 0.12, 0.18, 0.25, 0.33, 0.42];
const HOPELESS = 6;
/** In radians, for derivatives. */
const NUDGE = 1e-4;

/** A row for each arc. Its phase is counted from the middle and is not folded, so no scale moves a reading to another cell. */
function cellsAlong(data: DataSet, course: Course, width = WIDTH, offset = 0): Cells {
  const { phase, quadrature, eta } = data;
  const arcs = Math.ceil(course.span * ROWS_PER_RADIAN);
  const perRadian = arcsPerRadian(course, arcs);
  const bins = Math.floor((reachOf(data) + Math.abs(offset)) / width) + 1;
  const rows = Array.from({ length: arcs }, () => ({
    count: 0,
    sum: 0,
    squares: 0,
    counts: new Float64Array(2 * bins),
  }));
  for (let i = 0; i < phase.length; i++) {
    const angle = angleOn(course, phase[i]);
    const arc = Math.floor(angle * perRadian + arcs / 2);
    if (arc < 0 || arc >= arcs) continue;
    const row = rows[arc];
    row.count++;
    row.sum += angle;
    row.squares += angle * angle;
    row.counts[bins + Math.floor((quadrature[i] - offset) / width)]++;
  }
  const filled = rows.filter(({ count }) => count > 0);
  const counts = new Float64Array(2 * bins * filled.length);
  filled.forEach((row, k) => counts.set(row.counts, 2 * bins * k));
  return {
    eta,
    total: sumOver(filled, ({ count }) => count),
    phases: Float64Array.from(filled, ({ count, sum }) => sum / count),
    spreads: Float64Array.from(filled, ({ count, sum, squares }) =>
      Math.sqrt(12 * Math.max(squares / count - (sum / count) ** 2, 0)),
    ),
    width,
    bins,
    counts,
  };
}

const likelihoodAt = (cells: Cells, levels: number, scale: number, turn = 0) =>
  new Likelihood(
    {
      ...cells,
      phases: cells.phases.map((angle) => scale * angle + turn),
      spreads: cells.spreads.map((angle) => scale * angle),
    },
    levels,
  );

type Trial = Likeliest & { scale: number };

const likelier = <Fitted extends Likeliest>(a: Fitted, b: Fitted) =>
  b.logLikelihood > a.logLikelihood ? b : a;

/** In χ², and no more than a perfect fit of the `given` one would leave. */
const gainOf = (trial: Likeliest, given: Likeliest) =>
  2 * Math.max(trial.logLikelihood - given.logLikelihood - given.gap, 0);

/** The top of the parabola through three trials. */
function peakOf([a, b, c]: Trial[]): number {
  const slope = (from: Trial, to: Trial) => (to.logLikelihood - from.logLikelihood) / (to.scale - from.scale);
  const [rise, fall] = [slope(a, b), slope(b, c)];
  return (a.scale + b.scale + ((c.scale - a.scale) * rise) / (rise - fall)) / 2;
}

/** The trials at 1 and at the best scale. */
function search(
  room: number,
  trialAt: (scale: number, start?: DensityMatrix) => Trial,
): [given: Trial, best: Trial] {
  const given = trialAt(1);
  const trials = [given];
  let best = given;
  for (const sign of [1, -1]) {
    let last = given;
    for (const error of ERRORS) {
      trials.push((last = trialAt(1 + sign * error, last.rho)));
      best = likelier(best, last);
      if (2 * (best.logLikelihood - last.logLikelihood) > HOPELESS && error > room) break;
    }
  }
  const place = trials.sort((a, b) => a.scale - b.scale).indexOf(best);
  // A gain with no peak tells of no scale: the gap that a small one opens would lessen any misfit.
  if (best === given || place === 0 || place === trials.length - 1) return [given, given];
  return [given, likelier(best, trialAt(peakOf(trials.slice(place - 1)), best.rho))];
}

/** For each row: the score and information for a turn of it alone, what that does to the gain, and the gain's noise. */
function turnsOf(cells: Cells, given: Trial, best: Trial) {
  const chancesOf = ({ scale, rho }: Trial, turn?: number) =>
    likelihoodAt(cells, rho.size, scale, turn).probabilities(rho);
  const [before, fitted, turned] = [chancesOf(given), chancesOf(best), chancesOf(best, NUDGE)];
  return Array.from(cells.phases, (_, row) => {
    const sums = { score: 0, information: 0, effect: 0, noise: 0 };
    for (let cell = 2 * cells.bins * row; cell < 2 * cells.bins * (row + 1); cell++) {
      const count = cells.counts[cell];
      if (count === 0) continue;
      const slope = Math.log(turned[cell] / fitted[cell]) / NUDGE;
      const contrast = Math.log(fitted[cell] / before[cell]);
      sums.score += count * slope;
      sums.information += count * slope ** 2;
      sums.effect += count * slope * contrast;
      sums.noise += count * contrast ** 2;
    }
    return sums;
  });
}

/** The gain that is left against the likeliest offset, which also keeps the ends of half a circle from joining. */
function gainOverOffsets(
  data: DataSet,
  course: Course,
  offset: Uncertain,
  [given, best]: Trial[],
  { likeliest }: Fitter,
): number {
  // Only shifts by whole bins leave the likelihoods comparable.
  const width = Math.min(Math.max(offset.error / 2, FINEST_WIDTH), WIDTH);
  const shifted = (bins: number, { scale, rho }: Trial) => ({
    bins,
    ...likeliest(likelihoodAt(cellsAlong(data, course, width, bins * width), rho.size, scale), rho),
  });
  const reach = Math.round((OFFSET_ERRORS * offset.error) / width);
  const shifts = Array.from(
    { length: 2 * reach + 1 },
    (_, k) => Math.round(offset.value / width) + k - reach,
  );
  const rival = [...new Set([0, ...shifts])].map((bins) => shifted(bins, given)).reduce(likelier);
  return gainOf(likelier(shifted(0, best), shifted(rival.bins, best)), rival);
}

/**
 * The likeliest scale, if it is significant. `offset` is what the readings may still have, and `room` the largest
 * error that the moments allow. The state is the one that was
 * detected, so a wrong efficiency cannot mislead the test.
 */
export function scaleByLikelihood(
  sample: Pick<DataSet, 'phase' | 'quadrature'>,
  offset: Uncertain,
  { course, room }: { course: Course; room: number },
  fit: PhaseFit,
  fitter: Fitter,
): FoundScale | undefined {
  const digitised = { ...sample, eta: 1 };
  const data = unrounded(digitised);
  const cells = cellsAlong(data, course);
  const levels = fitter.levelsFor(cells) + SPARE_LEVELS;
  // A converter whose steps are as coarse as the finest fringes makes false ones, which no state fits.
  if (levels > MOST_LEVELS || latticeStepOf(digitised) * Math.sqrt(levels) > 1) return undefined;
  const [given, best] = search(room, (scale, start) => ({
    scale,
    ...fitter.likeliest(likelihoodAt(cells, levels, scale), start),
  }));
  const found = gainOf(best, given);
  const price = ((best.scale - 1) / USUAL_ERROR) ** 2;
  if (!(found > price && chiSquareTail(found - price, 1) < FALSE_ALARM)) return undefined;

  const gain = gainOverOffsets(data, course, offset, [given, best], fitter);
  const turns = turnsOf(cells, given, best);
  const noise = sumOver(turns, (turn) => turn.noise);
  // The two states also fit the noise in different ways, so they differ by more than the gain accounts for.
  const chiSquare = Math.max(gain * Math.min(found / noise, 1) - price, 0);
  const sensitivity = sumOver(turns, ({ effect }) => effect ** 2) / noise;
  const information = sumOver(turns, (turn) => turn.information) / cells.total;
  return {
    scale: best.scale,
    span: course.span,
    chance: chiSquareTail(chiSquare, 1),
    chanceOfLocks: chanceAmidScatter(chiSquare, sensitivity, turns, fit),
    // The mean square of a slip that grows evenly from 0.
    cost: (information * squaredSlip(best.scale - 1, course)) / 3,
  };
}
