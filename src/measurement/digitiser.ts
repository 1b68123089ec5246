/** A digitiser's readings lie on a lattice, so their spectrum repeats: what lies past half its period is only a copy. */
import { cachedOn } from '../numerics/cache.ts';
import { firstQuadratures } from './chunks.ts';
import type { DataSet } from './data-set.ts';

const SAMPLE = 256;
/** Fewer readings could lie on a lattice by chance. */
const FEWEST = 30;
/** In steps: how far a value may be off, having been written with few digits. */
const SLACK = 0.1;

/** The lattice's step in Z = Y/√η, or 0 if there is none. */
export const latticeStepOf = cachedOn((data: DataSet): number => {
  const values = firstQuadratures(data, SAMPLE).sort();
  const gaps = [];
  for (let i = 1; i < values.length; i++) if (values[i] > values[i - 1]) gaps.push(values[i] - values[i - 1]);
  if (values.length < FEWEST || gaps.length < 3) return 0;
  const least = Math.min(...gaps);
  let steps = 0;
  for (const gap of gaps) {
    const whole = Math.round(gap / least);
    if (!(Math.abs(gap / least - whole) < SLACK * Math.sqrt(whole)) || whole > SAMPLE) return 0;
    steps += whole;
  }
  return (values[values.length - 1] - values[0]) / steps / Math.sqrt(data.eta);
});

/** The highest frequency of Z that the readings can show. */
export const nyquistOf = (data: DataSet) => Math.PI / latticeStepOf(data);

/** The copies from a lattice this many times finer than the bins are too faint to matter. */
const HARMLESS = 12;

/** The widest bins up to `step` that keep time with the lattice. Any others would fold its copies onto low frequencies. */
export function inStepWithLattice(data: DataSet, step: number): number {
  const lattice = latticeStepOf(data);
  if (lattice * HARMLESS < step) return step;
  return lattice > step ? lattice / Math.ceil(lattice / step) : lattice * Math.floor(step / lattice);
}
