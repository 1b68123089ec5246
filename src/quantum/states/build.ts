import { radians } from '../../numerics/angles.ts';
import { resized, zeroMatrix } from '../../numerics/matrix.ts';
import { InputError } from '../../parameters/input-error.ts';
import {
  type DensityMatrix,
  levelsHolding,
  photonProbabilities,
  projector,
  rotated,
} from '../density-matrix.ts';
import { afterLoss } from '../loss.ts';
import { states } from './catalogue.ts';
import { unpacked } from './packed.ts';
import { formatState, parseState, type StateSpec } from './spec.ts';

/** The probability left out. Its square root bounds the error of W. */
export const TAIL = 1e-12;

/** The density matrix of a spec such as `cat:q0=3,loss=0.1`, on as many levels as it needs. */
export function buildState(text: string): DensityMatrix {
  const spec = parseState(text);
  const { rotate, dephasing, loss } = spec.values;
  const rho = afterLoss(rotated(unmodified(spec), radians(rotate), radians(dephasing)), 1 - loss);
  return loss ? resized(rho, levelsHolding(photonProbabilities(rho), TAIL)) : rho;
}

function unmodified(spec: StateSpec): DensityMatrix {
  if (spec.matrix) return unpacked(spec.matrix.data);
  const built = states[spec.name].build(spec.values);
  const weights = 're' in built ? built.re.map((re, n) => re * re + built.im[n] ** 2) : built;
  const size = levelsHolding(weights, TAIL);
  const norm = weights.subarray(0, size).reduce((sum, weight) => sum + weight);
  if (!(norm > 1e-280))
    throw new InputError(`The state ${formatState(spec)} has zero norm: nothing is left of it.`);
  if ('re' in built) return projector({ re: built.re.subarray(0, size), im: built.im.subarray(0, size) });
  const rho = zeroMatrix(size);
  for (let n = 0; n < size; n++) rho.re[n * size + n] = weights[n] / norm;
  return rho;
}
