import type { Cells } from '../../measurement/cells.ts';
import type { Likelihood } from '../../measurement/likelihood.ts';
import { eigenvalues } from '../../numerics/eigen.ts';
import { dot, Lbfgs } from '../../numerics/lbfgs.ts';
import { identity, resized, zeroMatrix } from '../../numerics/matrix.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { factorOfState, stateOfFactor } from '../../quantum/factor.ts';

export interface Climb {
  /** Full rank unless given. */
  rank?: number;
  /** Stop this near the highest log L. */
  gap?: number;
  /** On any number of levels. Without it the climb starts from the fully mixed state. */
  start?: DensityMatrix;
  /** Give up after this many steps. */
  steps?: number;
  /** Give up once log L is this high. */
  enough?: number;
}

export interface Maximum {
  rho: DensityMatrix;
  logLikelihood: number;
  /** At full rank λ_max(R) − n, which bounds the distance to the highest log L. At a lower rank ‖(R − nI)A‖. */
  gap: number;
  converged: boolean;
  steps: number;
}

/** A computation that can be put aside at each of its yields. */
export type Work<Result> = Generator<undefined, Result>;

/** For fits that serve a comparison or a spread. The gap is a bound, and the true distance a small part of it. */
export const looseGap = ({ total }: Cells) => 0.2 + 0.003 * Math.sqrt(total);

const FIRST_ROUND = 25;
const SPARE_COLUMNS = 3;

/**
 * L-BFGS on a factor of ρ, in rounds that triple in length. Each round starts from ρ's eigenvectors and drops
 * the faint ones, less boldly each time, so that a nearly pure state costs a few columns, whatever its levels.
 */
export function* climb(
  likelihood: Likelihood,
  { rank, gap = 0.1, start, steps = 20_000, enough = Infinity }: Climb,
): Work<Maximum> {
  const { levels, total } = likelihood;
  const limited = rank !== undefined && rank < levels;
  // A limited rank has local maxima. The leading part of the one maximum at full rank lies by the best of them.
  if (limited && !start) start = (yield* climb(likelihood, { gap: Math.max(gap, 1), steps })).rho;
  let rho = start ? resized(start, levels) : identity(levels, 1 / levels);
  let faint = Math.min(300 / total, 1e-3);
  for (let taken = 0, round = FIRST_ROUND; ; round *= 3, faint /= 30) {
    const optimiser = optimiserFrom(likelihood, rho, faint, limited ? rank : undefined);
    for (let step = 1, roundOver = false; !roundOver; step++) {
      const stuck = !optimiser.step();
      const exhausted = ++taken >= steps || optimiser.value >= enough || (stuck && step === 1);
      roundOver = stuck || exhausted || step === round;
      yield;
      const { point, gradient, value } = optimiser;
      const residual = Math.sqrt(dot(gradient, gradient) * dot(point, point)) / 2;
      if (!roundOver && (step % 5 !== 0 || residual > 2 * gap)) continue;
      rho = stateOfFactor(point, levels);
      const reached = limited ? residual : Math.max(steepestSlope(likelihood, rho) - total, 0);
      const converged = reached <= gap;
      if (converged || exhausted) return { rho, logLikelihood: value, gap: reached, converged, steps: taken };
    }
  }
}

function optimiserFrom(likelihood: Likelihood, rho: DensityMatrix, faint: number, rank?: number): Lbfgs {
  const total = Math.max(likelihood.total, 1);
  const weights = eigenvalues(rho);
  const occupied = weights.filter((weight) => weight > faint).length;
  const columns = rank ?? Math.min(occupied + SPARE_COLUMNS, rho.size);
  // An empty column has no gradient, so each gets a tenth of a reading's weight.
  const factor = factorOfState(rho, columns, 0.1 / total);
  // A column's curvature grows with its weight. The constant did best over a range of states.
  const scales = factor.map((_, i) => 1 / (4 * total * (weights[(i >> 1) % columns] + 0.15)));
  return new Lbfgs((point, gradient) => likelihood.ofFactor(point, gradient), factor, scales);
}

/** λ_max(R) */
export function steepestSlope(likelihood: Likelihood, rho: DensityMatrix): number {
  const slope = zeroMatrix(rho.size);
  likelihood.ofState(rho, slope);
  return eigenvalues(slope)[0];
}
