import { extremesOf } from '../extremes.ts';
import type { PhaseFit } from './phase-fit.ts';

export const TURN = 2 * Math.PI;
/** In radians. It keeps the first and last of a few fixed phases inside their arcs. */
const MARGIN = 0.01;

/** The phases that are looked at, in radians. They repeat after `period`. */
export interface Course {
  middle: number;
  span: number;
  period: number;
}

/** Phases that leave a wide gap may have been wrapped round. Those that leave none are taken as they stand. */
export function courseOf(
  phase: Float64Array,
  radiansPerUnit: number,
  { circleGap, circleMiddle }: PhaseFit,
): Course {
  if (circleGap > TURN / 4) return { middle: circleMiddle, span: TURN - circleGap, period: TURN };
  const { min, max } = extremesOf(phase);
  const span = (max - min) * radiansPerUnit;
  return { middle: min * radiansPerUnit + span / 2, span, period: 2 * span };
}

/** A phase's distance from the middle. */
export const angleOn = ({ middle, period }: Course, phase: number) =>
  phase - middle - period * Math.floor((phase - middle) / period + 0.5);

/** For a course that is cut into so many equal arcs. */
export const arcsPerRadian = ({ span }: Course, arcs: number) => arcs / (span + MARGIN);

/** What the loss from an error of the scale goes with. Past half a circle, it grows more slowly than the span squared. */
export const squaredSlip = (error: number, { span }: Course) => error ** 2 * span * Math.min(span, Math.PI);
