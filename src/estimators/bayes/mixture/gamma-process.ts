import type { Random } from '../../../numerics/random.ts';
import { gaussLegendre } from '../../../numerics/special.ts';
import type { Pure } from '../blend/pure-prior.ts';
import { type MixtureOptions, PAPER_SPREAD } from '../parameters.ts';
import { pickByOdds } from '../sampler.ts';
import { type CoherentTerm, turned } from './atoms.ts';

/**
 * A Gamma process has jumps w at the rate e^{−w}/w, so infinitely many tiny ones. We fade out those below this size,
 * with the rate e^{−w} w/(w² + FADE²). That leaves about as many atoms as the paper's 50 particles do.
 */
export const FADE = 0.01;
export const MAX_ATOMS = 64;

/** A learned concentration is Gamma of this shape, with mean 1. A heavier tail only adds atoms that no reading needs. */
const CONCENTRATION_SHAPE = 6;

/** In s = ½ log(1 + w²/FADE²) the rate is just e^{−w}, which is nil past this s. */
const LAST_S = 8;
const jumpAt = (s: number) => FADE * Math.sqrt(Math.expm1(2 * s));
const rule = gaussLegendre(64);

/** The mean number of atoms for each unit of concentration. */
const ATOM_RATE =
  LAST_S * rule.nodes.reduce((sum, u, i) => sum + rule.weights[i] * Math.exp(-jumpAt(LAST_S * u)), 0);

/** The law of the atoms: their number, and the one law that each follows. There is always at least one. */
export class GammaProcess {
  /** Of each part of α. */
  readonly variance: number;
  private readonly concentration: MixtureOptions['concentration'];

  constructor({ concentration, spread }: Pick<MixtureOptions, 'concentration' | 'spread'>) {
    this.concentration = concentration;
    this.variance = (spread === 'auto' ? PAPER_SPREAD : spread) ** 2 / 2;
  }

  /** P(count + 1 atoms)/P(count). Integrating out the concentration turns Poisson into negative binomial. */
  odds(count: number): number {
    if (count >= MAX_ATOMS) return 0;
    const concentration =
      this.concentration === 'auto'
        ? (CONCENTRATION_SHAPE + count) / (CONCENTRATION_SHAPE + ATOM_RATE)
        : this.concentration;
    return (concentration * ATOM_RATE) / (count + 1);
  }

  drawCount(random: Random): number {
    const chances = [1];
    while (chances.length < MAX_ATOMS) chances.push(chances[chances.length - 1] * this.odds(chances.length));
    return 1 + pickByOdds(chances, random);
  }

  drawAtom(random: Random): CoherentTerm {
    let jump;
    do jump = jumpAt(LAST_S * random.uniform());
    while (random.uniform() > Math.exp(-jump));
    const spread = Math.sqrt(this.variance);
    const atom = { re: jump, im: 0, x: spread * random.normal(), y: spread * random.normal() };
    return turned(atom, 1, 2 * Math.PI * random.uniform());
  }

  /** Of a coefficient, in the complex plane. */
  logCoefficientDensity({ re, im }: CoherentTerm): number {
    const squared = re * re + im * im;
    return -Math.sqrt(squared) - Math.log(2 * Math.PI * ATOM_RATE * (squared + FADE * FADE));
  }

  logPlaceDensity({ x, y }: CoherentTerm): number {
    return -(x * x + y * y) / (2 * this.variance) - Math.log(2 * Math.PI * this.variance);
  }

  /** Of all atoms, given their number. */
  logAtomsDensity(atoms: CoherentTerm[]): number {
    return atoms.reduce(
      (sum, atom) => sum + this.logCoefficientDensity(atom) + this.logPlaceDensity(atom),
      0,
    );
  }

  /** The same up to a constant, with the coefficients times `scale`. Adds its gradient. */
  logDensity(pure: Pure, scale: number, gradient: Float64Array): number {
    const half = pure.length / 2;
    let sum = 0;
    for (let k = 0; k < half; k += 2) {
      const jump = scale * Math.sqrt(pure[k] ** 2 + pure[k + 1] ** 2);
      const faded = jump * jump + FADE * FADE;
      sum -= jump + Math.log(faded) + (pure[half + k] ** 2 + pure[half + k + 1] ** 2) / (2 * this.variance);
      const pull = scale * scale * (1 / jump + 2 / faded);
      for (let i = k; i < k + 2; i++) {
        gradient[i] -= pull * pure[i];
        gradient[half + i] -= pure[half + i] / this.variance;
      }
    }
    return sum;
  }
}
