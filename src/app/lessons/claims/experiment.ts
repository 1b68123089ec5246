import { analyse, type Snapshot } from '../../../engine/analysis.ts';
import { stateNamed } from '../../../engine/reference.ts';
import type { Settings } from '../../../engine/settings.ts';
import { Simulation } from '../../../engine/sources.ts';
import { type Moment, type SceneName, scenePicture } from '../../../engine/watch/scenes.ts';
import { inlinePool } from '../../../estimators/tasks.ts';
import { radians } from '../../../numerics/angles.ts';
import { RecentCache } from '../../../numerics/cache.ts';
import { type Grid, linspace, spacingOf } from '../../../numerics/grid.ts';
import type { DensityMatrix } from '../../../quantum/density-matrix.ts';
import { quadratureDensity } from '../../../quantum/marginal.ts';
import { observables } from '../../../quantum/observables.ts';
import { wignerOn } from '../../../quantum/wigner.ts';
import { readLink } from '../../state/link.ts';
import type { View } from '../../state/view.ts';
import type { Claim, Claims } from './claim.ts';

export const sum = (values: ArrayLike<number>) =>
  Array.from(values).reduce((total, value) => total + value, 0);
export const mean = (values: ArrayLike<number>) => sum(values) / values.length;
export const variance = (values: ArrayLike<number>) =>
  mean(Array.from(values, (x) => x * x)) - mean(values) ** 2;
export const highest = (values: Float64Array) => values.reduce((a, b) => Math.max(a, b));
export const lowest = (values: Float64Array) => values.reduce((a, b) => Math.min(a, b));

export function correlation(a: Float64Array, b: Float64Array): number {
  return (mean(a.map((x, i) => x * b[i])) - mean(a) * mean(b)) / Math.sqrt(variance(a) * variance(b));
}

/** A field between the points of its grid. */
export function valueAt(field: Float64Array, grid: Grid, q: number, p: number): number {
  const [x, y] = [q, p].map((coordinate) => (coordinate + grid.extent) / spacingOf(grid));
  const along = (row: number) => {
    const at = row * grid.size + Math.floor(x);
    return field[at] + (x % 1) * (field[at + 1] - field[at]);
  };
  return (1 - (y % 1)) * along(Math.floor(y)) + (y % 1) * along(Math.floor(y) + 1);
}

/** Points 0.05 apart, with the origin among them. */
const FINE: Grid = { extent: 10, size: 401 };
export const AXIS = linspace(-FINE.extent, FINE.extent, FINE.size);
export const STEP = spacingOf(FINE);

/** An exact state. */
export class Truth {
  readonly rho: DensityMatrix;
  #wigner?: Float64Array;

  constructor(spec: string) {
    this.rho = stateNamed(spec, 'state');
  }

  get wigner() {
    return (this.#wigner ??= wignerOn(this.rho, FINE));
  }
  at = (q: number, p: number) => valueAt(this.wigner, FINE, q, p);
  value = (name: string) => observables.find((observable) => observable.name === name)!.of(this.rho);
  shadow = (phi: number, x = AXIS) => quadratureDensity(this.rho, radians(phi), x);
  shadowAt = (phi: number, x: number) => this.shadow(phi, Float64Array.of(x))[0];
  centre = (phi: number) => STEP * sum(this.shadow(phi).map((density, i) => density * AXIS[i]));
  width = (phi: number) =>
    Math.sqrt(
      STEP * sum(this.shadow(phi).map((density, i) => density * AXIS[i] ** 2)) - this.centre(phi) ** 2,
    );
  /** The real part of the spectrum of W at frequency t along φ, summed over the plane. */
  spectrum(phi: number, t: number) {
    const [u, v] = [t * Math.cos(radians(phi)), t * Math.sin(radians(phi))];
    const wave = (at: number) => Math.cos(u * AXIS[at % FINE.size] + v * AXIS[Math.floor(at / FINE.size)]);
    return STEP ** 2 * this.wigner.reduce((total, value, at) => total + value * wave(at), 0);
  }
}

/** Where a curve has its peaks, leaving out those under 1% of the highest. */
export function peaksOf(curve: Float64Array, x = AXIS): number[] {
  const floor = highest(curve) / 100;
  return [...x].filter((_, i) => curve[i] > floor && curve[i] > curve[i - 1] && curve[i] >= curve[i + 1]);
}

const simulation = new Simulation();
const runs = new RecentCache<Promise<Snapshot>>(4);

async function run(settings: Settings, live: boolean): Promise<Snapshot> {
  let last: Snapshot | undefined;
  for await (const snapshot of analyse(simulation.source(settings), settings, { pool: inlinePool, live }))
    last = snapshot ?? last;
  return last!;
}

/** What the page computes for a link. */
export class Experiment {
  readonly link: string;
  readonly view: View;
  readonly snapshot: Snapshot;
  readonly truth: Truth;

  private constructor(link: string, view: View, snapshot: Snapshot) {
    this.link = link;
    this.view = view;
    this.snapshot = snapshot;
    this.truth = new Truth(snapshot.frame.settings.state);
  }

  static async of(link: string): Promise<Experiment> {
    const { settings, view, faults } = readLink(link);
    if (faults.length > 0) throw new Error(faults.join(' '));
    // Only these panels need what the page alone computes.
    const live = view.map !== 'error' || view.curve === 'spectrum';
    return new Experiment(link, view, await runs.get([settings, live], () => run(settings, live)));
  }

  /** The same, after the student has changed some keys. */
  with = (keys: string) => Experiment.of(`${this.link}&${keys}`);

  async over(key: string, values: (number | string)[]): Promise<Experiment[]> {
    const results = [];
    for (const value of values) results.push(await this.with(`${key}=${value}&map=error`));
    return results;
  }

  get frame() {
    return this.snapshot.frame;
  }
  get settings() {
    return this.frame.settings;
  }
  get error() {
    return this.frame.error!.sup;
  }
  get errorMap() {
    return this.frame.wigner.map((value, i) => value - this.frame.reference!.wigner[i]);
  }
  get origin() {
    return this.value('wignerOrigin');
  }
  get cutOff() {
    return 1 / Number(this.frame.resolved.bandwidth);
  }
  get verdict() {
    return this.frame.fit!.verdict;
  }
  value = (name: string) => this.frame.observables[name].value;
  interval = (name = 'wignerOrigin') => this.frame.observables[name].interval!;
  margin = (name?: string) => (this.interval(name)[1] - this.interval(name)[0]) / 2;
  covers(name = 'wignerOrigin') {
    const [low, high] = this.interval(name);
    return low <= this.truth.value(name) && this.truth.value(name) <= high;
  }
  at = (q: number, p: number, field = this.frame.wigner) => valueAt(field, this.frame.grid, q, p);
  scene = <Name extends SceneName>(name: Name, keys?: Partial<View>) =>
    scenePicture(this.snapshot, name, { ...this.view, ...keys } as View & Moment<Name>);
  /** The readings within 10° above a phase. */
  readingsAt(phi: number) {
    const { phase, quadrature } = this.snapshot.data;
    return quadrature.filter((_, i) => phase[i] >= radians(phi) && phase[i] < radians(phi + 10));
  }
}

export interface StepClaims {
  /** A claim for each choice in turn. Only the correct one may hold. */
  choices: Claim[];
  /** The step's TeX, and whether the computation obeys it. */
  formula?: [string, boolean];
  text: Claims;
}

/** Takes a step as it is before its prediction, and after. */
export type Check = (before: Experiment, after: Experiment) => StepClaims | Promise<StepClaims>;
