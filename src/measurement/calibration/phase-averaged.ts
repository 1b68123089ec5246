import { cachedOn } from '../../numerics/cache.ts';
import { Random } from '../../numerics/random.ts';
import type { DataSet } from '../data-set.ts';

/**
 * Any phase is as good as any other for a reading of a phase-averaged state. Dealing the readings out in order of
 * size, by an irrational step round the circle, gives every range of phase the same histogram, so that an estimate
 * is symmetric where random phases would leave noise. No reading is changed or counted twice.
 */
export function dealtOverPhase(quadrature: Float64Array): Omit<DataSet, 'eta'> {
  const sizes = quadrature.map(Math.abs).sort();
  const phase = new Float64Array(sizes.length);
  for (let i = 0; i < sizes.length; i++) {
    const halfTurns = 2 * ((i * Math.SQRT2) % 1);
    phase[i] = Math.PI * (halfTurns % 1);
    if (halfTurns >= 1) sizes[i] *= -1;
  }
  return { phase, quadrature: sizes, phasesDealt: true };
}

/** A test of fit counts on the noise that dealing takes away. Random phases make the readings a true sample again. */
export const asSample = cachedOn((data: DataSet): DataSet => {
  if (!data.phasesDealt) return data;
  const random = Random.keyed('phase-averaged');
  return {
    phase: data.phase.map(() => 2 * Math.PI * random.uniform()),
    quadrature: data.quadrature,
    eta: data.eta,
  };
});
