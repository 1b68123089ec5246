import { RecentCache } from '../../../numerics/cache.ts';
import type { Column, Pure } from '../blend/pure-prior.ts';
import { LATTICE_RADIUS, latticeSites, wilsonKets } from './basis.ts';

/** The share of a function's norm that its levels may leave out. */
const TAIL = 1e-4;
const ENOUGH_LEVELS = 100;

const bases = new RecentCache<Float64Array[]>();

export interface Shell {
  /** Its sites. */
  from: number;
  to: number;
  /** The levels that hold it and the shells inside it. */
  levels: number;
}

/**
 * Sums of Wilson functions over the first K shells. The parameters are an amplitude for each shell, and then a
 * complex number z for each site. Within a shell the coefficients are its amplitude times z/|z|.
 */
export class WilsonSeries {
  readonly sites = latticeSites();
  readonly shells: Shell[];
  private readonly kets = bases.get('all', () => wilsonKets(this.sites, ENOUGH_LEVELS));
  private readonly scratch = new Float64Array(2 * this.sites.length);

  constructor(shellCount: number) {
    const within = (shells: number) =>
      this.sites.filter(({ l, m }) => Math.hypot(l, m) < (shells * LATTICE_RADIUS) / shellCount).length;
    const needed = this.kets.map((ket) => {
      let levels = 0;
      for (let left = 1; left > TAIL; levels++) left -= ket[levels] ** 2;
      return levels;
    });
    this.shells = Array.from({ length: shellCount }, (_, k) => ({
      from: within(k),
      to: within(k + 1),
      levels: Math.max(...needed.slice(0, within(k + 1))),
    }));
  }

  count({ length }: Pure): number {
    let count = 1;
    while (count + 2 * this.shells[count - 1].to < length) count++;
    return count;
  }

  /** Each site's coefficient, as re and im. The array lasts until the next call. */
  coefficients(pure: Pure): Float64Array {
    const { scratch } = this;
    const count = this.count(pure);
    scratch.fill(0);
    for (let k = 0; k < count; k++) {
      const { from, to } = this.shells[k];
      const scale = pure[k] / this.radius(pure, count, k);
      for (let i = 2 * from; i < 2 * to; i++) scratch[i] = scale * pure[count + i];
    }
    return scratch;
  }

  writeKet(pure: Pure, ket: Column) {
    const coefficients = this.coefficients(pure);
    ket.fill(0);
    for (let site = this.shells[this.count(pure) - 1].to - 1; site >= 0; site--) {
      const basis = this.kets[site];
      const re = coefficients[2 * site];
      const im = coefficients[2 * site + 1];
      for (let n = 0; 2 * n < ket.length; n++) {
        ket[2 * n] += re * basis[n];
        ket[2 * n + 1] += im * basis[n];
      }
    }
  }

  /** ⟨φ|ket⟩ for the first `sites` functions. The array lasts until the next call. */
  project(ket: Column, sites = this.sites.length): Float64Array {
    for (let site = 0; site < sites; site++) {
      const basis = this.kets[site];
      let re = 0;
      let im = 0;
      for (let n = 0; 2 * n < ket.length; n++) {
        re += basis[n] * ket[2 * n];
        im += basis[n] * ket[2 * n + 1];
      }
      this.scratch[2 * site] = re;
      this.scratch[2 * site + 1] = im;
    }
    return this.scratch;
  }

  pullBack(pure: Pure, byKet: Column, gradient: Float64Array) {
    const count = this.count(pure);
    const byCoefficient = this.project(byKet, this.shells[count - 1].to);
    for (let k = 0; k < count; k++) {
      const { from, to } = this.shells[k];
      const radius = this.radius(pure, count, k);
      let along = 0;
      for (let i = 2 * from; i < 2 * to; i++) along += (byCoefficient[i] * pure[count + i]) / radius;
      gradient[k] = along;
      for (let i = 2 * from; i < 2 * to; i++) {
        gradient[count + i] = (pure[k] / radius) * (byCoefficient[i] - (along * pure[count + i]) / radius);
      }
    }
  }

  /** |z| over one shell. */
  radius(pure: Pure, count: number, shell: number): number {
    const { from, to } = this.shells[shell];
    let squares = 0;
    for (let i = count + 2 * from; i < count + 2 * to; i++) squares += pure[i] * pure[i];
    return Math.sqrt(squares);
  }
}
