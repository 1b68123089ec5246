import { type Cells, cellsOf } from '../../measurement/cells.ts';
import type { DataSet } from '../../measurement/data-set.ts';
import { freeParameters } from '../../measurement/fit.ts';
import { likelihoodOf } from '../../measurement/likelihood.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { MAX_LEVELS } from '../parameters.ts';
import { climb, looseGap, type Maximum, type Work } from './maximise.ts';

/**
 * Half of a bootstrap. The estimator's bias depends on how near the truth lies to the edge of the physical states,
 * which the readings cannot tell. So the experiment is repeated in two worlds that they allow, one on either side.
 */
export interface Arm {
  cells: Cells;
  /** The fit to the real readings, on this arm's levels. */
  estimate: DensityMatrix;
  /** The state that the repeats are drawn from. */
  world: DensityMatrix;
  resamples: DensityMatrix[];
}

export type Arms = [mixed: Arm, lean: Arm];

/** Resamples give only the size of errors, which cells this coarse raise by a few percent at most. */
const COARSENESS = 1.5;

export function* armsAbout(data: DataSet, best: Maximum, rank?: number): Work<Arms> {
  const { size, re } = best.rho;
  // Spare levels show a tail that the estimate's may hide. A smooth tail can skip a level, as a cat's does.
  const spare = re[size * size - 1] > 0.02 ? 1 : 2;
  const mixed = yield* mixedArm(data, best, Math.min(size + spare, MAX_LEVELS), rank);
  return [mixed, yield* leanArm(data, best, rank)];
}

/** The climb from the fully mixed state, stopped as far below the maximum as a true state would lie. */
function* mixedArm(data: DataSet, best: Maximum, levels: number, rank?: number): Work<Arm> {
  const cells = cellsOf(data, levels);
  const likelihood = likelihoodOf(cells, levels);
  const gap = looseGap(cells);
  const top = levels === best.rho.size ? best : yield* climb(likelihood, { rank, gap, start: best.rho });
  const enough = top.logLikelihood - 0.75 * freeParameters(top.rho, cells);
  const world = rank ? top : yield* climb(likelihood, { gap, enough });
  return { cells: cellsOf(data, levels, COARSENESS), estimate: top.rho, world: world.rho, resamples: [] };
}

/** The lowest rank that Akaike's rule would not raise. */
function* leanArm(data: DataSet, best: Maximum, highest = best.rho.size): Work<Arm> {
  const levels = best.rho.size;
  const cells = cellsOf(data, levels);
  let world = best.rho;
  for (let rank = 1; rank < Math.min(highest, levels); rank++) {
    const fit = yield* climb(likelihoodOf(cells, levels), {
      rank,
      gap: looseGap(cells),
      start: best.rho,
      steps: 300,
    });
    if (best.logLikelihood - fit.logLikelihood > 2 * (levels - rank) + 1) continue;
    world = fit.rho;
    break;
  }
  return { cells: cellsOf(data, levels, COARSENESS), estimate: best.rho, world, resamples: [] };
}
