import type { Grid } from '../../numerics/grid.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import type { Measured, Observable } from '../../quantum/observable.ts';
import { observables } from '../../quantum/observables.ts';
import { wignerOn } from '../../quantum/wigner.ts';
import { couldBeNoise, detectedDensity, quantile, valueOf, valuesOver, WignerSpread } from '../ensemble.ts';
import type { Estimate, Problem } from '../estimator.ts';
import { aboutCentre, credibleBand, credibleInterval, holding } from './credible.ts';
import type { Draw } from './record.ts';
import type { Sampler } from './sampler.ts';

const SINGLES = 16;
const SINGLE_SIZE = 96;
/** Outside the page, the spread of W is of every so-manyth draw, which fixes it to about 9%. */
const SPREAD_STRIDE = 3;
/** No interval is given on fewer draws. */
const FEWEST = 8;
/** Far from the state W is zero, and its sign is that of the rounding. */
const NEGLIGIBLE_W = 1e-4;

/** The matrices of whole draws, worked out a few at a time and once each, and the maps made of them. */
export class Gallery {
  private readonly sampler: Sampler;
  private readonly problem: Problem;
  private readonly known = new WeakMap<Draw, DensityMatrix>();
  private readonly singleGrid: Grid;
  private singles: Float32Array[] = [];
  private spread?: WignerSpread;
  private negatives?: Float64Array;
  private count = 0;

  constructor(sampler: Sampler, problem: Problem) {
    this.sampler = sampler;
    this.problem = problem;
    this.singleGrid = { extent: problem.grid.extent, size: Math.min(problem.grid.size, SINGLE_SIZE) };
  }

  /** Works out up to `most` more, first those that further thinning will spare. Returns how many are left. */
  *study(draws: Draw[], most: number): Generator<undefined, number> {
    const lasting = ({ index }: Draw) => index & -index;
    const waiting = draws.filter((draw) => !this.known.has(draw)).sort((a, b) => lasting(b) - lasting(a));
    for (const draw of waiting.slice(0, most)) {
      const rho = this.sampler.state(draw.point);
      for (const observable of observables) valueOf(observable, rho);
      this.known.set(draw, rho);
      this.paint(rho);
      yield;
    }
    return Math.max(waiting.length - most, 0);
  }

  matrices(draws: Draw[]): DensityMatrix[] {
    return draws.flatMap((draw) => this.known.get(draw) ?? []);
  }

  get maps() {
    const { spread, negatives, count } = this;
    if (!spread || spread.count < 2) return undefined;
    return {
      uncertainty: spread.deviation,
      ...(negatives && {
        negative: negatives.map((times) => times / count),
        singles: { grid: this.singleGrid, wigner: this.singles },
      }),
    };
  }

  private paint(rho: DensityMatrix) {
    const { grid, live } = this.problem;
    const index = this.count++;
    if (!live && index % SPREAD_STRIDE) return;
    const field = (this.spread ??= new WignerSpread(grid)).add(rho);
    if (!live) return;
    const negatives = (this.negatives ??= new Float64Array(field.length));
    for (let i = 0; i < field.length; i++) if (field[i] < -NEGLIGIBLE_W) negatives[i]++;
    if (index % 4 && this.singles.length === SINGLES) return;
    this.singles = [...this.singles, new Float32Array(wignerOn(rho, this.singleGrid))].slice(-SINGLES);
  }
}

/**
 * Answers questions about a posterior from its mean, some whole draws, and the full traces of a few observables.
 * A centre that is not `blurred` may stand in for the mean.
 */
export function posteriorAnswers(
  mean: DensityMatrix,
  matrices: DensityMatrix[],
  traces: Record<string, Float64Array[]>,
  efficiency: number,
  blurred = true,
): Pick<Estimate, 'measure' | 'marginal'> {
  const isNoise = (seen: Observable) => couldBeNoise(seen.noise!, valueOf(seen, mean), mean, matrices);
  function measure(observable: Observable): Measured {
    const value = valueOf(observable, mean);
    const trace = traces[observable.name] as Float64Array[] | undefined;
    const sorted = trace
      ? Float64Array.from(trace.flatMap((chain) => [...chain])).sort()
      : valuesOver(observable, matrices, value);
    if (sorted.length < FEWEST) return { value };
    let interval = credibleInterval(sorted, observable);
    const { noise } = observable;
    // Every draw has some noise, which lends even a Gaussian state a little negativity.
    if (noise && isNoise(observable) && (!noise.witness || isNoise(noise.witness)))
      interval = holding(interval, noise.ideal);
    if (!blurred) return { value, interval: holding(interval, ...aboutCentre(sorted, value, observable)) };
    // Averaging blurs: the mean of pure draws is not pure. Where that shows, the draws' median speaks for the state.
    const typical = observable.operator !== undefined || (value >= interval[0] && value <= interval[1]);
    return { value: typical ? value : quantile(sorted, 0.5), interval };
  }
  return {
    measure,
    marginal(phase, y, eta = efficiency) {
      const curves =
        matrices.length < FEWEST ? [] : matrices.map((rho) => detectedDensity(rho, eta, phase, y));
      return credibleBand(detectedDensity(mean, eta, phase, y), curves, 0);
    },
  };
}
