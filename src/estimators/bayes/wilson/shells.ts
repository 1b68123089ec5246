import type { Random } from '../../../numerics/random.ts';
import type { Column, Proposal, Pure } from '../blend/pure-prior.ts';
import type { WilsonOptions } from '../parameters.ts';
import { pick, squaredNorm } from '../sampler.ts';
import { LATTICE_RADIUS } from './basis.ts';
import type { WilsonSeries } from './series.ts';

/** Each further shell is this much less likely. */
const SHELL_ODDS = 1 / 2;

/** The state does not depend on the first shell's amplitude, whose logarithm is given a normal law of this spread. */
export const GAUGE_SPREAD = 0.5;

const normals = (count: number, random: Random) => Array.from({ length: count }, () => random.normal());

/**
 * The shell prior of Naulet and Barat, §6. Relative to the first shell's, each amplitude is uniform up to its bound,
 * with either sign. Each z is normal, so the squares within a shell are Dirichlet(1) and the phases uniform.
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
    const count = Math.ceil(Math.log(random.uniform()) / Math.log(SHELL_ODDS));
    if (count > this.bounds.length) return this.draw(random);
    const amplitudes = this.bounds
      .slice(0, count)
      .map((bound, k) => (k ? bound * (2 * random.uniform() - 1) : 1));
    return this.regauge(
      Float64Array.from([...amplitudes, ...normals(2 * this.series.shells[count - 1].to, random)]),
      random,
    );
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
      [...parts[k]].map((value) => (value * Math.sqrt(parts[k].length)) / amplitude),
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
    for (let i = count; i < pure.length; i++) {
      value -= (pure[i] * pure[i]) / 2;
      gradient[i] -= pure[i];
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
    if (choice < 0.7) return this.recount(pure, count, choice < 0.35, precision, random);
    const changed = pure.slice();
    const shell = pick(count, random);
    if (choice < 0.85) {
      // A step that keeps the normal law of z.
      const { from, to } = this.series.shells[shell];
      const angle = Math.atan(0.3 * Math.exp(1.5 * random.normal()));
      for (let i = count + 2 * from; i < count + 2 * to; i++) {
        changed[i] = Math.cos(angle) * pure[i] + Math.sin(angle) * random.normal();
      }
      return { pure: changed, logRatio: 0 };
    }
    if (shell === 0) return undefined;
    const change = random.normal();
    changed[shell] *= Math.exp(change);
    return Math.abs(changed[shell]) < this.bounds[shell] * pure[0]
      ? { pure: changed, logRatio: change }
      : undefined;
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
    const { from, to } = this.series.shells[inner];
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
      pure: Float64Array.from([...amplitudes, amplitude, ...shapes, ...normals(2 * (to - from), random)]),
      logRatio: logBirthRatio,
    };
  }
}
