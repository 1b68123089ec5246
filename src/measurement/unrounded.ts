import { cachedOn } from '../numerics/cache.ts';
import { Random } from '../numerics/random.ts';
import { type DataSet, MAX_QUADRATURE } from './data-set.ts';
import { latticeStepOf } from './digitiser.ts';
import { tiltedQuantile } from './histograms.ts';
import { reachOf } from './reach.ts';

/** A finer lattice leaves no pattern that counts could show. */
const FINEST = 5e-4;
/** Below this step, slopes would change the variance by less than 10⁻⁴. */
const SLOPED = 0.025;
const SECTORS = 64;

/**
 * Digitised readings, each spread over its step as a histogram's are. In plain bins they would beat against the
 * edges, which biases a state and fails the test of its fit.
 */
export const unrounded = cachedOn((data: DataSet): DataSet => {
  const step = latticeStepOf(data);
  if (step < FINEST) return data;
  const { phase, quadrature } = data;
  const tiltAt = step < SLOPED ? () => 0 : tiltsOf(data, step);
  const random = Random.keyed('unrounded');
  const spread = quadrature.map((y, i) => {
    const moved = y + step * (tiltedQuantile(random.uniform(), tiltAt(phase[i], y)) - 0.5);
    return Math.abs(moved) < MAX_QUADRATURE ? moved : y;
  });
  return { ...data, quadrature: spread };
});

/** How the counts of the steps around a reading slope, among those at about its phase. */
function tiltsOf(data: DataSet, step: number) {
  const { phase, quadrature } = data;
  const middle = Math.ceil((2 * reachOf(data)) / step) + 1;
  const placeOf = (angle: number, y: number) =>
    (Math.round((angle * SECTORS) / (2 * Math.PI)) & (SECTORS - 1)) * (2 * middle + 1) +
    middle +
    Math.round((y - quadrature[0]) / step);
  const counts = new Float64Array(SECTORS * (2 * middle + 1));
  for (let i = 0; i < phase.length; i++) counts[placeOf(phase[i], quadrature[i])]++;
  return (angle: number, y: number) => {
    const at = placeOf(angle, y);
    return (counts[at + 1] - counts[at - 1]) / (4 * counts[at]);
  };
}
