import type { Cells } from '../../measurement/cells.ts';
import { expectedCounts, Likelihood } from '../../measurement/likelihood.ts';
import { completed } from '../../numerics/cache.ts';
import { Random } from '../../numerics/random.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { climb, looseGap } from './maximise.ts';

export interface Resampling {
  cells: Cells;
  /** The state that the readings are drawn from. The fits are on its levels. */
  world: DensityMatrix;
  rank?: number;
  /** One for each resample: the key of its random stream. */
  keys: string[];
}

/** Repeats the experiment on a known state, at the same phases, and fits each repeat. */
export function resample({ cells, world, rank, keys }: Resampling): DensityMatrix[] {
  const means = expectedCounts(cells, world);
  const gap = looseGap(cells);
  return keys.map((key) => {
    const random = Random.keyed(key);
    const counts = new Float64Array(means.length);
    let total = 0;
    for (let cell = 0; cell < means.length; cell++) total += counts[cell] = poisson(means[cell], random);
    const likelihood = new Likelihood({ ...cells, counts, total }, world.size);
    return completed(climb(likelihood, { rank, gap, start: world, steps: 1000 })).rho;
  });
}

/** By inversion for a small mean, and otherwise a normal with the first Cornish–Fisher correction. */
function poisson(mean: number, random: Random): number {
  if (mean > 25) {
    const z = random.normal();
    return Math.max(Math.round(mean + Math.sqrt(mean) * z + (z * z - 1) / 6), 0);
  }
  let count = 0;
  for (let term = Math.exp(-mean), left = random.uniform() - term; left > 0; left -= term)
    term *= mean / ++count;
  return count;
}
