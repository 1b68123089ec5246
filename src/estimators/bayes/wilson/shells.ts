import type { Random } from '../../../numerics/random.ts';
import { weighted } from '../blend/columns.ts';
import { type Column, fringeStride, type Proposal, type Pure } from '../blend/pure-prior.ts';
import type { WilsonOptions } from '../parameters.ts';
import { pick, pickByOdds, squaredNorm } from '../sampler.ts';
import { LATTICE_RADIUS } from './basis.ts';
import type { WilsonSeries } from './series.ts';

/** Each further shell is this much more likely. Its wide bound already counts heavily against one that holds little. */
const SHELL_ODDS = 3;

/** The state does not depend on the first shell's amplitude, whose logarithm is given a normal law of this spread. */
export const GAUGE_SPREAD = 0.5;

/** Only the direction of a shell's z matters. Its length is kept from zero as if it had this many more parts. */
const EXTRA_PARTS = 20;

const normals = (count: number, random: Random) =>
  Float64Array.from({ length: count }, () => random.normal());

/**
 * The shell prior of Naulet and Barat, §6. Relative to the first shell's, each amplitude is uniform up to its bound,
 * with either sign. Each shell's z points anywhere, so its squares are Dirichlet(1) and its phases uniform.
 */
export class ShellLaw {
  readonly bounds: number[];
  private readonly series: WilsonSeries;

  constructor(series: WilsonSeries, { shells, shellBound, shellDecay, shellPower }: WilsonOptions) {
    this.series = series;
    const decay = shellDecay * (LATTICE_RADIUS / shells) ** shellPower;
    this.bounds = series.shells.map(
      (_, k) => Math.SQRT2 * shellBound * Math.exp(-decay * ((k + 1) ** shellPower - 1)),
    );
  }

  draw(random: Random): Pure {
    const count =
      1 +
      pickByOdds(
        this.bounds.map((_, k) => SHELL_ODDS ** k),
        random,
      );
    const amplitudes = this.bounds
      .slice(0, count)
      .map((bound, k) => (k ? bound * (2 * random.uniform() - 1) : 1));
    const shapes = amplitudes.flatMap((_, k) => this.drawShape(k, random));
    return this.regauge(Float64Array.from([...amplitudes, ...shapes]), random);
  }

  /** Keeps the shells that hold more than noise would put there. Near that line, chains start on either side of it. */
  near(ket: Column, precision: number, random: Random): Pure {
    const noise = 0.3 / Math.sqrt(precision + 10);
    const coefficients = this.series.project(ket).map((value) => value + noise * random.normal());
    const parts = this.series.shells.map(({ from, to }) => coefficients.subarray(2 * from, 2 * to));
    const line = 2 ** (2 * random.uniform() - 1);
    const count = Math.max(
      parts.findLastIndex((part) => precision * squaredNorm(part) > line * part.length) + 1,
      1,
    );
    const amplitudes = parts.slice(0, count).map((part) => Math.sqrt(squaredNorm(part)));
    const shapes = amplitudes.flatMap((amplitude, k) =>
      [...parts[k]].map((value) => (value * Math.sqrt(this.squaredRadius(k))) / amplitude),
    );
    amplitudes[0] = Math.max(
      ...amplitudes.map((amplitude, k) => (k ? (1.05 * amplitude) / this.bounds[k] : amplitude)),
    );
    return this.regauge(Float64Array.from([...amplitudes, ...shapes]), random);
  }

  logDensity(pure: Pure, scale: number, gradient: Float64Array): number {
    const count = this.series.count(pure);
    const logFirst = Math.log(scale * pure[0]);
    let value = -(count + logFirst / (2 * GAUGE_SPREAD ** 2)) * logFirst;
    gradient[0] -= (count + logFirst / GAUGE_SPREAD ** 2) / pure[0];
    for (let k = 0; k < count; k++) {
      const { from, to } = this.series.shells[k];
      const square = this.series.radius(pure, count, k) ** 2;
      value += (EXTRA_PARTS * Math.log(square) - square) / 2;
      for (let i = count + 2 * from; i < count + 2 * to; i++)
        gradient[i] += (EXTRA_PARTS / square - 1) * pure[i];
    }
    return value;
  }

  regauge(pure: Pure, random: Random): Pure {
    const count = this.series.count(pure);
    const scale = Math.exp(GAUGE_SPREAD * random.normal()) / pure[0];
    return pure.map((value, i) => (i < count ? scale * value : value));
  }

  propose(pure: Pure, precision: number, random: Random): Proposal | undefined {
    const count = this.series.count(pure);
    const choice = random.uniform();
    if (choice < 0.4) return this.recount(pure, count, choice < 0.2, precision, random);
    if (choice < 0.85) return this.turnRightHalf(pure, count, precision, random);
    const changed = pure.slice();
    const shell = pick(count, random);
    if (shell === 0) return undefined;
    const change = random.normal();
    changed[shell] *= Math.exp(change);
    return Math.abs(changed[shell]) < this.bounds[shell] * pure[0]
      ? { pure: changed, logRatio: change }
      : undefined;
  }

  /** A typical |z|², summed over a shell. */
  squaredRadius(shell: number): number {
    const { from, to } = this.series.shells[shell];
    return 2 * (to - from) + EXTRA_PARTS;
  }

  private drawShape(shell: number, random: Random): number[] {
    const { from, to } = this.series.shells[shell];
    const direction = normals(2 * (to - from), random);
    return [...weighted(direction, squaredNorm(normals(this.squaredRadius(shell), random)))];
  }

  /** Turns the sites at m > 0 against those at m < 0: the phase of a cat, which the readings barely see. */
  private turnRightHalf(pure: Pure, count: number, precision: number, random: Random): Proposal {
    const angle = fringeStride(precision, random) / 2;
    const changed = pure.slice();
    for (let i = count; i < pure.length; i += 2) {
      const turn = angle * Math.sign(this.series.sites[(i - count) / 2].m);
      changed[i] = pure[i] * Math.cos(turn) - pure[i + 1] * Math.sin(turn);
      changed[i + 1] = pure[i] * Math.sin(turn) + pure[i + 1] * Math.cos(turn);
    }
    return { pure: changed, logRatio: 0, subtle: true };
  }

  /** Adds or removes the outermost shell. A new amplitude θ has density ∝ 1/(|θ| + the least that readings notice). */
  private recount(
    pure: Pure,
    count: number,
    birth: boolean,
    precision: number,
    random: Random,
  ): Proposal | undefined {
    const inner = birth ? count : count - 1;
    if (inner === 0 || inner === this.bounds.length) return undefined;
    const { from } = this.series.shells[inner];
    const bound = this.bounds[inner];
    const amplitudes = [...pure.subarray(0, inner)];
    const shapes = [...pure.subarray(count, count + 2 * from)];
    const least = Math.hypot(...amplitudes) / (pure[0] * Math.sqrt(precision + 1));
    const range = Math.log1p(bound / least);
    const ratio = birth ? least * Math.expm1(range * random.uniform()) : Math.abs(pure[inner]) / pure[0];
    const logBirthRatio = Math.log((SHELL_ODDS * (ratio + least) * range) / bound);
    if (!birth) return { pure: Float64Array.from([...amplitudes, ...shapes]), logRatio: -logBirthRatio };
    const amplitude = Math.sign(random.uniform() - 0.5) * ratio * pure[0];
    return {
      pure: Float64Array.from([...amplitudes, amplitude, ...shapes, ...this.drawShape(inner, random)]),
      logRatio: logBirthRatio,
    };
  }
}
