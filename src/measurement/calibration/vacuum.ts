/** A recording of the vacuum, which gives the units. */
import { formatCount } from '../../numerics/format.ts';
import type { Fault, Recording } from '../recording.ts';
import { spread } from './spread.ts';
import { faultsOf } from './survey.ts';
import { brief, rounded } from './wording.ts';

/** In standard deviations. The vacuum is Gaussian, and goes this far once in 4·10¹¹ readings. */
const GLITCH = 7;
/** Large glitches hide smaller ones, so they are looked for again. */
const MOST_ROUNDS = 8;

/** One spike would swell the vacuum's variance, and with it change the units of every reading. */
export function withoutGlitches(vacuum: Recording): Recording {
  let { quadrature } = vacuum;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { mean, variance, min, max } = spread(quadrature);
    const reach = GLITCH * Math.sqrt(variance);
    if (!(reach > 0 && Math.max(max - mean, mean - min) > reach)) break;
    quadrature = quadrature.filter((value) => Math.abs(value - mean) <= reach);
  }
  const { length } = vacuum.quadrature;
  const count = length - quadrature.length;
  if (count === 0) return vacuum;
  const note = `Left out ${formatCount(count)} of the ${formatCount(length)} vacuum readings of ${vacuum.name} as glitches, over ${GLITCH} standard deviations from the rest.`;
  return { ...vacuum, quadrature, dropped: vacuum.dropped + count, notes: [...vacuum.notes, note] };
}

/** Fewer readings of the vacuum leave its variance uncertain by over 10%. */
const FEWEST_OF_VACUUM = 200;

/** A recording of the vacuum that is shorter than half the readings adds an error that matters. */
export function vacuumRemarks(vacuum: Recording, count: number): { notes: string[]; faults: Fault[] } {
  const { variance, count: own } = spread(vacuum.quadrature);
  const measured = `The ${formatCount(own)} vacuum readings of ${vacuum.name} have the variance ${rounded(variance)}, known to ${brief(100 * Math.sqrt(2 / own))}%, an error that the intervals leave out.`;
  const faults = faultsOf(vacuum, 'rad', true);
  if (own >= count / 2) return { notes: [...vacuum.notes, measured], faults };
  const grave = own < FEWEST_OF_VACUUM;
  const advice = grave
    ? `Give a longer vacuum recording: at least ${FEWEST_OF_VACUUM} readings are needed, and ${formatCount(Math.max(count / 2, FEWEST_OF_VACUUM))} or more are best.`
    : 'A longer vacuum recording would shrink it.';
  return { notes: vacuum.notes, faults: [{ text: `${measured} ${advice}`, grave }, ...faults] };
}
