import type { Random } from '../../../numerics/random.ts';
import type { DensityMatrix } from '../../../quantum/density-matrix.ts';
import type { Sampler } from '../sampler.ts';
import { sweep, untuned, warmed, warmUpOf } from '../sweep.ts';

/** Their own noise adds about 1% to the error. */
const DRAWS = 240;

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
  while (draws.length < DRAWS) {
    const swept = sweep(sampler, point, tuning, random);
    ({ point } = swept);
    if (tuning.sweeps < warmUpOf(sampler)) ({ point, tuning } = warmed(sampler, tuning, swept));
    else draws.push(sampler.state(point));
    yield;
  }
  return draws;
}
