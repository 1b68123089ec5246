import type { Grid } from '../../numerics/grid.ts';
import type { Band } from '../estimator.ts';

/** How well the chains agree on one observable. */
export interface Mixing {
  /** Rank-normalised split R̂. */
  rHat: number;
  /** Effective numbers of draws, for the middle of the posterior and for its 5% tails. */
  bulk: number;
  tail: number;
}

export const CONVERGED_R_HAT = 1.01;
export const CONVERGED_DRAWS = 400;

/** One coherent state of a draw. */
export interface Atom {
  q: number;
  p: number;
  /** The modulus of its coefficient, as a share of the sum over the draw's atoms. */
  weight: number;
  /** The phase of its coefficient, relative to the heaviest atom of the same pure state. */
  phase: number;
  /** Which of the draw's pure states it belongs to. */
  component: number;
}

/** One Wilson function. It lies at q = √(2π) m and p = ±√(2π) l. */
export interface WilsonCoefficient {
  l: number;
  m: number;
  /** Counted from 1. */
  shell: number;
  /** The posterior mean of its squared coefficient. These sum to 1. */
  weight: number;
}

/** ψ(q), with every draw turned to the global phase nearest the mean's. */
export interface WaveFunction {
  q: Float64Array;
  re: Band;
  im: Band;
}

export interface BayesDiagnostics {
  kind: 'bayes';
  chains: number;
  /** Sweeps of each chain. */
  warmUp: { done: number; total: number };
  /** Draws that each chain has kept. */
  kept: number;
  /** Keyed like `draws`, and as of the last check. Empty before the first. */
  mixing: Record<string, Mixing>;
  /** Trajectories after warm-up whose energy ran away. */
  divergences: number;
  /** The mean chance that a Hamiltonian move was accepted. */
  acceptance: number;
  /** What the prior's own parts average to, keyed by a label: the number of atoms, of pure states, and so on. */
  averages: Record<string, number>;
  /** The rest is for the page. Mixture only: the atoms of the first chain's latest draws, oldest first. */
  atoms?: Atom[][];
  /** Wilson only. */
  lattice?: WilsonCoefficient[];
  /** The probability that W is negative, on the estimate's grid. */
  negative?: Float64Array;
  /** The W of single draws, on a coarser grid of the same extent. */
  singles?: { grid: Grid; wigner: Float32Array[] };
  /** For rank 1. */
  waveFunction?: WaveFunction;
}
