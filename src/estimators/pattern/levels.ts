import type { DataSet } from '../../measurement/data-set.ts';
import { reachOf } from '../../measurement/reach.ts';
import { MAX_LEVELS } from '../parameters.ts';
import type { Elements } from './elements.ts';

/** The levels whose turning points reach the farthest reading. */
export function levelsWorthTrying(data: DataSet): number {
  return Math.min(Math.ceil(reachOf(data) ** 2 / (2 * data.eta)) + 2, MAX_LEVELS);
}

/** Neighbouring elements share their noise, so a level must beat its variance by more than the usual factor 2. */
const PENALTY = 5;

/** On 1, 2, … levels: the matrix's total variance, and its squared error up to a constant. */
export function riskByLevels({ rho, errors }: Elements): { variance: Float64Array; risk: Float64Array } {
  const [variance, risk] = [new Float64Array(rho.size), new Float64Array(rho.size)];
  for (let j = 0, noise = 0, power = 0; j < rho.size; j++) {
    for (let k = 0, at = j * rho.size; k <= j; k++, at++) {
      noise += (j === k ? 1 : 2) * (errors.re[at] ** 2 + errors.im[at] ** 2);
      power += (j === k ? 1 : 2) * (rho.re[at] ** 2 + rho.im[at] ** 2);
    }
    variance[j] = noise;
    risk[j] = PENALTY * noise - power;
  }
  return { variance, risk };
}

/** The lowest risk, and up to two levels more if they are cheap, to leave the bias well inside the error bars. */
export function chooseLevels(elements: Elements): number {
  const { variance, risk } = riskByLevels(elements);
  let best = 0;
  for (let j = 1; j < risk.length && variance[j] < 1 / 4; j++) if (risk[j] < risk[best]) best = j;
  let last = best;
  while (last < best + 2 && variance[last + 1] < 6 * variance[best]) last++;
  return Math.max(last + 1, 2);
}
