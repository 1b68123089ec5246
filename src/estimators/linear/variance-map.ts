import { harmonicShare, type PhaseWeights } from '../../measurement/phase-weights.ts';
import type { Sinogram } from '../../measurement/sinogram.ts';
import { axisOf, type Grid } from '../../numerics/grid.ts';
import { multiply, transposed } from '../../numerics/matrix.ts';
import { deviation, SCATTER_ROWS, scatterOf, standardError } from './scatter.ts';

/** Directions round the circle, and the angles ψ = iπ / SCATTER_ROWS from 0 to π. */
const DIRECTIONS = 2 * SCATTER_ROWS;
export const OFFSETS = SCATTER_ROWS + 1;

/**
 * What a reading adds to W at this radius, in a direction ψ from its own phase: a row for each of the OFFSETS and
 * a column for each of the scatter's heights. Both linear estimators treat all directions alike.
 */
export type PointResponse = (radius: number) => Float64Array;

/** Σ w² G² at a radius, in the direction of each of the scatter's phases and then of their opposites. */
function squaresOnCircle(sinogram: Sinogram, response: Float64Array): Float64Array {
  const { heights, mass, weights } = scatterOf(sinogram);
  const squared = transposed(interpolated(response, sinogram.phaseWeights), OFFSETS, heights.length);
  for (let i = 0; i < squared.length; i++) squared[i] *= squared[i];
  const sums = multiply(mass, squared, [SCATTER_ROWS, heights.length, OFFSETS]);
  const circle = new Float64Array(DIRECTIONS);
  for (let row = 0; row < SCATTER_ROWS; row++) {
    for (let turn = 1 - SCATTER_ROWS; turn <= SCATTER_ROWS; turn++) {
      circle[(row + turn) & (DIRECTIONS - 1)] += weights[row] * sums[row * OFFSETS + Math.abs(turn)];
    }
  }
  return circle;
}

/** Drops the harmonics in ψ that interpolation between a few even phases drops. */
function interpolated(response: Float64Array, phaseWeights: PhaseWeights): Float64Array {
  if (phaseWeights.evenPhases >= SCATTER_ROWS) return response;
  const dirichlet = new Float64Array(DIRECTIONS).map((_, turn) => {
    let sum = 1;
    for (let m = 1; m <= phaseWeights.evenPhases; m++) {
      sum += 2 * harmonicShare(phaseWeights, m) * Math.cos((m * turn * Math.PI) / SCATTER_ROWS);
    }
    return sum / DIRECTIONS;
  });
  const smoothing = new Float64Array(OFFSETS * OFFSETS);
  for (let i = 0; i < OFFSETS; i++) {
    for (let turn = 1 - SCATTER_ROWS; turn <= SCATTER_ROWS; turn++) {
      smoothing[i * OFFSETS + Math.abs(turn)] += dirichlet[(i - turn) & (DIRECTIONS - 1)];
    }
  }
  return multiply(smoothing, response, [OFFSETS, OFFSETS, response.length / OFFSETS]);
}

function towards(circle: Float64Array, firstPhase: number, angle: number): number {
  const position = ((angle - firstPhase) / Math.PI) * SCATTER_ROWS + DIRECTIONS;
  const below = position | 0;
  const fraction = position - below;
  return (
    (1 - fraction) * circle[below & (DIRECTIONS - 1)] + fraction * circle[(below + 1) & (DIRECTIONS - 1)]
  );
}

/** The standard error of W at (q, p), or rather in the nearest of the scatter's directions. */
export function errorAt(sinogram: Sinogram, responseAt: PointResponse, [q, p]: number[]): number {
  const scatter = scatterOf(sinogram);
  const columns = scatter.heights.length;
  const byOffset = interpolated(responseAt(Math.hypot(q, p)), sinogram.phaseWeights);
  const direction = Math.round(((Math.atan2(p, q) - scatter.phases[0]) / Math.PI) * SCATTER_ROWS);
  const response = new Float64Array(SCATTER_ROWS * columns);
  for (let row = 0; row < SCATTER_ROWS; row++) {
    const offset = Math.abs(((row - direction + SCATTER_ROWS) & (DIRECTIONS - 1)) - SCATTER_ROWS);
    response.set(byOffset.subarray(offset * columns, (offset + 1) * columns), row * columns);
  }
  return standardError(scatter, response);
}

const RADII = 36;

/** The standard error of the estimate `wigner` at every point. Radii are closer near the origin. */
export function* errorMap(
  sinogram: Sinogram,
  responseAt: PointResponse,
  grid: Grid,
  wigner: Float64Array,
): Generator<undefined, Float64Array> {
  const corner = Math.SQRT2 * grid.extent;
  const circles = [];
  for (let i = 0; i <= RADII + 1; i++) {
    circles.push(squaresOnCircle(sinogram, responseAt(corner * (i / RADII) ** 2)));
    yield;
  }
  const axis = axisOf(grid);
  const [firstPhase] = scatterOf(sinogram).phases;
  const errors = new Float64Array(wigner.length);
  for (let row = 0, at = 0; row < grid.size; row++) {
    for (let column = 0; column < grid.size; column++, at++) {
      const q = axis[column];
      const p = axis[row];
      const position = RADII * Math.sqrt(Math.sqrt(q * q + p * p) / corner);
      const below = position | 0;
      const angle = Math.atan2(p, q);
      const inner = towards(circles[below], firstPhase, angle);
      const outer = towards(circles[below + 1], firstPhase, angle);
      errors[at] = deviation(sinogram, inner + (position - below) * (outer - inner), wigner[at]);
    }
    if (row % 64 === 63) yield;
  }
  return errors;
}
