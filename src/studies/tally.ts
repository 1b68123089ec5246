import { type Grid, spacingOf } from '../numerics/grid.ts';
import type { Score } from './trials.ts';

export const NORMS = ['sup', 'l2', 'blurred'] as const;
export type Norm = (typeof NORMS)[number];

/** Over data sets. The standard deviation is NaN for one. */
export interface Spread {
  mean: number;
  deviation: number;
}

/** What the data sets showed of one method at one value. Whatever was not measured is NaN. */
export interface Summary extends Record<Norm, Spread> {
  dataSets: number;
  /** The L² norm of the mean error, less what noise adds to it. NaN where that cannot be told from zero. */
  bias: number;
  /** The root of the variance, integrated over the plane. The mean squared L² error is bias² + noise². */
  noise: number;
  /** The kernel's 1/h in each data set. */
  cutOffs: number[];
  /** The share of data sets that showed negativity. */
  seen: number;
}

export function spreadOf(values: number[]): Spread {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, deviation: values.length > 1 ? Math.sqrt(squares / (values.length - 1)) : NaN };
}

/** A squared bias counts when it stands this many standard errors above zero: 3, widened as Student's t is. */
const clearance = (dataSets: number) => 3 * (1 + 2.5 / (dataSets - 2));

/** Gathers scores one data set at a time. Its memory is one map, however many there are. */
export class Tally {
  /** By data set, with gaps where the method refused. */
  readonly scores: (Score | undefined)[] = [];
  private readonly cell: number;
  private sum?: Float32Array;
  /** For the k-th residual, its mean inner product with the k before it: an unbiased estimate of the squared bias. */
  private readonly overlaps: number[] = [];

  constructor(grid: Grid) {
    this.cell = spacingOf(grid) ** 2;
  }

  add(repeat: number, { residual, ...score }: Score): void {
    this.scores[repeat] = score;
    if (!residual) return;
    const sum = (this.sum ??= new Float32Array(residual.length));
    let product = 0;
    for (let i = 0; i < sum.length; i++) {
      product += sum[i] * residual[i];
      sum[i] += residual[i];
    }
    this.overlaps.push((product * this.cell) / Math.max(this.overlaps.length, 1));
  }

  get summary(): Summary {
    const scores = this.scores.filter((score) => score !== undefined);
    const over = (part: Norm | 'seen') => spreadOf(scores.map((score) => Number(score[part])));
    return {
      dataSets: scores.length,
      sup: over('sup'),
      l2: over('l2'),
      blurred: over('blurred'),
      ...this.biasAndNoise(spreadOf(scores.map(({ l2 }) => l2 ** 2)).mean),
      cutOffs: scores.flatMap(({ cutOff }) => cutOff ?? []),
      seen: over('seen').mean,
    };
  }

  private biasAndNoise(meanSquare: number) {
    const { overlaps } = this;
    const pairs = (overlaps.length * (overlaps.length - 1)) / 2;
    if (!(pairs > 0)) return { bias: NaN, noise: NaN };
    const square = overlaps.reduce((sum, overlap, k) => sum + k * overlap, 0) / pairs;
    const error = Math.hypot(...overlaps.map((overlap, k) => k * (overlap - square))) / pairs;
    return {
      bias: square > clearance(overlaps.length) * error ? Math.sqrt(square) : NaN,
      noise: Math.sqrt(Math.max(meanSquare - square, 0)),
    };
  }
}
