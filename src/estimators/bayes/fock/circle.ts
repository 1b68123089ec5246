import { transient, transientCopy } from '../../../numerics/transient.ts';
import type { Chart } from './chart.ts';
import { parityFavour } from './favour.ts';
import { quarterTurned } from './legs.ts';

/**
 * What turns is the source's z for this grip from each reading, alike on all levels. Turning A would fill the outer
 * levels far past their envelope, and the ridge's uneven grips would bend the legs.
 */
const GRIP_PER_READING = 0.2;

/** The positions that differ from x only in the phase between the source's legs. */
export class Circle {
  private readonly x: Float64Array;
  private readonly position: Float64Array;
  private readonly first: number;
  private readonly across: Float64Array;
  /** The source's weight on the even and on the odd levels, each as a + b cos + c sin of the phase. */
  private readonly weights = [0, 0, 0, 0, 0, 0];

  constructor(chart: Chart, x: Float64Array, axis: number, readings: number) {
    this.x = x;
    this.position = transientCopy(x);
    const first = (this.first = chart.hierarchy.length);
    const { scales, ratios } = chart.regripped(x, GRIP_PER_READING * readings);
    const own = transient(2 * scales.length);
    for (let i = 0; i < own.length; i++) own[i] = x[first + i] * ratios[i >> 1];
    const across = (this.across = quarterTurned(own, axis));
    for (let i = 0; i < own.length; i++) {
      const a = scales[i >> 1] * x[first + i];
      const b = scales[i >> 1] * (across[i] /= ratios[i >> 1]);
      const at = i & 2 ? 3 : 0;
      this.weights[at] += (a * a + b * b) / 2;
      this.weights[at + 1] += (a * a - b * b) / 2;
      this.weights[at + 2] += a * b;
    }
  }

  /** It lasts until the next call. */
  at(phase: number): Float64Array {
    const { x, position, first, across } = this;
    const [cos, sin] = [Math.cos(phase / 2), Math.sin(phase / 2)];
    for (let i = 0; i < across.length; i++) position[first + i] = cos * x[first + i] + sin * across[i];
    return position;
  }

  /** The prior's favour for the source's parity, at the phase with this cosine and sine. */
  favour(cos: number, sin: number): number {
    const { weights } = this;
    const even = weights[0] + weights[1] * cos + weights[2] * sin;
    const odd = weights[3] + weights[4] * cos + weights[5] * sin;
    return parityFavour((even - odd) / (even + odd));
  }
}
