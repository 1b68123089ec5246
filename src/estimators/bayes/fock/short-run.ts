import type { Random } from '../../../numerics/random.ts';
import type { DensityMatrix } from '../../../quantum/density-matrix.ts';
import type { Sampler } from '../sampler.ts';
import { sweep, untuned, warmed, warmUpOf } from '../sweep.ts';

/** Between these, draws are taken for this much work: about 30 ms. */
const [FEWEST_DRAWS, MOST_DRAWS, WORK] = [200, 1000, 3e7];

/** The draws of one brief chain, which starts from a rough estimate. */
export function* shortRun(
  sampler: Sampler,
  rough: DensityMatrix,
  readings: number,
  random: Random,
): Generator<undefined, DensityMatrix[]> {
  let point = sampler.start(yield* sampler.prepare(rough), random);
  let tuning = untuned(sampler, readings);
  const draws = [];
  while (draws.length < (sampler.work < WORK ? MOST_DRAWS : FEWEST_DRAWS)) {
    const swept = sweep(sampler, point, tuning, random);
    ({ point } = swept);
    if (tuning.sweeps < warmUpOf(sampler)) ({ point, tuning } = warmed(sampler, tuning, swept));
    else draws.push(sampler.state(point));
    yield;
  }
  return draws;
}
