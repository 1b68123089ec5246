import { cachedOn } from '../numerics/cache.ts';
import { spacingOf } from '../numerics/grid.ts';
import { type DensityMatrix, levelsHolding, photonProbabilities } from './density-matrix.ts';
import { wignerOn } from './wigner.ts';

export interface Negativity {
  /** The lowest value of W, which is at most 0 since W vanishes far away. */
  minimum: number;
  /** The integral of −W where W is negative. */
  volume: number;
}

const LARGEST_GRID = 257;
const ROUNDING = 1e-9;

/** From a grid that reaches past the state and puts about six points on its finest fringe. */
export const negativityOf = cachedOn((rho: DensityMatrix): Negativity => {
  const weights = photonProbabilities(rho).map(Math.abs);
  const radius = (tail: number) => Math.sqrt(2 * levelsHolding(weights, tail) + 1);
  // Whole numbers let states of one kind share the tables behind a grid.
  const extent = Math.ceil(radius(1e-4) + 1);
  const size = Math.min(2 * extent * Math.max(Math.ceil(1.5 * radius(0.02)), 6) + 1, LARGEST_GRID);
  return negativityOn(wignerOn(rho, { extent, size }), size, spacingOf({ extent, size }));
});

function negativityOn(field: Float64Array, size: number, spacing: number): Negativity {
  let sum = 0;
  let lowest = 0;
  let lowestAt = -1;
  for (let row = 1; row < size - 1; row++) {
    for (let at = row * size + 1; at < (row + 1) * size - 1; at++) {
      const here = field[at];
      if (here > -ROUNDING) continue;
      const left = field[at - 1];
      const right = field[at + 1];
      const below = field[at - size];
      const above = field[at + size];
      sum +=
        edgeShare(here, left) +
        edgeShare(here, right) +
        edgeShare(here, below) +
        edgeShare(here, above) -
        here;
      if (here > left || here > right || here > below || here > above) continue;
      const bottom = here - dip(left, here, right) - dip(below, here, above);
      if (bottom < lowest) [lowest, lowestAt] = [bottom, at];
    }
  }
  return {
    minimum: lowestAt < 0 ? 0 : lowestNear(field, size, lowestAt),
    volume: Math.max(sum, 0) * spacing ** 2,
  };
}

/** Euler and Maclaurin's correction to a sum whose terms end at a zero between two points. */
function edgeShare(inside: number, outside: number): number {
  if (outside <= 0) return 0;
  const zero = inside / (inside - outside);
  return ((outside - inside) * (zero * zero - zero + 1 / 6)) / 2;
}

/** How far the parabola through three points falls below the middle one. */
const dip = (before: number, here: number, after: number) =>
  (after - before) ** 2 / (8 * (before + after - 2 * here) + Number.MIN_VALUE);

const REACH = 5;

/** The minimum of the polynomial through the points around `centre`, by a search that halves its step. */
function lowestNear(field: Float64Array, size: number, centre: number): number {
  const margin = Math.min(centre % size, Math.floor(centre / size));
  const farMargin = size - 1 - Math.max(centre % size, Math.floor(centre / size));
  if (Math.min(margin, farMargin) < REACH) return field[centre];
  let [q, p, lowest] = [0, 0, field[centre]];
  for (let step = 0.5; step > 0.005; step /= 2) {
    const [columns, rows] = [q, p].map((x) =>
      [x - step, x, x + step].map((at) => ({ at, weights: lagrange(at) })),
    );
    for (const row of rows) {
      const line = lineAt(field, centre - REACH * (size + 1), size, row.weights);
      for (const column of columns) {
        let value = 0;
        for (let j = 0; j < line.length; j++) value += column.weights[j] * line[j];
        if (value < lowest) [q, p, lowest] = [column.at, row.at, value];
      }
    }
  }
  return lowest;
}

function lagrange(x: number): number[] {
  const weights = [];
  for (let node = -REACH; node <= REACH; node++) {
    let weight = 1;
    for (let other = -REACH; other <= REACH; other++)
      if (other !== node) weight *= (x - other) / (node - other);
    weights.push(weight);
  }
  return weights;
}

/** The square of points from `corner` on, with its rows weighted and summed. */
function lineAt(field: Float64Array, corner: number, size: number, weights: number[]): number[] {
  const line = [];
  for (let j = 0; j < weights.length; j++) {
    let sum = 0;
    for (let i = 0; i < weights.length; i++) sum += weights[i] * field[corner + i * size + j];
    line.push(sum);
  }
  return line;
}
