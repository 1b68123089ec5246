import { RecentCache } from '../numerics/cache.ts';
import { multiply } from '../numerics/matrix.ts';
import { gaussLegendre, sinc } from '../numerics/special.ts';
import { hermiteFunctions } from '../quantum/hermite.ts';
import { lossAmplitudes } from '../quantum/loss.ts';
import type { Cells } from './cells.ts';

/** A density added everywhere. It keeps log L smooth where rounding would take a density to zero or below. */
const BACKGROUND = 1e-13;

const rule = gaussLegendre(3);
const tables = new RecentCache<Float64Array>(4);

/** The bins on one side, rounded up to the kernel's groups of four. */
export const paddedBins = ({ bins }: Cells) => 4 * Math.ceil(bins / 4);

/**
 * What ρ_{k+d,k} adds to the mean density of readings in each bin above y = 0, at phase 0, loss included. Bins
 * come in fours; within a four, the order is d, then k, then the bin. Below y = 0 the sign is (−1)^d.
 */
export function binTable(cells: Cells, levels: number): Float64Array {
  const { eta, width } = cells;
  const bins = paddedBins(cells);
  return tables.get([levels, eta, width, bins], () => {
    const points = new Float64Array(3 * bins).map((_, i) => (Math.floor(i / 3) + rule.nodes[i % 3]) * width);
    const psi = hermiteFunctions(levels, points);
    const amplitudes = lossAmplitudes(levels, eta);
    const elements = (levels * (levels + 1)) / 2;
    const table = new Float64Array(elements * bins);
    for (let d = 0, element = 0; d < levels; d++) {
      const length = levels - d;
      let rows = idealDiagonal(psi, d, length, bins);
      if (eta < 1) rows = multiply(lossOnDiagonal(amplitudes, levels, d), rows, [length, length, bins]);
      const background = d === 0 ? BACKGROUND : 0;
      for (let k = 0; k < length; k++, element++) {
        for (let bin = 0; bin < bins; bin++) {
          table[(bin & ~3) * elements + 4 * element + (bin & 3)] = rows[k * bins + bin] + background;
        }
      }
    }
    return table;
  });
}

/** The mean of ψ_{k+d} ψ_k over each bin, a row for each k. */
function idealDiagonal(psi: Float64Array, d: number, length: number, bins: number): Float64Array {
  const [outer, inner] = rule.weights;
  const rows = new Float64Array(length * bins);
  for (let i = 0, low = 0, high = 3 * d * bins; i < rows.length; i++, low += 3, high += 3) {
    rows[i] =
      outer * (psi[low] * psi[high] + psi[low + 2] * psi[high + 2]) + inner * psi[low + 1] * psi[high + 1];
  }
  return rows;
}

/** At (k, m): how much of ρ_{k+d,k} loss moves to ρ_{m+d,m}. */
function lossOnDiagonal(amplitudes: Float64Array, levels: number, d: number): Float64Array {
  const length = levels - d;
  const moved = new Float64Array(length * length);
  for (let k = 0; k < length; k++) {
    for (let lost = 0; lost <= k; lost++) {
      moved[k * length + k - lost] = amplitudes[lost * levels + k] * amplitudes[lost * levels + k + d];
    }
  }
  return moved;
}

/** A phase up to π/2, and the rows of cells that lie at it and at π less it, or −1. */
export interface PhasePair {
  phase: number;
  spread: number;
  direct: number;
  mirrored: number;
}

export function phasePairs({ phases, spreads }: Cells): PhasePair[] {
  const pairs: PhasePair[] = [];
  const unmatched = new Map<number, PhasePair>();
  phases.forEach((given, row) => {
    const side = given > Math.PI / 2 ? 'mirrored' : 'direct';
    const phase = Math.min(given, Math.PI - given);
    const key = Math.round(phase * 1e9);
    let pair = unmatched.get(key);
    if (!pair || pair[side] >= 0 || pair.spread !== spreads[row]) {
      pair = { phase, spread: spreads[row], direct: -1, mirrored: -1 };
      pairs.push(pair);
      unmatched.set(key, pair);
    }
    pair[side] = row;
  });
  return pairs;
}

/** Writes the means of cos dφ and sin dφ over a pair's spread, for each d in turn. */
export function writeWaves({ phase, spread }: PhasePair, levels: number, out: Float64Array): void {
  for (let d = 0; d < levels; d++) {
    const blur = sinc((d * spread) / 2);
    out[2 * d] = blur * Math.cos(d * phase);
    out[2 * d + 1] = blur * Math.sin(d * phase);
  }
}
