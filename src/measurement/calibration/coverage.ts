/** Whether the phases went far enough round the circle. */
import { degrees } from '../../numerics/angles.ts';
import type { Fault, Recording } from '../recording.ts';
import type { PhaseFit } from './phase-fit.ts';
import { SIGNIFICANT } from './significance.ts';

/** Averaged over phase, every state has readings as often at −y as at y. The error allows for heavy tails. */
export const isLopsided = ({ skewness = 0 }: PhaseFit, count: number) =>
  Math.abs(skewness) > Math.max(SIGNIFICANT * Math.sqrt(15 / count), 0.03);

export function lopsidedFault({ name, quadrature }: Recording, fit: PhaseFit): Fault[] {
  const text = `The readings of ${name} are lopsided, which those of a phase-averaged state cannot be. The phase may not have been random over the whole circle.`;
  return isLopsided(fit, quadrature.length) ? [{ text }] : [];
}

/** Never grave: two phases are a sound measurement of squeezing, though not of the whole state. */
export function coverageFault({ directionGap }: PhaseFit): Fault[] {
  const gap = Math.round(degrees(directionGap));
  if (gap <= 65) return [];
  const text = `Poor phase coverage: next to no reading falls in ${gap}° of the 180° of phase, so the readings do not determine the state. Check the phase unit, or set phase-averaged if the state has no phase.`;
  return [{ text }];
}
