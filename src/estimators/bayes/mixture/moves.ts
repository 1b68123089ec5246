import { leastSquares } from '../../../numerics/least-squares.ts';
import type { Random } from '../../../numerics/random.ts';
import { fringeStride, type Proposal, type Pure } from '../blend/pure-prior.ts';

import { accepts, pick } from '../sampler.ts';
import { addCoherent, atomsOf, coherentColumns, type CoherentTerm, pureOf, turned } from './atoms.ts';
import type { GammaProcess } from './gamma-process.ts';

/** Half of the births fall about this far, in each part of α, from an atom that is already there. */
const NEIGHBOURHOOD = 0.6;

/**
 * Moves on one atom. The others' coefficients take up as much of the change as they can, by least squares. That is a
 * shear, with unit Jacobian, and the reverse move undoes it exactly; it lets atoms come and go in a state that rests
 * on their cancelling one another.
 */
export class AtomMoves {
  private readonly process: GammaProcess;
  private readonly levels: number;

  constructor(process: GammaProcess, levels: number) {
    this.process = process;
    this.levels = levels;
  }

  propose(pure: Pure, precision: number, random: Random): Proposal | undefined {
    const atoms = atomsOf(pure);
    const choice = random.uniform();
    if (choice < 0.24) return this.birth(atoms, precision, random);
    if (choice < 0.48) return this.death(atoms, precision, random);
    if (choice < 0.6) return this.shift(atoms, precision, random);
    return choice < 0.78 ? this.dilate(atoms, random) : this.turn(atoms, precision, random);
  }

  /** A few random-walk steps in the coefficients' common scale, and a fresh common phase. */
  regauge(pure: Pure, random: Random): Pure {
    let atoms = atomsOf(pure);
    for (let step = 0; step < 2; step++) {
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
    const after = this.compensated(atoms, undefined, born, precision, random);
    after.splice(pick(atoms.length + 1, random), 0, born);
    const logRatio = Math.log(odds) + this.logPriorRatio(after, atoms) - this.logBirthDensity(born, atoms);
    return { pure: pureOf(after), logRatio };
  }

  private death(atoms: CoherentTerm[], precision: number, random: Random): Proposal | undefined {
    if (atoms.length === 1) return undefined;
    const dead = atoms[pick(atoms.length, random)];
    const others = atoms.filter((atom) => atom !== dead);
    const after = this.compensated(others, dead, undefined, precision, random);
    const logOdds = Math.log(this.process.odds(after.length));
    return {
      pure: pureOf(after),
      logRatio: this.logPriorRatio(after, atoms) + this.logBirthDensity(dead, after) - logOdds,
    };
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
    const after = this.compensated(others, old, moved, precision, random);
    after.splice(which, 0, moved);
    return { pure: pureOf(after), logRatio: this.logPriorRatio(after, atoms) + 2 * change };
  }

  /** The operator sⁿ̂, which moves all atoms in or out together and hardly changes a state near one Fock level. */
  private dilate(atoms: CoherentTerm[], random: Random): Proposal {
    const change = 0.15 * Math.exp(random.normal()) * random.normal();
    const factor = Math.exp(change);
    const gains = atoms.map(({ x, y }) => ((factor * factor - 1) * (x * x + y * y)) / 2);
    const meanGain = gains.reduce((sum, gain) => sum + gain) / atoms.length;
    const after = atoms.map((atom, k) => ({
      ...turned(atom, Math.exp(gains[k] - meanGain), 0),
      x: factor * atom.x,
      y: factor * atom.y,
    }));
    return { pure: pureOf(after), logRatio: this.logPriorRatio(after, atoms) + 2 * atoms.length * change };
  }

  /** The phase between distant atoms shows only in fringes that loss has all but erased. */
  private turn(atoms: CoherentTerm[], precision: number, random: Random): Proposal | undefined {
    if (atoms.length === 1) return undefined;
    const which = pick(atoms.length, random);
    atoms[which] = turned(atoms[which], 1, fringeStride(precision, random));
    return { pure: pureOf(atoms), logRatio: 0, subtle: true };
  }

  private compensated(
    others: CoherentTerm[],
    removed: CoherentTerm | undefined,
    added: CoherentTerm | undefined,
    precision: number,
    random: Random,
  ): CoherentTerm[] {
    const missing = new Float64Array(2 * this.levels);
    if (removed) addCoherent(missing, removed.re, removed.im, removed.x, removed.y);
    if (added) addCoherent(missing, -added.re, -added.im, added.x, added.y);
    const ridge = Math.exp(2 * random.normal()) / (precision + 1) + 1e-9;
    const change = leastSquares(coherentColumns(others, this.levels), missing, ridge);
    return others.map(({ re, im, x, y }, k) => ({
      re: re + change[2 * k],
      im: im + change[2 * k + 1],
      x,
      y,
    }));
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
