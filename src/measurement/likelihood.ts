import { cachedOn } from '../numerics/cache.ts';
import { type ComplexMatrix, resized } from '../numerics/matrix.ts';
import { memoryHolding, residentKernels } from '../numerics/simd/resident.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { type CellLayout, type CountRuns, countRuns, layOut } from './cell-layout.ts';
import type { Cells } from './cells.ts';

/**
 * log L = Σ count · log(mean density in the cell), for states on `levels` levels. With no readings it is 0.
 * An evaluation allocates nothing, and its cost is bounded by the number of cells.
 */
export class Likelihood {
  readonly levels: number;
  /** The number of readings, n. */
  readonly total: number;
  private readonly cells: Cells;
  private readonly layout: CellLayout;
  private runs?: CountRuns;

  constructor(cells: Cells, levels: number) {
    this.levels = levels;
    this.total = cells.total;
    this.cells = cells;
    this.layout = layOut(cells, levels);
  }

  /** log L of ρ. `slope`, if given, receives the Hermitian R with δ log L = tr(R δρ). */
  ofState(rho: DensityMatrix, slope?: ComplexMatrix): number {
    const { levels } = this;
    const { at } = this.layout;
    const heap = this.holding(rho);
    const value = this.weigh(heap, slope !== undefined);
    for (let d = 0, from = at.slope; slope && d < levels; d++) {
      for (
        let lower = d * levels, upper = d;
        lower < levels * levels;
        lower += levels + 1, upper += levels + 1
      ) {
        slope.re[upper] = slope.re[lower] = heap[from++];
        slope.im[upper] = -heap[from];
        slope.im[lower] = heap[from++];
      }
    }
    return value;
  }

  /**
   * log L of AA†/tr AA†, for a `Factor` A of any rank. `gradient`, if given, receives the derivative in each of
   * its numbers, 2(R − nI)A/tr AA†.
   */
  ofFactor(factor: Float64Array, gradient?: Float64Array): number {
    const { levels, total } = this;
    const { image, at } = this.layout;
    const rank = factor.length / (2 * levels);
    const square = at.end + factor.length;
    const out = square + 2 * levels * levels;
    const heap = memoryHolding(image, out + factor.length);
    heap.set(factor, at.end);
    const trace = residentKernels.factorToDiagonals(8 * at.end, levels, rank, 8 * at.diagonals);
    const value = this.weigh(heap, gradient !== undefined);
    if (gradient) {
      const scale = 2 / trace;
      residentKernels.diagonalsTimesFactor(
        8 * at.slope,
        8 * at.end,
        levels,
        rank,
        total,
        scale,
        8 * square,
        8 * out,
      );
      gradient.set(heap.subarray(out, out + factor.length));
    }
    return value;
  }

  /** The chance that a reading at a row's phase falls in each cell that holds readings; 0 for the others. */
  probabilities(rho: DensityMatrix): Float64Array {
    const { slots } = this.layout;
    const { counts, width } = this.cells;
    const heap = this.holding(rho);
    this.runKernel(false);
    const result = new Float64Array(counts.length);
    for (let cell = 0; cell < counts.length; cell++)
      if (counts[cell] > 0) result[cell] = width * heap[slots[cell]];
    return result;
  }

  /** The kernel's memory, with the diagonals of ρ in it. */
  private holding(rho: DensityMatrix): Float64Array {
    const { levels } = this;
    const { image, at } = this.layout;
    const heap = memoryHolding(image, at.end);
    const { re, im } = resized(rho, levels);
    for (let d = 0, to = at.diagonals; d < levels; d++) {
      for (let from = d * levels; from < re.length; from += levels + 1) {
        heap[to++] = d === 0 ? re[from] : 2 * re[from];
        heap[to++] = 2 * im[from];
      }
    }
    return heap;
  }

  private weigh(heap: Float64Array, withSlope: boolean): number {
    this.runKernel(withSlope);
    return sumOfLogarithms(heap, (this.runs ??= countRuns(this.cells, this.layout)));
  }

  private runKernel(withSlope: boolean): void {
    const { at } = this.layout;
    residentKernels.weighCells(
      this.levels,
      this.cells.bins,
      8 * at.table,
      8 * at.pairCounts,
      8 * at.waves,
      8 * at.quartets,
      8 * at.harmonics,
      8 * at.sums,
      8 * at.diagonals,
      withSlope ? 8 * at.slope : 0,
    );
  }
}

/** Densities lie between 10⁻³⁰ and a few, so four more factors never take a product out of range. */
function sumOfLogarithms(heap: Float64Array, { slots, counts, ends }: CountRuns): number {
  let sum = 0;
  for (let run = 0, i = 0; run < ends.length; run++) {
    let product = 1;
    const end = ends[run];
    for (; i + 4 <= end; i += 4) {
      product *= heap[slots[i]] * heap[slots[i + 1]] * (heap[slots[i + 2]] * heap[slots[i + 3]]);
      if (product > 1e-180 && product < 1e180) continue;
      sum += counts[run] * Math.log(product);
      product = 1;
    }
    for (; i < end; i++) product *= heap[slots[i]];
    sum += counts[run] * Math.log(product);
  }
  return sum;
}

export const likelihoodOf = cachedOn((cells: Cells, levels: number) => new Likelihood(cells, levels), 2);

/** The chance that a reading at a row's phase falls in each cell, empty or not. */
export function cellProbabilities(cells: Cells, rho: DensityMatrix): Float64Array {
  const counts = new Float64Array(cells.counts.length).fill(1);
  return new Likelihood({ ...cells, counts }, rho.size).probabilities(rho);
}

/** The mean count in each cell, given how many readings each row holds. */
export function expectedCounts(cells: Cells, rho: DensityMatrix): Float64Array {
  const means = cellProbabilities(cells, rho);
  for (let start = 0, length = 2 * cells.bins; start < means.length; start += length) {
    let readings = 0;
    for (let cell = start; cell < start + length; cell++) readings += cells.counts[cell];
    for (let cell = start; cell < start + length; cell++) means[cell] *= readings;
  }
  return means;
}
