import type { Cells } from '../../measurement/cells.ts';
import { dot } from '../../numerics/lbfgs.ts';
import type { Random } from '../../numerics/random.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import type { BayesDiagnostics } from './diagnostics.ts';
import type { Landscape } from './hamiltonian.ts';

/** One posterior, as plain data. */
export interface Model<Options> {
  cells: Cells;
  /** The most levels that a draw has. */
  levels: number;
  options: Options;
}

/** All that the chain driver needs of a prior. Points and starts are plain data, and never changed once made. */
export interface Sampler<Point = unknown, Start = unknown> {
  /** An independent draw from the prior. */
  fromPrior(random: Random): Point;
  /** What all chains start from, given a rough estimate. Yields every few milliseconds. */
  prepare(rough: DensityMatrix): Generator<undefined, Start>;
  /** One chain's own first point. */
  start(shared: Start, random: Random): Point;
  /** How many coordinates, the first of every landscape, have a stiffness that warm-up must learn. */
  learned: number;
  /** Warm-up's first guess at each of those. By default it grows with the readings. */
  firstStiffness?: number[];
  /** How long a typical trajectory lasts. The masses make one unit about the posterior's narrowest width. */
  duration: number;
  /** The share of trajectories whose step is shortened, if not the usual. */
  shortened?: number;
  /**
   * The posterior around a point. `stiffness` is the mean squared gradient in each of those coordinates.
   * A trajectory on it lasts `stretch` times the duration. `pointAt` may overwrite x.
   */
  landscape(
    point: Point,
    stiffness: readonly number[],
    random: Random,
  ): Landscape & { stretch?: number; pointAt(x: Float64Array): Point };
  /** The moves that a trajectory cannot make, as many as suit one of that many `steps`. */
  jump(point: Point, steps: number, random: Random): Point;
  /** Over this many first sweeps trajectories grow to their length, so that a poor start's energy flings no chain away. */
  easeIn?: number;
  /** The same state, in coordinates that have learned from that many sweeps of warm-up. */
  adapted?(point: Point, sweeps: number): Point;
  /** On the model's levels, or on fewer. */
  state(point: Point): DensityMatrix;
  /** The state to report, if not the posterior mean, given maximum likelihood's. Yields every few milliseconds. */
  centre?(
    mean: DensityMatrix,
    points: Point[],
    likeliest?: DensityMatrix,
  ): Generator<undefined, DensityMatrix>;
  /** Counts and sizes of the prior's own parts, keyed by a label. */
  parts(point: Point): Record<string, number>;
  /** What the page shows of this prior alone, from draws spread over the run and from one chain's latest. */
  portrait(spread: Point[], latest: Point[]): Partial<BayesDiagnostics>;
  /** A count of the arithmetic done so far, in units of about a nanosecond. */
  readonly work: number;
}

export interface Prior<Options> {
  /** What its automatic settings become, given a rough estimate if there are readings. */
  resolve(options: Options, rough?: DensityMatrix): { levels: number } & Record<string, number>;
  /** Of its cells, if not the usual, for readings that reach some of the draws' levels. */
  coarseness?(reached: number, readings: number, levels: number): number | undefined;
  sampler(model: Model<Options>): Sampler;
}

/** The Metropolis–Hastings test. It fails on NaN. */
export const accepts = (logRatio: number, random: Random) =>
  logRatio >= 0 || Math.log(random.uniform()) < logRatio;

/** A whole number from 0 to count − 1. */
export const pick = (count: number, random: Random) => Math.floor(count * random.uniform());

export const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value);

/** An index, with a chance in proportion to its entry. */
export function pickByOdds(odds: number[], random: Random): number {
  let left = random.uniform() * sumOf(odds);
  return odds.findIndex((value) => (left -= value) <= 0);
}

export const squaredNorm = (vector: Float64Array) => dot(vector, vector);
