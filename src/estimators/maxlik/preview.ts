import { cellsOf } from '../../measurement/cells.ts';
import { likelihoodOf } from '../../measurement/likelihood.ts';
import type { Problem } from '../estimator.ts';
import { MAX_LEVELS } from '../parameters.ts';
import { levelsReached } from './levels.ts';
import { climb, type Maximum, steepestSlope, type Work } from './maximise.ts';

/** Steps times levels squared: some twenty milliseconds. */
const EFFORT = 50_000;

/** A few steps on coarse cells, from the last answer if the readings still look like it. */
export function* roughFit(
  { data, previous }: Problem,
  wanted: number | 'auto',
  rank?: number,
): Work<Maximum> {
  const likelihoodOn = (levels: number) => likelihoodOf(cellsOf(data, levels, 2), levels);
  const reach = Math.min(levelsReached(cellsOf(data, 1)) + 1, MAX_LEVELS);
  const sized =
    wanted === 'auto' ? Math.abs((previous?.size ?? 0) - reach) <= 5 + reach / 4 : previous?.size === wanted;
  // From a state that fits badly, the few columns of a nearly pure start move more slowly than a fresh start.
  const near =
    previous && sized && steepestSlope(likelihoodOn(previous.size), previous) < 1.1 * data.phase.length;
  const levels = near ? previous.size : wanted === 'auto' ? reach : wanted;
  const steps = Math.min(Math.ceil(EFFORT / levels ** 2) + 4, near ? 25 : 40);
  return yield* climb(likelihoodOn(levels), { rank, start: near ? previous : undefined, gap: 1, steps });
}
