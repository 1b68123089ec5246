import type { Random } from '../../numerics/random.ts';
import { hamiltonianMove } from './hamiltonian.ts';
import type { Sampler } from './sampler.ts';

const MOST_STEPS = 64;
const LARGEST_STEP = 0.9;
const TARGET_ACCEPTANCE = 0.8;
const SHORTENED = 0.45;

/** Sweeps of each chain. They start at a fitted state, so this is for tuning and for forgetting that start. */
export const WARM_UP = 100;

/** A step size alone is tuned sooner, and so are masses for which there is a good guess. */
export const warmUpOf = ({ learned, firstStiffness }: Sampler) =>
  WARM_UP * (firstStiffness ? 0.4 : learned ? 1 : 0.5);

/** What warm-up learns. It stands still afterwards. */
export interface Tuning {
  /** How many sweeps it has learned from. */
  sweeps: number;
  logStep: number;
  /** The mean squared gradient in each of the sampler's learned coordinates. */
  stiffness: number[];
}

export const untuned = ({ learned, firstStiffness }: Sampler, readings: number): Tuning => ({
  sweeps: 0,
  logStep: Math.log(0.4),
  stiffness: firstStiffness ?? Array<number>(learned).fill(3 * readings),
});

/** Where a chain stands, and where it was going. */
export interface Walker<Point> {
  point: Point;
  heading?: number[];
}

export interface Sweep<Point> extends Walker<Point> {
  acceptance: number;
  diverged: boolean;
  /** Of the coordinates whose masses are learned. */
  gradient: Float64Array;
}

/** One Hamiltonian move, and then the sampler's jumps. */
export function sweep<Point>(
  sampler: Sampler<Point>,
  { point, heading }: Walker<Point>,
  tuning: Tuning,
  random: Random,
): Sweep<Point> {
  const landscape = sampler.landscape(point, tuning.stiffness, random);
  // Now and then a much shorter step lets the chain out of a corner that is stiffer than any seen in warm-up.
  const shortening = 0.1 + (0.9 / (sampler.shortened ?? SHORTENED)) * random.uniform();
  const step = Math.exp(tuning.logStep) * Math.min(1, shortening);
  const typical = Math.min(sampler.duration * Math.exp(-tuning.logStep), MOST_STEPS);
  const stretch = (landscape.stretch ?? 1) * Math.min((tuning.sweeps + 1) / (sampler.easeIn ?? 1), 1) ** 2;
  const steps = Math.ceil(Math.min(typical * stretch, MOST_STEPS) * (0.4 + 1.2 * random.uniform()));
  const move = hamiltonianMove(landscape, step, steps, random, heading);
  return {
    point: sampler.jump(move.end ? landscape.pointAt(move.end) : point, typical, random),
    heading: move.heading,
    acceptance: move.acceptance,
    diverged: move.diverged,
    gradient: move.gradient.subarray(0, sampler.learned),
  };
}

/** Where a chain stands once it has learned from a sweep of its warm-up. A poor start's momentum is not kept. */
export function warmed<Point>(sampler: Sampler<Point>, before: Tuning, swept: Sweep<Point>) {
  const tuning = tuned(before, swept);
  return { tuning, point: sampler.adapted?.(swept.point, tuning.sweeps) ?? swept.point, heading: [] };
}

/** Robbins–Monro steps towards the target acceptance, and running means that forget the early sweeps. */
function tuned(tuning: Tuning, { acceptance, gradient }: Sweep<unknown>): Tuning {
  const sweeps = tuning.sweeps + 1;
  const memory = 5 + sweeps / 4;
  return {
    sweeps,
    logStep: Math.min(
      tuning.logStep + (4 * (acceptance - TARGET_ACCEPTANCE)) / (memory + 1),
      Math.log(LARGEST_STEP),
    ),
    stiffness: tuning.stiffness.map(
      (mean, i) => mean + (Math.min(gradient[i] ** 2, 20 * mean + 100) - mean) / memory,
    ),
  };
}
