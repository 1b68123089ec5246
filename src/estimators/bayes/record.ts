import { zeroMatrix } from '../../numerics/matrix.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { addState, type Chain, type Step, traced } from './chain.ts';

/** The draws that are whole in the end, over all chains. On the way up to twice as many are. */
const WHOLE_DRAWS = 200;
const LATEST_DRAWS = 24;

export interface Draw {
  /** Its place in its chain, from 0. */
  index: number;
  point: unknown;
}

/** What the chains have drawn: every value of the traced observables, and evenly thinned whole draws. */
export class ChainRecord {
  readonly chains: Chain[];
  /** The first chain's latest points, oldest first. */
  latest: unknown[] = [];
  private readonly values: number[][][];
  private thinned: Draw[][];
  private stride = 1;

  constructor(chains: Chain[]) {
    this.chains = chains;
    this.values = traced.map(() => chains.map(() => []));
    this.thinned = chains.map(() => []);
  }

  add(which: number, { chain, points, traces }: Step) {
    this.chains[which] = chain;
    traces.forEach((trace, i) => this.values[i][which].push(...trace));
    while (chain.kept * this.chains.length > 2 * WHOLE_DRAWS * this.stride) this.stride *= 2;
    const added = points.map((point, i) => ({ index: chain.kept - points.length + i, point }));
    this.thinned[which].push(...added);
    this.thinned = this.thinned.map((draws) => draws.filter(({ index }) => index % this.stride === 0));
    if (which === 0)
      this.latest = [...this.latest, ...(points.length ? points : [chain.point])].slice(-LATEST_DRAWS);
  }

  /** Drops the spare whole draws, evenly, once the chains have stopped. */
  close() {
    const most = Math.ceil(WHOLE_DRAWS / this.chains.length);
    this.thinned = this.thinned.map((draws) => draws.filter((_, i) => (i * most) % draws.length < most));
  }

  /** By every chain. */
  get kept(): number {
    return Math.min(...this.chains.map(({ kept }) => kept));
  }

  get draws(): Draw[] {
    return this.thinned.flat();
  }

  get traces(): Record<string, Float64Array[]> {
    const { kept } = this;
    const cut = (values: number[]) => new Float64Array(values).subarray(0, kept);
    return Object.fromEntries(traced.map(({ name }, i) => [name, this.values[i].map(cut)]));
  }

  total(of: (chain: Chain) => number): number {
    return this.chains.reduce((sum, chain) => sum + of(chain), 0);
  }

  get meanState(): DensityMatrix {
    return normalisedSum(this.chains.map(({ stateSum }) => stateSum));
  }
}

/** The sum of positive matrices, with unit trace. */
export function normalisedSum(matrices: DensityMatrix[]): DensityMatrix {
  const sum = zeroMatrix(Math.max(...matrices.map(({ size }) => size)));
  let trace = 0;
  for (const { re, size } of matrices) for (let n = 0; n < size; n++) trace += re[n * size + n];
  for (const matrix of matrices) addState(sum, matrix, 1 / trace);
  return sum;
}
