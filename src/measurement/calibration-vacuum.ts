import { spread } from './calibration-survey.ts';
import type { Recording } from './recording.ts';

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
  const note = `Left out ${count} of the ${length} vacuum readings of ${vacuum.name} as glitches, over ${GLITCH} standard deviations from the rest.`;
  return { ...vacuum, quadrature, dropped: vacuum.dropped + count, notes: [...vacuum.notes, note] };
}
