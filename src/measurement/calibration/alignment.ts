/** The origin of phase that lines a state up with a target. */
import { linspace } from '../../numerics/grid.ts';
import { dot } from '../../numerics/lbfgs.ts';
import { spreadIndex } from '../../numerics/spread-index.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { afterLoss } from '../../quantum/loss.ts';
import { densityHarmonics } from '../../quantum/marginal.ts';
import type { DataSet } from '../data-set.ts';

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
