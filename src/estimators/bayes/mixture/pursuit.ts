import { leastSquares } from '../../../numerics/least-squares.ts';
import type { Random } from '../../../numerics/random.ts';
import { addScaled, overlap } from '../blend/columns.ts';
import type { Column } from '../blend/pure-prior.ts';
import { squaredNorm } from '../sampler.ts';
import { coherentColumns, type CoherentTerm } from './atoms.ts';
import { MAX_ATOMS } from './gamma-process.ts';

const CANDIDATES = 200;
const POLISHING_STEPS = 8;
/** In log-likelihood, about what an atom must earn to outweigh the prior and the noise that it could fit. */
const WORTHWHILE = 10;

interface Fit {
  atoms: CoherentTerm[];
  columns: Column[];
  residual: Column;
  cost: number;
}

/** A few atoms whose sum is near a unit ket: each is added where it helps most, and then all are moved together. */
export function pursueAtoms(ket: Column, precision: number, random: Random): CoherentTerm[] {
  const levels = ket.length / 2;
  const ridge = 3 / (precision + 30);
  const places = Array.from({ length: CANDIDATES }, () => {
    const [radius, angle] = [Math.sqrt(levels * random.uniform()), 2 * Math.PI * random.uniform()];
    return { re: 0, im: 0, x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  const candidates = coherentColumns(places, levels);
  let fit = fitted([], ket, ridge);
  let best: Fit | undefined;
  const score = ({ atoms, cost }: Fit) => precision * cost + WORTHWHILE * atoms.length;
  // Cancelling atoms may pay only in pairs, so the search goes on a little past its best.
  while (fit.atoms.length < Math.min((best?.atoms.length ?? 0) + 2, MAX_ATOMS)) {
    const gains = candidates.map((column) => Math.hypot(...overlap(column, fit.residual)));
    fit = polished(
      fitted([...fit.atoms, places[gains.indexOf(Math.max(...gains))]], ket, ridge),
      ket,
      ridge,
      precision,
    );
    if (!best || score(fit) < score(best)) best = fit;
  }
  return (best ?? fit).atoms;
}

/** The best coefficients for atoms at these places. */
function fitted(places: CoherentTerm[], ket: Column, ridge: number): Fit {
  const columns = coherentColumns(places, ket.length / 2);
  const coefficients = leastSquares(columns, ket, ridge);
  const atoms = places.map(({ x, y }, k) => ({ re: coefficients[2 * k], im: coefficients[2 * k + 1], x, y }));
  const residual = ket.slice();
  atoms.forEach(({ re, im }, k) => addScaled(residual, columns[k], -re, -im));
  const cost = squaredNorm(residual) + ridge * coefficients.reduce((sum, value) => sum + value * value, 0);
  return { atoms, columns, residual, cost };
}

/** Levenberg–Marquardt steps in the places. Up to a multiple of itself, |α⟩ changes by δα (a† − ᾱ)|α⟩. */
function polished(fit: Fit, ket: Column, ridge: number, precision: number): Fit {
  let damping = 0.1 * fit.cost;
  for (let step = 0; step < POLISHING_STEPS; step++) {
    const { atoms, columns, residual } = fit;
    const slopes = atoms.map(({ re, im, x, y }, k) => {
      const raised = columns[k].map((_, i, column) => (i < 2 ? 0 : Math.sqrt(i >> 1) * column[i - 2]));
      addScaled(raised, columns[k], -x, y);
      const slope = new Float64Array(ket.length);
      addScaled(slope, raised, re, im);
      return slope;
    });
    const change = leastSquares([...slopes, ...columns], residual, damping + 1e-12);
    const places = atoms.map((atom, k) => ({
      ...atom,
      x: atom.x + change[2 * k],
      y: atom.y + change[2 * k + 1],
    }));
    const moved = fitted(places, ket, ridge);
    const gain = fit.cost - moved.cost;
    damping *= gain > 0 ? 0.2 : 10;
    if (gain > 0) fit = moved;
    if (gain > 0 && gain * precision < 0.5) break;
  }
  return fit;
}
