/** Phases that the files do not give: for a phase-averaged state, and the origin that lines a state up with a target. */
import { cachedOn } from '../numerics/cache.ts';
import { linspace } from '../numerics/grid.ts';
import { dot } from '../numerics/lbfgs.ts';
import { Random } from '../numerics/random.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { afterLoss } from '../quantum/loss.ts';
import { densityHarmonics } from '../quantum/marginal.ts';
import type { DataSet } from './data-set.ts';
import { spreadIndex } from './pictures.ts';

/**
 * Any phase is as good as any other for a reading of a phase-averaged state. Dealing the readings out in order of
 * size, by an irrational step round the circle, gives every range of phase the same histogram, so that an estimate
 * is symmetric where random phases would leave noise. No reading is changed or counted twice.
 */
export function dealtOverPhase(quadrature: Float64Array): Omit<DataSet, 'eta'> {
  const sizes = quadrature.map(Math.abs).sort();
  const phase = new Float64Array(sizes.length);
  for (let i = 0; i < sizes.length; i++) {
    const halfTurns = 2 * ((i * Math.SQRT2) % 1);
    phase[i] = Math.PI * (halfTurns % 1);
    if (halfTurns >= 1) sizes[i] *= -1;
  }
  return { phase, quadrature: sizes, phasesDealt: true };
}

/** A test of fit counts on the noise that dealing takes away. Random phases make the readings a true sample again. */
export const asSample = cachedOn((data: DataSet): DataSet => {
  if (!data.phasesDealt) return data;
  const random = Random.keyed('phase-averaged');
  return {
    phase: data.phase.map(() => 2 * Math.PI * random.uniform()),
    quadrature: data.quadrature,
    eta: data.eta,
  };
});

const DEGREES = 360;
const BINS = 129;
const MOST_USED = 200_000;
/** The share of the target's density that is spread over all phases, so that a wrong target's zeros do not decide. */
const BLUR = 0.1;

/** Row d holds the log density of the target's readings at d degrees. */
function logDensities(target: DensityMatrix, y: Float64Array): Float64Array {
  const harmonics = densityHarmonics(target, y);
  const table = new Float64Array(DEGREES * BINS);
  for (let degree = 0; degree < DEGREES; degree++) {
    const row = table.subarray(degree * BINS, (degree + 1) * BINS);
    for (let d = 0; d < target.size; d++) {
      const angle = (2 * Math.PI * d * degree) / DEGREES;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((wave) => (d ? 1 - BLUR : 1) * wave);
      for (let k = 0; k < BINS; k++)
        row[k] += cos * harmonics[2 * d * BINS + k] + sin * harmonics[(2 * d + 1) * BINS + k];
    }
  }
  return table.map((density) => Math.log(Math.max(density, 0) + 1e-3));
}

/** The degrees to add to every phase under which the target best explains the readings; of equals, the smallest. */
export function shiftTowards(
  target: DensityMatrix,
  { phase, quadrature, eta }: DataSet,
  reach: number,
): number {
  const table = logDensities(afterLoss(target, eta), linspace(-reach, reach, BINS));
  const counts = new Float64Array(DEGREES * BINS);
  const used = Math.min(phase.length, MOST_USED);
  for (let i = 0; i < used; i++) {
    const at = spreadIndex(i, used, phase.length);
    const position = (phase[at] * DEGREES) / (2 * Math.PI);
    const below = Math.floor(position);
    const row = ((below % DEGREES) + DEGREES) % DEGREES;
    const bin = Math.round(((quadrature[at] / reach + 1) * (BINS - 1)) / 2);
    counts[row * BINS + bin] += 1 - (position - below);
    counts[((row + 1) % DEGREES) * BINS + bin] += position - below;
  }
  const twice = new Float64Array(2 * table.length);
  twice.set(table);
  twice.set(table, table.length);
  const scoreAt = (shift: number) => dot(counts, twice.subarray(((shift + DEGREES) % DEGREES) * BINS)) / used;
  const shifts = Array.from({ length: DEGREES }, (_, k) => (k % 2 ? (k + 1) / 2 : -k / 2));
  const scores = shifts.map(scoreAt);
  const highest = Math.max(...scores);
  const best = shifts[scores.findIndex((score) => score > highest - 1e-9)];
  const [before, here, after] = [best - 1, best, best + 1].map(scoreAt);
  const curvature = 2 * here - before - after;
  const shift = best + (curvature > 1e-9 ? (after - before) / (2 * curvature) : 0);
  return Number((shift > 180 ? shift - DEGREES : shift).toFixed(2)) || 0;
}
