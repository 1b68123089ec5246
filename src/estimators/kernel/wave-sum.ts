import { RecentCache } from '../../numerics/cache.ts';
import type { Grid } from '../../numerics/grid.ts';
import { alternatingBasis, type AlternatingBasis, separableField } from '../../numerics/separable.ts';
import { kernels, scratch } from '../../numerics/simd/runtime.ts';
import { gaussLegendre } from '../../numerics/special.ts';
import { NODE_LENGTH } from './quadrant.ts';

// lattice.as.ts is written for these.
const TAPS = 5;
const MARGIN = 2;
const FRACTIONS = 2048;

/** Barnett, Magland and af Klinteberg's "exponential of a semicircle", good to 10⁻⁴ on a twice finer lattice. */
const bump = (x: number) => Math.exp(2.3 * TAPS * (Math.sqrt(Math.max(1 - ((2 * x) / TAPS) ** 2, 0)) - 1));

const taps = new Float64Array(FRACTIONS * TAPS).map((_, i) =>
  bump((Math.floor(i / TAPS) + 0.5) / FRACTIONS - 0.5 + MARGIN - (i % TAPS)),
);

const rule = gaussLegendre(12);
const bumpTransform = (angle: number) =>
  rule.nodes.reduce(
    (sum, node, i) =>
      sum + TAPS * rule.weights[i] * bump((TAPS / 2) * node) * Math.cos((TAPS / 2) * node * angle),
    0,
  );

const bases = new RecentCache<AlternatingBasis>(32);

/** The waves of one frequency t, as `quadrantOf` gives them. */
export interface Ring {
  nodes: Float64Array;
  t: number;
  weight: number;
}

/**
 * Sums standing waves on a grid, from rings of rising frequency. Each wave is spread over a lattice of frequencies,
 * and the lattice's waves are separable. This is a non-uniform Fourier transform whose last step suits any grid size.
 */
export function waveSum(rings: Ring[], grid: Grid): Float64Array {
  const spacing = Math.PI / (2 * grid.extent);
  const frequencies = 4 * Math.ceil((rings.at(-1)!.t / spacing + MARGIN + 1.5) / 4);
  const basis = bases.get([grid.extent, grid.size, frequencies], () => basisOn(grid, frequencies, spacing));
  return separableField(folded(latticeOf(rings, frequencies + MARGIN, spacing), frequencies), basis);
}

/** Four amplitudes for each pair of frequencies, which run from −MARGIN. It lies in the kernels' memory. */
function latticeOf(rings: Ring[], side: number, spacing: number): Float64Array {
  const [start, end] = [taps.length, taps.length + 4 * side * side];
  const heap = scratch(end + rings.at(-1)!.nodes.length).fill(0, start, end);
  heap.set(taps);
  for (const { nodes, t, weight } of rings) {
    heap.set(nodes, end);
    kernels.spreadWaves(8 * end, nodes.length / NODE_LENGTH, t / spacing, weight, 0, 8 * start, side);
  }
  return heap.subarray(start, end);
}

/** The coefficients of cosines and sines by turns, with the negative frequencies moved to the positive ones. */
function folded(lattice: Float64Array, frequencies: number): Float64Array {
  const width = 2 * frequencies;
  const coefficients = new Float64Array(width * width);
  for (let k = -MARGIN, at = 0; k < frequencies; k++) {
    for (let l = -MARGIN; l < frequencies; l++, at += 4) {
      const to = 2 * Math.abs(k) * width + 2 * Math.abs(l);
      coefficients[to] += lattice[at];
      coefficients[to + 1] += Math.sign(l) * lattice[at + 1];
      coefficients[to + width] += Math.sign(k) * lattice[at + 2];
      coefficients[to + width + 1] += Math.sign(k * l) * lattice[at + 3];
    }
  }
  return coefficients;
}

const basisOn = (grid: Grid, frequencies: number, spacing: number) =>
  alternatingBasis(grid, frequencies, (x) => {
    const table = new Float64Array(2 * frequencies * x.length);
    x.forEach((point, i) => {
      const sharpen = 1 / bumpTransform(spacing * point);
      for (let k = 0; k < frequencies; k++) {
        table[2 * k * x.length + i] = sharpen * Math.cos(k * spacing * point);
        table[(2 * k + 1) * x.length + i] = sharpen * Math.sin(k * spacing * point);
      }
    });
    return table;
  });
