import type { Random } from '../../../numerics/random.ts';
import type { BayesDiagnostics } from '../diagnostics.ts';
import type { Span, Wall } from '../hamiltonian.ts';

/** A pure state's parameters: first the amplitudes, in which its ket is linear, then the shapes that they multiply. */
export type Pure = Float64Array;

/** Fock amplitudes with re and im interleaved. Not normalised. */
export type Column = Float64Array;

export interface Geometry {
  /** `reach` is the squared change in the ket for a unit of shape, at unit amplitude. */
  terms: { amplitude: Span; shape: Span; reach: number }[];
  walls: Wall[];
  /** Terms that overlap move the ket together, which makes it stiffer. This is 1 for a few of them. */
  crowding: number;
  /** The masses that the prior alone asks for: one for each amplitude, and one for all shapes. */
  amplitudeMasses: number[];
  shapeMass: number;
}

export interface Proposal {
  pure: Pure;
  /** The log of the Metropolis–Hastings ratio, without the likelihood. */
  logRatio: number;
  /** The readings may barely notice it, however much the ket changes. */
  subtle?: boolean;
}

/** A random step in the phase between two distant parts of a state, on a scale that is itself random. */
export const fringeStride = (precision: number, random: Random) =>
  (25 * Math.exp(random.normal()) * random.normal()) / Math.sqrt(precision + 100);

export interface Component {
  weight: number;
  pure: Pure;
}

/** A prior on pure states. Where a `precision` is given, the readings notice a change of about 1/precision in |ψ|². */
export interface PurePrior {
  /** A label for the number of terms. */
  termLabel: string;
  /** Of a typical trajectory. */
  duration: number;
  /** How many jumps pay their way, for each step of a trajectory. */
  jumpsPerStep: number;
  /** A blend of these states is weighted by exp(−this × its mean photon number), before its imperfections. */
  photonCost: number;
  draw(random: Random): Pure;
  /** Throws an InputError if no draw comes near these kets, whose squared norms sum to 1. */
  refuseUnheld?(columns: Column[]): void;
  /** Parameters for a state near this unit ket. */
  near(ket: Column, precision: number, random: Random): Pure;
  geometry(pure: Pure): Geometry;
  /** How many levels the state needs. */
  levels(pure: Pure): number;
  writeKet(pure: Pure, ket: Column): void;
  /** Turns a gradient in the ket into one in the parameters. */
  pullBack(pure: Pure, byKet: Column, gradient: Float64Array): void;
  /** The log density, up to a constant, of the parameters with their amplitudes times `scale`. Adds its gradient. */
  logDensity(pure: Pure, scale: number, gradient: Float64Array): number;
  /** Changes the ket's norm and global phase only, leaving the prior invariant. */
  regauge(pure: Pure, random: Random): Pure;
  propose(pure: Pure, precision: number, random: Random): Proposal | undefined;
  /** The cost of `writeKet`, in nanoseconds or so. */
  cost(pure: Pure): number;
  portrait(spread: Component[][], latest: Component[][]): Partial<BayesDiagnostics>;
}
