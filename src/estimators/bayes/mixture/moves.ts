import { leastSquares } from '../../../numerics/least-squares.ts';
import type { Random } from '../../../numerics/random.ts';
import { type Column, fringeStride, type Proposal, type Pure } from '../blend/pure-prior.ts';
import { accepts, pick, pickByOdds, sumOf } from '../sampler.ts';
import { addCoherent, atomsOf, type CoherentTerm, pureOf, turned } from './atoms.ts';
import { FADE, type GammaProcess } from './gamma-process.ts';
import { GAP_SPREAD, merged, split, type Splitting, squaredGap } from './splitting.ts';

/** Half of the births fall about this far, in each part of α, from an atom that is already there. */
const NEIGHBOURHOOD = 0.6;

/** Atoms whose α are closer than this overlap, and belong to one part of the state. */
const OVERLAPPING = 2.5;

/** Light atoms are the likeliest to be spared by the readings, so deaths pick them more often. */
const frailty = ({ re, im }: CoherentTerm) => 1 / Math.sqrt(re * re + im * im + 9 * FADE * FADE);

/** The chance that a death picks this atom, over an even chance. */
const logDeathBias = (atom: CoherentTerm, atoms: CoherentTerm[]) =>
  Math.log((atoms.length * frailty(atom)) / sumOf(atoms.map(frailty)));

const attraction = (a: CoherentTerm, b: CoherentTerm) => 1 / (squaredGap(a, b) + 2 * GAP_SPREAD ** 2) ** 3;

/** The odds that a merger joins this atom to each of them. */
const partnerOdds = (atom: CoherentTerm, atoms: CoherentTerm[]) =>
  atoms.map((other) => (other === atom ? 0 : attraction(atom, other)));

/**
 * Moves on one atom. The others' coefficients take up as much of the change as they can, by least squares. That is a
 * shear, with unit Jacobian, and the reverse move undoes it exactly; it lets atoms come and go in a state that rests
 * on their cancelling one another.
 */
export class AtomMoves {
  private readonly process: GammaProcess;
  private readonly levels: number;
  private readonly room: Column[] = [];

  constructor(process: GammaProcess, levels: number) {
    this.process = process;
    this.levels = levels;
  }

  propose(pure: Pure, precision: number, random: Random): Proposal | undefined {
    const atoms = atomsOf(pure);
    const choice = random.uniform();
    if (choice < 0.1) return this.birth(atoms, precision, random);
    if (choice < 0.2) return this.death(atoms, precision, random);
    if (choice < 0.31) return this.split(atoms, precision, random);
    if (choice < 0.42) return this.merge(atoms, precision, random);
    if (choice < 0.45) return this.shift(atoms, precision, random);
    return choice < 0.52 ? this.dilate(atoms, random) : this.turn(atoms, precision, random);
  }

  /** A few random-walk steps in the coefficients' common scale, and a fresh common phase. */
  regauge(pure: Pure, random: Random): Pure {
    let atoms = atomsOf(pure);
    for (let step = 0; step < 6; step++) {
      const change = 0.6 * random.normal();
      const angle = 2 * Math.PI * random.uniform();
      const scaled = atoms.map((atom) => turned(atom, Math.exp(change), angle));
      if (accepts(this.logPriorRatio(scaled, atoms) + 2 * atoms.length * change, random)) atoms = scaled;
    }
    return pureOf(atoms);
  }

  private birth(atoms: CoherentTerm[], precision: number, random: Random): Proposal | undefined {
    const odds = this.process.odds(atoms.length);
    if (!odds) return undefined;
    const born = this.process.drawAtom(random);
    if (random.uniform() < 0.5) {
      const neighbour = atoms[pick(atoms.length, random)];
      born.x = neighbour.x + NEIGHBOURHOOD * random.normal();
      born.y = neighbour.y + NEIGHBOURHOOD * random.normal();
    }
    const after = this.compensated(atoms, [], [born], precision, random);
    after.splice(pick(atoms.length + 1, random), 0, born);
    const logRatio = Math.log(odds) + this.logPriorRatio(after, atoms) - this.logBirthDensity(born, atoms);
    return { pure: pureOf(after), logRatio: logRatio + logDeathBias(born, after) };
  }

  private death(atoms: CoherentTerm[], precision: number, random: Random): Proposal | undefined {
    if (atoms.length === 1) return undefined;
    const dead = atoms[pickByOdds(atoms.map(frailty), random)];
    const others = atoms.filter((atom) => atom !== dead);
    const after = this.compensated(others, [dead], [], precision, random);
    const logOdds = Math.log(this.process.odds(after.length)) + logDeathBias(dead, atoms);
    return {
      pure: pureOf(after),
      logRatio: this.logPriorRatio(after, atoms) + this.logBirthDensity(dead, after) - logOdds,
    };
  }

  private split(atoms: CoherentTerm[], precision: number, random: Random): Proposal | undefined {
    if (!this.process.odds(atoms.length)) return undefined;
    const splitting = split(atoms[pick(atoms.length, random)], random);
    const others = atoms.filter((atom) => atom !== splitting.whole);
    const after = this.compensated(others, [splitting.whole], splitting.pair, precision, random);
    for (const atom of splitting.pair) after.splice(pick(after.length + 1, random), 0, atom);
    const logRatio = this.logPriorRatio(after, atoms) + this.logSplitRatio(splitting, after);
    return { pure: pureOf(after), logRatio };
  }

  private merge(atoms: CoherentTerm[], precision: number, random: Random): Proposal | undefined {
    if (atoms.length === 1) return undefined;
    const first = atoms[pick(atoms.length, random)];
    const splitting = merged([first, atoms[pickByOdds(partnerOdds(first, atoms), random)]]);
    const logRatio = -this.logSplitRatio(splitting, atoms);
    const others = atoms.filter((atom) => !splitting.pair.includes(atom));
    const after = this.compensated(others, splitting.pair, [splitting.whole], precision, random);
    after.splice(pick(after.length + 1, random), 0, splitting.whole);
    return { pure: pureOf(after), logRatio: logRatio + this.logPriorRatio(after, atoms) };
  }

  /** All of a split's ratio but the atoms' own densities, given the atoms after it. */
  private logSplitRatio({ pair, logRatio }: Splitting, atoms: CoherentTerm[]): number {
    const before = atoms.length - 1;
    const [one, other] = pair.map((atom) => attraction(...pair) / sumOf(partnerOdds(atom, atoms)));
    return logRatio + Math.log((this.process.odds(before) * before * (one + other)) / 2);
  }

  /** A random walk in one atom's α and log c, each on a scale of its own. */
  private shift(atoms: CoherentTerm[], precision: number, random: Random): Proposal {
    const which = pick(atoms.length, random);
    const old = atoms[which];
    const [stride, growth] = [0, 0].map(() => 0.25 * Math.exp(random.normal()));
    const [dx, dy] = [stride * random.normal(), stride * random.normal()];
    const change = growth * random.normal();
    // A displacement turns the phase of |α⟩ by Im(ᾱ δα).
    const moved = turned(old, Math.exp(change), growth * random.normal() - (old.x * dy - old.y * dx));
    moved.x += dx;
    moved.y += dy;
    const others = atoms.filter((atom) => atom !== old);
    const after = this.compensated(others, [old], [moved], precision, random);
    after.splice(which, 0, moved);
    return { pure: pureOf(after), logRatio: this.logPriorRatio(after, atoms) + 2 * change };
  }

  /** The operator sⁿ̂, which moves all atoms in or out together and hardly changes a state near one Fock level. */
  private dilate(atoms: CoherentTerm[], random: Random): Proposal {
    const change = 0.15 * Math.exp(random.normal()) * random.normal();
    const factor = Math.exp(change);
    const gains = atoms.map(({ x, y }) => ((factor * factor - 1) * (x * x + y * y)) / 2);
    const meanGain = sumOf(gains) / atoms.length;
    const after = atoms.map((atom, k) => ({
      ...turned(atom, Math.exp(gains[k] - meanGain), 0),
      x: factor * atom.x,
      y: factor * atom.y,
    }));
    return { pure: pureOf(after), logRatio: this.logPriorRatio(after, atoms) + 2 * atoms.length * change };
  }

  /** The phase between distant groups of atoms shows only in fringes that loss has all but erased. */
  private turn(atoms: CoherentTerm[], precision: number, random: Random): Proposal | undefined {
    const centre = atoms[pick(atoms.length, random)];
    const near = atoms.map((atom) => squaredGap(atom, centre) < OVERLAPPING ** 2);
    if (near.every(Boolean)) return undefined;
    const angle = fringeStride(precision, random);
    const after = atoms.map((atom, k) => (near[k] ? turned(atom, 1, angle) : atom));
    return { pure: pureOf(after), logRatio: 0, subtle: true };
  }

  private compensated(
    others: CoherentTerm[],
    removed: CoherentTerm[],
    added: CoherentTerm[],
    precision: number,
    random: Random,
  ): CoherentTerm[] {
    const missing = this.blank(others.length);
    for (const { re, im, x, y } of removed) addCoherent(missing, re, im, x, y);
    for (const { re, im, x, y } of added) addCoherent(missing, -re, -im, x, y);
    const ridge = (10 * Math.exp(2 * random.normal())) / (precision + 1) + 1e-9;
    const columns = others.map(({ x, y }, k) => addCoherent(this.blank(k), 1, 0, x, y));
    const change = leastSquares(columns, missing, ridge);
    return others.map(({ re, im, x, y }, k) => ({
      re: re + change[2 * k],
      im: im + change[2 * k + 1],
      x,
      y,
    }));
  }

  /** Allocating a column costs more than filling it. */
  private blank(slot: number): Column {
    return (this.room[slot] ??= new Float64Array(2 * this.levels)).fill(0);
  }

  private logPriorRatio(after: CoherentTerm[], before: CoherentTerm[]): number {
    return this.process.logAtomsDensity(after) - this.process.logAtomsDensity(before);
  }

  private logBirthDensity(born: CoherentTerm, others: CoherentTerm[]): number {
    const variance = NEIGHBOURHOOD ** 2;
    let near = 0;
    for (const { x, y } of others)
      near += Math.exp(-((born.x - x) ** 2 + (born.y - y) ** 2) / (2 * variance));
    const place =
      (Math.exp(this.process.logPlaceDensity(born)) + near / (2 * Math.PI * variance * others.length)) / 2;
    return this.process.logCoefficientDensity(born) + Math.log(place);
  }
}
