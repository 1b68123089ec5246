/**
 * On half a circle, phases on a wrong scale bend the variance's sinusoid too little for a general test to see, and
 * still spoil the state. So the sinusoid's period is fitted: for every state it is 180°.
 */
import { linspace } from '../../numerics/grid.ts';
import { chiSquareTail } from '../../numerics/special.ts';
import { fitSinusoid, type Group, type PhaseFit } from './phase-fit.ts';

const SCALES = linspace(0.7, 1.4, 71);
/** The whole circle and an arc of 7.5°, in the variance's angle, which is twice the phase. */
const [CIRCLE, ARC] = [4 * Math.PI, Math.PI / 12];
const FEWEST_IN_ARC = 50;
/** The sinusoid's three, and the scale. */
const PARAMETERS = 4;

/** Angles count from the end of the widest gap, and an arc's `count` is the inverse of its mean's variance. */
function arcsOf(squares: Group[]): Group[] {
  const between = (from: number, to: number) => (to - from + CIRCLE) % CIRCLE;
  const gaps = squares.map(({ angle }, k) => between(squares.at(k - 1)!.angle, angle));
  const first = squares[gaps.indexOf(Math.max(...gaps))].angle;
  const arcs: { count: number; angles: number; sum: number; power: number }[] = [];
  for (const { angle, count, mean, variance } of squares) {
    const along = between(first, angle);
    const arc = (arcs[Math.round(along / ARC)] ??= { count: 0, angles: 0, sum: 0, power: 0 });
    arc.count += count;
    arc.angles += count * along;
    arc.sum += count * mean;
    arc.power += count * (variance + mean * mean);
  }
  return arcs
    .filter(({ count }) => count >= FEWEST_IN_ARC)
    .map(({ count, angles, sum, power }) => ({
      angle: angles / count,
      count: count ** 2 / (power - sum ** 2 / count),
      mean: sum / count,
      variance: 0,
    }));
}

/** The factor on the phases that suits the variance best, and the chance of so clear a choice if they are right. */
export function fittedScale({ squares, circleGap }: PhaseFit): { scale: number; chance: number } {
  // With no gap, the phases may have gone round any number of times.
  const arcs = squares && circleGap > Math.PI / 2 ? arcsOf(squares) : [];
  const total = arcs.reduce((sum, { count }) => sum + count, 0);
  if (arcs.length <= PARAMETERS || !Number.isFinite(total)) return { scale: 1, chance: 1 };
  const misfitAt = (scale: number) => {
    const scaled = arcs.map((arc) => ({ ...arc, angle: scale * arc.angle }));
    const curve = fitSinusoid(scaled, total);
    if (!curve) return Infinity;
    return scaled.reduce((sum, { angle, count, mean }) => sum + count * (mean - curve.at(angle)) ** 2, 0);
  };
  const misfits = SCALES.map(misfitAt);
  const least = Math.min(...misfits);
  // What no scale explains, such as a source that was not steady, counts as noise.
  const gain = (misfitAt(1) - least) / Math.max(least / (arcs.length - PARAMETERS), 1);
  return { scale: SCALES[misfits.indexOf(least)], chance: gain > 0 ? chiSquareTail(gain, 1) : 1 };
}
