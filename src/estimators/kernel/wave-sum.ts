import { RecentCache } from '../../numerics/cache.ts';
import type { Grid } from '../../numerics/grid.ts';
import { alternatingBasis, type AlternatingBasis, separableField } from '../../numerics/separable.ts';
import { gaussLegendre } from '../../numerics/special.ts';
import { NODE_LENGTH } from './quadrant.ts';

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

/**
 * Sums standing waves of any frequency on a grid. Each is spread over a lattice of frequencies, and the lattice's
 * waves are separable. This is a non-uniform Fourier transform whose last step suits any grid size.
 */
export class WaveSum {
  private readonly grid: Grid;
  private readonly spacing: number;
  private readonly frequencies: number;
  /** Four amplitudes for each pair of frequencies, which run from −MARGIN. */
  private readonly lattice: Float64Array;

  constructor(grid: Grid, highest: number) {
    this.grid = grid;
    this.spacing = Math.PI / (2 * grid.extent);
    this.frequencies = 4 * Math.ceil((highest / this.spacing + MARGIN + 1.5) / 4);
    this.lattice = new Float64Array(4 * (this.frequencies + MARGIN) ** 2);
  }

  add(nodes: Float64Array, t: number, weight: number) {
    const { lattice } = this;
    const stride = 4 * (this.frequencies + MARGIN);
    const radius = t / this.spacing;
    for (let node = 0; node < nodes.length; node += NODE_LENGTH) {
      const u = ((radius * nodes[node] + 0.5) * FRACTIONS) | 0;
      const v = ((radius * nodes[node + 1] + 0.5) * FRACTIONS) | 0;
      const uTaps = (u % FRACTIONS) * TAPS;
      const vTaps = (v % FRACTIONS) * TAPS;
      const corner = ((u / FRACTIONS) | 0) * stride + 4 * ((v / FRACTIONS) | 0);
      for (let i = 0; i < TAPS; i++) {
        const share = weight * taps[uTaps + i];
        const cosCos = share * nodes[node + 2];
        const cosSin = share * nodes[node + 3];
        const sinCos = share * nodes[node + 4];
        const sinSin = share * nodes[node + 5];
        for (let j = 0, at = corner + i * stride; j < TAPS; j++, at += 4) {
          const tap = taps[vTaps + j];
          lattice[at] += tap * cosCos;
          lattice[at + 1] += tap * cosSin;
          lattice[at + 2] += tap * sinCos;
          lattice[at + 3] += tap * sinSin;
        }
      }
    }
  }

  field(): Float64Array {
    const { frequencies, lattice, grid, spacing } = this;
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
    const basis = bases.get([grid.extent, grid.size, frequencies], () =>
      alternatingBasis(grid, frequencies, (x) => {
        const table = new Float64Array(width * x.length);
        x.forEach((point, i) => {
          const sharpen = 1 / bumpTransform(spacing * point);
          for (let k = 0; k < frequencies; k++) {
            table[2 * k * x.length + i] = sharpen * Math.cos(k * spacing * point);
            table[(2 * k + 1) * x.length + i] = sharpen * Math.sin(k * spacing * point);
          }
        });
        return table;
      }),
    );
    return separableField(coefficients, basis);
  }
}
