import type { Random } from '../../../numerics/random.ts';
import type { DensityMatrix } from '../../../quantum/density-matrix.ts';
import type { Sampler } from '../sampler.ts';
import { sweep, untuned, type Walker, warmed, warmUpOf } from '../sweep.ts';

/** Their own noise adds about 1% to the error. */
const DRAWS = 240;

/** The draws of one brief chain, which starts from a rough estimate. */
export function* shortRun(
  sampler: Sampler,
  rough: DensityMatrix,
  readings: number,
  random: Random,
): Generator<undefined, DensityMatrix[]> {
  let walker: Walker<unknown> = { point: sampler.start(yield* sampler.prepare(rough), random) };
  let tuning = untuned(sampler, readings);
  const draws = [];
  while (draws.length < DRAWS) {
    const swept = sweep(sampler, walker, tuning, random);
    walker = swept;
    if (tuning.sweeps < warmUpOf(sampler)) ({ tuning, ...walker } = warmed(sampler, tuning, swept));
    else draws.push(sampler.state(swept.point));
    yield;
  }
  return draws;
}
