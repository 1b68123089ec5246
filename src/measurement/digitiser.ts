/** A digitiser's readings lie on a lattice, so their spectrum repeats: what lies past half its period is only a copy. */
import { cachedOn } from '../numerics/cache.ts';
import { firstQuadratures } from './chunks.ts';
import type { DataSet } from './data-set.ts';

const SAMPLE = 256;
/** Fewer readings could lie on a lattice by chance. */
const FEWEST = 30;
/** In steps: how far a gap may be off, its ends having been written with few digits, and the longest that can be told. */
const SLACK = 0.2;
const LONGEST = 30;

/** The lattice's step in the readings' units, or 0 if there is none. */
export const latticeStepOf = cachedOn((data: DataSet): number => {
  const values = firstQuadratures(data, SAMPLE).sort();
  const gaps = values
    .map((value, i) => i && value - values[i - 1])
    .filter((gap) => gap > 0)
    .sort();
  if (values.length < FEWEST || gaps.length < 3) return 0;
  let [step, length, steps, told] = [gaps[0], 0, 0, 0];
  for (const gap of gaps) {
    const whole = Math.round(gap / step);
    if (whole > LONGEST) break;
    if (!(Math.abs(gap / step - whole) < SLACK)) return 0;
    step = (length += gap) / (steps += whole);
    told++;
  }
  return told >= Math.min(0.7 * gaps.length, 20) ? step : 0;
});

const stepInZ = (data: DataSet) => latticeStepOf(data) / Math.sqrt(data.eta);

/** The highest frequency of Z that the readings can show. */
export const nyquistOf = (data: DataSet) => Math.PI / stepInZ(data);

/** The copies from a lattice this many times finer than the bins are too faint to matter. */
const HARMLESS = 12;

/** The widest bins up to `step` that keep time with the lattice. Any others would fold its copies onto low frequencies. */
export function inStepWithLattice(data: DataSet, step: number): number {
  const lattice = stepInZ(data);
  if (lattice * HARMLESS < step) return step;
  return lattice > step ? lattice / Math.ceil(lattice / step) : lattice * Math.floor(step / lattice);
}
