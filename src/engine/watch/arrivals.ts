import { inlinePool } from '../../estimators/tasks.ts';
import { solve } from '../../estimators/kernel/solve.ts';
import type { DataSet } from '../../measurement/data-set.ts';
import { foldedPhase, mirrorSign } from '../../measurement/phases.ts';
import { readingsPicture, type ReadingsPicture } from '../../measurement/pictures.ts';
import { cachedOn } from '../../numerics/cache.ts';
import type { Grid } from '../../numerics/grid.ts';
import type { Frame } from '../frame.ts';
import { exactWigner } from '../reference.ts';
import { sweepEnds } from './sweeps.ts';

export interface Arrivals {
  count: number;
  /** The last readings to arrive, oldest first, with their phases folded into [0, π). */
  latest: { phase: Float64Array; quadrature: Float64Array };
  /** Given once the readings are too many to draw one by one. */
  picture?: ReadingsPicture;
  /** All n readings lie within ± this. */
  reach: number;
  grid: Grid;
  wigner: Float64Array;
  bandwidth: number;
}

const MOST_DOTS = 3000;
const LATEST = 40;
const PHASE_STEPS = 2048;

const commonDivisor = (a: number, b: number): number => (b ? commonDivisor(b, a % b) : a);

/** A step that visits each of n places once, and spreads its first visits evenly. */
function goldenStride(n: number): number {
  let stride = Math.round((n * (Math.sqrt(5) - 1)) / 2);
  while (commonDivisor(stride, n) > 1) stride++;
  return stride;
}

/**
 * The order of arrival. A sweep holds the next readings of the sample, sorted by phase, so that at its end the
 * estimate is the one for that n. A file may be in any order, so it is `dealt` into the sweeps like cards.
 */
const orderOf = cachedOn((phase: Float64Array, dealt: boolean): Uint32Array => {
  const n = phase.length;
  const stride = dealt ? goldenStride(n) : 1;
  const order = new Uint32Array(n);
  const ends = sweepEnds(n);
  for (let sweep = 1; sweep < ends.length; sweep++) {
    const members = new Uint32Array(ends[sweep] - ends[sweep - 1]);
    const steps = new Uint16Array(members.length);
    const places = new Uint32Array(PHASE_STEPS + 1);
    for (let i = 0; i < members.length; i++) {
      members[i] = ((ends[sweep - 1] + i) * stride) % n;
      const step = Math.floor((foldedPhase(phase[members[i]]) / Math.PI) * PHASE_STEPS);
      steps[i] = sweep % 2 ? step : PHASE_STEPS - 1 - step;
      places[steps[i] + 1]++;
    }
    for (let step = 0; step < PHASE_STEPS; step++) places[step + 1] += places[step];
    for (let i = 0; i < members.length; i++) order[ends[sweep - 1] + places[steps[i]]++] = members[i];
  }
  return order;
});

function picked(data: DataSet, indices: Uint32Array): DataSet {
  const pick = (values: Float64Array) => {
    const chosen = new Float64Array(indices.length);
    for (let i = 0; i < indices.length; i++) chosen[i] = values[indices[i]];
    return chosen;
  };
  return { ...data, phase: pick(data.phase), quadrature: pick(data.quadrature) };
}

function estimateFrom(data: DataSet, { grid, settings, reference }: Frame) {
  const oracle = reference?.kind === 'truth' ? (on: Grid) => exactWigner(reference.rho, on) : undefined;
  return [...solve({ data, grid, oracle, pool: inlinePool, live: false }, settings)].at(-1)!;
}

/** The first `wanted` readings to arrive, and the kernel estimate from them alone. */
export function arrivals(data: DataSet, frame: Frame, wanted: number, dealt: boolean): Arrivals {
  const order = orderOf(data.phase, dealt).subarray(0, wanted);
  const count = order.length;
  const whole = count === data.phase.length;
  const arrived = whole ? data : picked(data, order);
  const { wigner, resolved } = whole ? frame : estimateFrom(arrived, frame);
  const { phase, quadrature } = picked(data, count > MOST_DOTS ? order.subarray(-LATEST) : order);
  return {
    count,
    latest: { phase: phase.map(foldedPhase), quadrature: quadrature.map((y, i) => mirrorSign(phase[i]) * y) },
    picture: count > MOST_DOTS ? readingsPicture(arrived) : undefined,
    reach: readingsPicture(data).reach,
    grid: frame.grid,
    wigner,
    bandwidth: Number(resolved.bandwidth),
  };
}
