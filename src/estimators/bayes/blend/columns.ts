import { squaredNorm } from '../sampler.ts';
import type { Column, Component, Pure, PurePrior } from './pure-prior.ts';

export const levelsOf = (prior: PurePrior, components: Component[]) =>
  Math.max(...components.map(({ pure }) => prior.levels(pure)));

export function ketOf(prior: PurePrior, pure: Pure, levels = prior.levels(pure)): Column {
  const ket = new Float64Array(2 * levels);
  prior.writeKet(pure, ket);
  return ket;
}

/** Scales a column, in place, to this squared norm. */
export function weighted(column: Column, weight: number): Column {
  const scale = Math.sqrt(weight / squaredNorm(column));
  for (let i = 0; i < column.length; i++) column[i] *= scale;
  return column;
}

export function columnsOf(prior: PurePrior, components: Component[]): Column[] {
  const levels = levelsOf(prior, components);
  return components.map(({ pure, weight }) => weighted(ketOf(prior, pure, levels), weight));
}

/** ⟨a|b⟩, over the levels that they share. */
export function overlap(a: Column, b: Column): [re: number, im: number] {
  let re = 0;
  let im = 0;
  for (let i = Math.min(a.length, b.length) - 2; i >= 0; i -= 2) {
    re += a[i] * b[i] + a[i + 1] * b[i + 1];
    im += a[i] * b[i + 1] - a[i + 1] * b[i];
  }
  return [re, im];
}

export function infidelity(a: Column, b: Column): number {
  const [re, im] = overlap(a, b);
  return 1 - (re * re + im * im) / (squaredNorm(a) * squaredNorm(b));
}

/** The mean photon number of AA†/tr AA†. Adds `scale` times its gradient to `byColumn`, if that is given. */
export function photonsOf(columns: Column[], byColumn?: Column[], scale = 1): number {
  let trace = 0;
  let photons = 0;
  for (const column of columns) {
    for (let i = 0; i < column.length; i++) {
      trace += column[i] * column[i];
      photons += (i >> 1) * column[i] * column[i];
    }
  }
  photons /= trace;
  byColumn?.forEach((gradient, c) => {
    const column = columns[c];
    for (let i = 0; i < column.length; i++)
      gradient[i] += ((2 * scale) / trace) * ((i >> 1) - photons) * column[i];
  });
  return photons;
}

/** sum += (re + i im) column */
export function addScaled(sum: Column, column: Column, re: number, im: number) {
  for (let i = 0; i < sum.length; i += 2) {
    sum[i] += re * column[i] - im * column[i + 1];
    sum[i + 1] += re * column[i + 1] + im * column[i];
  }
}
