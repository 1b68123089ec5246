import { formatCount } from '../../numerics/format.ts';
import { extremesOf } from '../extremes.ts';
import type { Fault, Recording } from '../recording.ts';
import type { PhaseFit } from './phase-fit.ts';
import { spread } from './spread.ts';
import { rounded } from './wording.ts';

/** In standard deviations beyond the mean's own swing. A state's tail may reach this far, but not across a gap. */
const FAR = 6;
const GAP = 1.5;
const MOST_SHARE = 0.01;
const SHOWN = 3;

/** Never grave, and never left out: a rare bright pulse is a true reading. */
export function outlierFault({ name, quadrature }: Recording, fit: PhaseFit): Fault[] {
  // With few directions of phase the curves are poorly known, and the plain spread stands in.
  const [centre, swing, variance] =
    fit.offset && fit.directionGap < 1
      ? [fit.offset.value, fit.amplitude, fit.variance]
      : [spread(quadrature).mean, 0, spread(quadrature).variance];
  const deviation = Math.sqrt(variance);
  const distanceOf = (value: number) => (Math.abs(value - centre) - swing) / deviation;
  const { min, max } = extremesOf(quadrature);
  if (!(deviation > 0 && Math.max(distanceOf(min), distanceOf(max)) > FAR)) return [];
  const tail: { at: number; distance: number }[] = [];
  for (let at = 0; at < quadrature.length; at++) {
    const distance = distanceOf(quadrature[at]);
    if (distance > FAR / GAP) tail.push({ at, distance });
  }
  tail.sort((a, b) => b.distance - a.distance);
  const count =
    1 + tail.findLastIndex(({ distance }, k) => distance > GAP * (tail.at(k + 1)?.distance ?? FAR / GAP));
  if (count === 0 || count > Math.max(MOST_SHARE * quadrature.length, 1)) return [];
  const shown = tail
    .slice(0, Math.min(count, SHOWN))
    .map(({ at }) => `reading ${at + 1} is ${rounded(quadrature[at])}`);
  const found = count > 1 ? `${formatCount(count)} readings of ${name} lie` : `one reading of ${name} lies`;
  const text = `Possible glitches: ${found} far beyond all the others (${shown.join(', ')}${count > SHOWN ? ', …' : ''}). Such readings raise the photon number and widen the intervals, so remove any that are not light.`;
  return [{ text }];
}
