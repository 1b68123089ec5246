import { cellsOf } from '../../measurement/cells.ts';
import type { DataSet } from '../../measurement/data-set.ts';
import { Likelihood } from '../../measurement/likelihood.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { chooseLevels } from '../maxlik/levels.ts';
import { climb } from '../maxlik/maximise.ts';

const known = new WeakMap<DataSet, DensityMatrix>();

/** Maximum likelihood at a loose tolerance: the first picture, the chains' start, and the yardstick of their fit. */
export function* roughEstimate(data: DataSet): Generator<undefined, DensityMatrix> {
  let rho = known.get(data);
  if (!rho) {
    const { levels } = yield* chooseLevels(data);
    const gap = 1 + 0.005 * Math.sqrt(data.phase.length);
    ({ rho } = yield* climb(new Likelihood(cellsOf(data, levels), levels), { gap, steps: 1000 }));
    known.set(data, rho);
  }
  return rho;
}
