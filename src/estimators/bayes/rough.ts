import { cellsOf } from '../../measurement/cells.ts';
import type { DataSet } from '../../measurement/data-set.ts';
import { Likelihood } from '../../measurement/likelihood.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { chooseLevels } from '../maxlik/levels.ts';
import { climb, looseGap } from '../maxlik/maximise.ts';

const known = new WeakMap<DataSet, DensityMatrix>();

/** Maximum likelihood at a loose tolerance: the chains' start, and the yardstick of their fit. */
export function* roughEstimate(data: DataSet): Generator<undefined, DensityMatrix> {
  let rho = known.get(data);
  if (!rho) {
    const { levels } = yield* chooseLevels(data);
    const cells = cellsOf(data, levels);
    // A qubit's fit may be the state that is reported.
    const tolerance = levels > 2 ? { gap: looseGap(cells), steps: 1000 } : {};
    ({ rho } = yield* climb(new Likelihood(cells, levels), tolerance));
    known.set(data, rho);
  }
  return rho;
}
