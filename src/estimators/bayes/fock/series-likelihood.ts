import type { Cells } from '../../../measurement/cells.ts';
import { Likelihood } from '../../../measurement/likelihood.ts';
import { multiply, zeroMatrix } from '../../../numerics/matrix.ts';
import { traceOfProduct } from '../../../quantum/comparison.ts';
import type { DensityMatrix } from '../../../quantum/density-matrix.ts';
import type { Factor } from '../../../quantum/factor.ts';
import { Imperfections } from '../imperfections.ts';

/**
 * The likelihood of a factor A whose first column, the source, goes through the imperfections and keeps its weight,
 * while the other columns are mixed in as they are. One past the `kets` is stray light, whose phase is random: it
 * adds to the diagonal alone. Counts its own work.
 */
export class SeriesLikelihood {
  work = 0;
  /** tr AA†, as of the last call. */
  trace = 1;
  private readonly levels: number;
  private readonly kets: number;
  private readonly cost: number;
  private readonly likelihood: Likelihood;
  private readonly imperfections: Imperfections;
  private readonly rho: DensityMatrix;
  private readonly slope: DensityMatrix;
  private readonly source: Float64Array[];
  private readonly bySource: Float64Array[];
  /** Room for A† twice over, and for two products. */
  private readonly spare: Float64Array[];
  private emitted: DensityMatrix;
  private sourceShare = 1;

  constructor(cells: Cells, levels: number, kets: number) {
    this.kets = kets;
    this.levels = levels;
    const occupied = cells.counts.reduce((sum, count) => sum + Number(count > 0), 0);
    this.cost = occupied * (4 + levels / 4) + levels ** 2 * (cells.bins / 2 + 30) + 4000;
    this.likelihood = new Likelihood(cells, levels);
    this.imperfections = new Imperfections(levels);
    this.emitted = this.rho = zeroMatrix(levels);
    this.slope = zeroMatrix(levels);
    this.source = [new Float64Array(2 * levels)];
    this.bySource = [new Float64Array(2 * levels)];
    this.spare = Array.from({ length: 4 }, () => new Float64Array(2 * levels * (kets + 1)));
  }

  /** The matrix lasts until the next call. */
  state(factor: Factor, columns: number, strengths: Float64Array): DensityMatrix {
    const { levels, rho } = this;
    const width = 2 * columns;
    const [source] = this.source;
    const [forReal, forImaginary] = this.spare;
    let [own, others] = [0, 0];
    for (let j = 0, at = 0; j < levels; j++) {
      own +=
        (source[2 * j] = factor[at]) * factor[at] + (source[2 * j + 1] = factor[at + 1]) * factor[at + 1];
      at += 2;
      for (let c = 2, to = 2 * levels + j; c < width; c += 2, at += 2, to += 2 * levels) {
        const re = (forReal[to] = forImaginary[to + levels] = factor[at]);
        const im = (forReal[to + levels] = factor[at + 1]);
        forImaginary[to] = -im;
        others += re * re + im * im;
        if (c === 2 * this.kets)
          forReal[to] = forReal[to + levels] = forImaginary[to] = forImaginary[to + levels] = 0;
      }
    }
    const scale = 1 / (this.trace = own + others);
    this.sourceShare = own * scale;
    const { re, im } = (this.emitted = this.imperfections.apply(this.source, strengths));
    if (!others) return this.emitted;
    const shape = [levels, width, levels] as const;
    const [sumRe, sumIm] = [
      multiply(factor, forReal, shape, rho.re),
      multiply(factor, forImaginary, shape, rho.im),
    ];
    for (let i = 0; i < re.length; i++) {
      sumRe[i] = scale * (sumRe[i] + own * re[i]);
      sumIm[i] = scale * (sumIm[i] + own * im[i]);
    }
    for (let j = 0, i = 0; j < levels; j++, i += levels + 1) {
      sumIm[i] = 0;
      for (let c = 2 * this.kets; c < width; c++) sumRe[i] += scale * factor[j * width + c] ** 2;
    }
    return rho;
  }

  /** log L. With `byFactor`, writes its gradients in A and in the strengths. */
  weigh(
    factor: Factor,
    columns: number,
    strengths: Float64Array,
    byFactor: Factor | undefined,
    byStrength: Float64Array,
  ): number {
    const { levels, likelihood, slope } = this;
    const width = 2 * columns;
    this.work += (byFactor ? 1 : 0.5) * (this.cost + levels * (60 + 2 * levels) * columns);
    const value = likelihood.ofState(this.state(factor, columns, strengths), byFactor && slope);
    if (!byFactor) return value;
    const scale = 2 / this.trace;
    const { total } = likelihood;
    if (columns > 1) {
      const byReal = multiply(slope.re, factor, [levels, levels, width], this.spare[2]);
      const byImaginary = multiply(slope.im, factor, [levels, levels, width], this.spare[3]);
      for (let at = 0; at < levels * width; at += 2) {
        byFactor[at] = scale * (byReal[at] - byImaginary[at + 1] - total * factor[at]);
        byFactor[at + 1] = scale * (byReal[at + 1] + byImaginary[at] - total * factor[at + 1]);
      }
      for (let j = 0; j < levels; j++) {
        for (let at = j * width + 2 * this.kets; at < (j + 1) * width; at++)
          byFactor[at] = scale * (slope.re[j * (levels + 1)] - total) * factor[at];
      }
    }

    const { sourceShare } = this;
    const explained = columns > 1 ? traceOfProduct(slope, this.emitted) : total;
    this.imperfections.pullBack(slope, explained, this.source, this.bySource, byStrength);
    for (let i = 0; i < byStrength.length; i++) byStrength[i] *= sourceShare;
    const [bySource] = this.bySource;
    const byWeight = scale * (explained - total);
    for (let j = 0, at = 0; j < levels; j++, at += width) {
      byFactor[at] = sourceShare * bySource[2 * j] + byWeight * factor[at];
      byFactor[at + 1] = sourceShare * bySource[2 * j + 1] + byWeight * factor[at + 1];
    }
    return value;
  }
}
