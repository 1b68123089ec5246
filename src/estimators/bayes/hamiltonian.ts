import type { Random } from '../../numerics/random.ts';
import { transient, transientCopy } from '../../numerics/transient.ts';

export type Span = readonly [from: number, to: number];

/**
 * One term of a sum, amplitude × shape. The data hold the shape more tightly the larger the amplitude, so the mass
 * of each shape coordinate is its own plus `stiffness` × |amplitude|².
 */
export interface Term {
  amplitude: Span;
  shape: Span;
  stiffness: number;
}

/** Keeps |x[inner]| ≤ slope × x[outer].  */
export interface Wall {
  inner: number;
  outer: number;
  slope: number;
}

/** A density in coordinates that suit one Hamiltonian move. Nothing but `position` may depend on what moves. */
export interface Landscape {
  position: Float64Array;
  mass: Float64Array;
  terms: Term[];
  walls: Wall[];
  /** Up to a constant. Overwrites `gradient`. */
  logDensity(x: Float64Array, gradient: Float64Array): number;
  /** About how sharply the log density bends in each coordinate. Only for a landscape without terms or walls. */
  curvature?: Float64Array;
  /** The gradient alone, where that costs less. Only for a landscape without terms or walls. */
  force?(x: Float64Array, gradient: Float64Array): void;
  /** Coordinates that one trajectory cannot cross. They keep most of their momentum from the move before. */
  slow?: Span;
}

export interface Trajectory {
  /** Undefined if the move was rejected. */
  end?: Float64Array;
  acceptance: number;
  diverged: boolean;
  /** The gradient where the chain now stands. */
  gradient: Float64Array;
  /** The slow coordinates' momenta, in units of their spread. A rejected move turns them back. */
  heading: number[];
}

/** The correlation of a slow coordinate's momentum from one move's end to the next one's start (Horowitz, 1991). */
const PERSISTENCE = 0.87;

const DIVERGENCE = 1000;
const MAX_BOUNCES = 100;

/** Hamiltonian Monte Carlo. The kinetic energy splits into parts whose flows are exact, so every step is explicit. */
export function hamiltonianMove(
  landscape: Landscape,
  step: number,
  steps: number,
  random: Random,
  heading: readonly number[] = [],
): Trajectory {
  const x = transientCopy(landscape.position);
  const mass = transientCopy(landscape.mass);
  const plainSpeed = transient(x.length);
  const momentum = transient(x.length);
  const gradient = transient(x.length);
  for (let i = 0; i < x.length; i++) plainSpeed[i] = 1 / mass[i];
  // Leapfrog steps keep a Gaussian's energy exactly, if the momentum is drawn and weighed with this smaller mass.
  const { curvature } = landscape;
  if (curvature) for (let i = 0; i < x.length; i++) mass[i] -= (step * step * curvature[i]) / 4;
  for (const term of landscape.terms) plainSpeed.fill(0, ...term.shape);
  const weighShapes = () => {
    for (const term of landscape.terms) mass.fill(shapeMass(landscape, term, x), ...term.shape);
  };
  weighShapes();
  for (let i = 0; i < x.length; i++) momentum[i] = Math.sqrt(mass[i]) * random.normal();
  const [first, last] = landscape.slow ?? [0, 0];
  for (let i = first; i < last && heading.length; i++) {
    const kept = PERSISTENCE * Math.sqrt(mass[i]) * heading[i - first];
    momentum[i] = kept + Math.sqrt(1 - PERSISTENCE ** 2) * momentum[i];
  }
  const headingTimes = (sign: number) => {
    const scaled = [];
    for (let i = first; i < last; i++) scaled.push((sign * momentum[i]) / Math.sqrt(mass[i]));
    return scaled;
  };
  const back = headingTimes(-1);
  const kinetic = () => {
    let sum = 0;
    for (let i = 0; i < x.length; i++) sum += (momentum[i] * momentum[i]) / mass[i];
    for (const { shape } of landscape.terms) sum += (shape[1] - shape[0]) * Math.log(mass[shape[0]]);
    return sum / 2;
  };

  let logDensity = landscape.logDensity(x, gradient);
  const startGradient = transientCopy(gradient);
  const startEnergy = kinetic() - logDensity;
  // A fall this deep is past anything that the kinetic energy could pay for.
  const lowest = logDensity - DIVERGENCE - x.length;
  if (landscape.force) logDensity = glide(landscape, x, momentum, gradient, plainSpeed, step, steps);
  for (let taken = 0; !landscape.force && taken < steps && logDensity > lowest; taken++) {
    for (let i = 0; i < x.length; i++) momentum[i] += (step / 2) * gradient[i];
    driftPlain(x, momentum, plainSpeed, landscape.walls, step / 2);
    for (const term of landscape.terms) driftShape(x, momentum, term, shapeMass(landscape, term, x), step);
    driftPlain(x, momentum, plainSpeed, landscape.walls, step / 2);
    logDensity = landscape.logDensity(x, gradient);
    for (let i = 0; i < x.length; i++) momentum[i] += (step / 2) * gradient[i];
  }
  weighShapes();
  const error = kinetic() - logDensity - startEnergy;
  const diverged = !(error < DIVERGENCE && logDensity > lowest);
  const acceptance = diverged ? 0 : Math.min(Math.exp(-error), 1);
  return random.uniform() < acceptance
    ? { end: x, acceptance, diverged, gradient, heading: headingTimes(1) }
    : { acceptance, diverged, gradient: startGradient, heading: back };
}

/** Plain leapfrog steps, in place, with the density worked out at the end alone. Returns its logarithm. */
function glide(
  landscape: Landscape,
  x: Float64Array,
  momentum: Float64Array,
  gradient: Float64Array,
  speed: Float64Array,
  step: number,
  steps: number,
): number {
  for (let taken = 0; taken < steps; taken++) {
    if (taken) landscape.force!(x, gradient);
    const kick = taken ? step : step / 2;
    for (let i = 0; i < x.length; i++) x[i] += step * speed[i] * (momentum[i] += kick * gradient[i]);
  }
  const logDensity = landscape.logDensity(x, gradient);
  for (let i = 0; i < x.length; i++) momentum[i] += (step / 2) * gradient[i];
  return logDensity;
}

function shapeMass({ mass }: Landscape, { amplitude, shape, stiffness }: Term, x: Float64Array): number {
  let squares = 0;
  for (let i = amplitude[0]; i < amplitude[1]; i++) squares += x[i] * x[i];
  return mass[shape[0]] + stiffness * squares;
}

/** The flow of |p|²/2m + (d/2) log m, under which the amplitude and the shape's momentum p stand still. */
function driftShape(x: Float64Array, momentum: Float64Array, term: Term, mass: number, time: number) {
  const { amplitude, shape, stiffness } = term;
  let excess = 0;
  for (let i = shape[0]; i < shape[1]; i++) {
    x[i] += (time * momentum[i]) / mass;
    excess += (momentum[i] * momentum[i]) / mass - 1;
  }
  for (let i = amplitude[0]; i < amplitude[1]; i++) momentum[i] += (time * excess * stiffness * x[i]) / mass;
}

/** Straight flight, with a mirror bounce at each wall. */
function driftPlain(
  x: Float64Array,
  momentum: Float64Array,
  speed: Float64Array,
  walls: Wall[],
  time: number,
) {
  for (let bounces = 0; bounces < MAX_BOUNCES; bounces++) {
    let flight = time;
    let struck: Wall | undefined;
    let struckSide = 0;
    let impact = 0;
    for (const wall of walls) {
      const { inner, outer, slope } = wall;
      for (let side = -1; side <= 1; side += 2) {
        const closing = side * speed[inner] * momentum[inner] - slope * speed[outer] * momentum[outer];
        const gap = Math.max(slope * x[outer] - side * x[inner], 0);
        if (closing > 0 && gap < closing * flight)
          [flight, struck, struckSide, impact] = [gap / closing, wall, side, closing];
      }
    }
    for (let i = 0; i < x.length; i++) x[i] += flight * speed[i] * momentum[i];
    if (!struck) return;
    const { inner, outer, slope } = struck;
    const impulse = (2 * impact) / (speed[inner] + slope * slope * speed[outer]);
    momentum[inner] -= impulse * struckSide;
    momentum[outer] += impulse * slope;
    time -= flight;
  }
  x.fill(NaN);
}
