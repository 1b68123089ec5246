import type { Estimate, Problem } from '../estimators/estimator.ts';
import { MAX_LEVELS } from '../estimators/parameters.ts';
import type { DataSet } from '../measurement/data-set.ts';
import { cachedOn } from '../numerics/cache.ts';
import { trimScratch } from '../numerics/simd/runtime.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { detectedState } from '../quantum/loss.ts';
import type { Measured, Observable } from '../quantum/observable.ts';
import { observables, photonProbability } from '../quantum/observables.ts';
import { dataExtent, stateExtent } from './extent.ts';
import type { Frame } from './frame.ts';
import { comparedOn, comparisonsWith, exactWigner, stateNamed } from './reference.ts';
import type { Settings } from './settings.ts';
import { solverFor } from './solver.ts';
import type { Source } from './sources.ts';
import { Stopwatch } from './stopwatch.ts';

/** A frame, and what is needed to answer further questions about it. */
export interface Snapshot {
  frame: Frame;
  data: DataSet;
  marginal: Estimate['marginal'];
}

export interface Surroundings extends Pick<Problem, 'pool' | 'live' | 'previous'> {
  /** The first estimate comes twice: at once without its observables, and then with them. */
  pictureFirst?: boolean;
}

const withEta = cachedOn((data: DataSet, eta: number): DataSet => ({ ...data, eta }));

/** The readings, with the efficiency that the estimate corrects for. */
export const asAssumed = (data: DataSet, { assumedEta }: Settings) =>
  assumedEta === 'detector' ? data : withEta(data, assumedEta);

/**
 * With room for a method that adds levels. These last for good, so they are made out here: the minifier moves a function
 * that has one caller into that caller, and each one made inside an analysis would keep its readings alive.
 */
const photonProbabilities = Array.from({ length: 2 * MAX_LEVELS }, (_, n) => photonProbability(n));

/** Reconstructs a source: the one run that the page, the command line and the library all drive. */
export async function* analyse(
  source: Source,
  settings: Settings,
  surroundings: Surroundings,
): AsyncGenerator<Snapshot | undefined, void> {
  const { solve, options } = await solverFor(settings);
  trimScratch();
  const clock = new Stopwatch(surroundings.live);

  const { truth } = source;
  const { etaError } = settings;
  const data = asAssumed(source.data, settings);
  const reference = truth ?? (settings.target ? stateNamed(settings.target, 'target') : undefined);
  const grid = { extent: extentFor(settings, source, reference), size: settings.grid };
  const problem: Problem = { ...surroundings, data, grid, oracle: truth && ((on) => exactWigner(truth, on)) };
  const wanted = [...observables, ...(reference ? comparisonsWith(reference) : [])];

  async function snapshotOf(estimate: Estimate, unmeasured = false): Promise<Snapshot> {
    const { measure, marginal, ...findings } = estimate;
    const { rho, stage } = findings;
    const fit =
      rho && findings.physical && stage !== 'preview' && !settings.priorOnly
        ? await fitOf(data, rho)
        : undefined;
    const frame: Frame = {
      ...findings,
      settings,
      grid,
      readingCount: data.phase.length,
      readingsKey: source.key,
      resolved: { ...source.resolved, ...findings.resolved, assumedEta: data.eta, extent: grid.extent },
      ...(reference && comparedOn(grid, findings.wigner, truth ? 'truth' : 'target', reference)),
      observables: measured(estimate, unmeasured ? [] : wanted, data.eta),
      unmeasured,
      photonNumbers:
        rho && Array.from({ length: rho.size }, (_, n) => measure(photonProbabilities[n]) ?? { value: 0 }),
      fit,
      notes: source.notes ?? [],
      warnings: [...(source.warnings ?? []), ...findings.warnings],
      seconds: clock.seconds,
    };
    return { frame, data: source.data, marginal };
  }

  let last: Snapshot | undefined;
  for await (const estimate of solve(problem, options)) {
    if (estimate?.stage === 'answer' && !last && surroundings.pictureFirst)
      yield* clock.pausedFor(await snapshotOf(estimate, true));
    if (estimate)
      last = await snapshotOf(
        etaError && estimate.stage === 'complete' ? { ...estimate, stage: 'answer' } : estimate,
      );
    yield* clock.pausedFor(estimate && last);
  }
  if (!last || !etaError) return;

  // The whole analysis again at each end of the efficiency's range, with the automatic settings held still.
  const { frame } = last;
  const values = structuredClone(frame.observables);
  const progress = { label: 'Varying η' };
  yield* clock.pausedFor({ ...last, frame: { ...frame, progress } });
  for (const eta of [Math.max(data.eta - etaError, data.eta / 2), Math.min(data.eta + etaError, 1)]) {
    const varied = { data: { ...data, eta }, grid, pool: surroundings.pool, live: false };
    let end: Estimate | undefined;
    for await (const estimate of solve(varied, { ...options, ...frame.resolved, bootstrap: 0 })) {
      end = estimate ?? end;
      yield* clock.pausedFor(undefined);
    }
    for (const observable of wanted)
      widen(values[observable.name], end?.measure(observable)?.value, observable);
  }
  yield { ...last, frame: { ...frame, stage: 'complete', observables: values, seconds: clock.seconds } };
}

function extentFor({ extent }: Settings, { data, truth }: Source, reference?: DensityMatrix): number {
  if (extent !== 'auto') return extent;
  return Math.max(truth ? 0 : dataExtent(data), reference ? stateExtent(reference) : 0);
}

const fitOf = cachedOn(async (data: DataSet, rho: DensityMatrix) =>
  (await import('../measurement/fit.ts')).goodnessOfFit(data, rho),
);

function measured(
  { measure, rho, physical }: Estimate,
  wanted: Observable[],
  eta: number,
): Record<string, Measured> {
  const values: Record<string, Measured> = {};
  for (const observable of wanted) {
    const value = measure(observable);
    if (!value || !Number.isFinite(value.value)) continue;
    const uncorrected =
      rho && eta < 1 && (physical || observable.operator)
        ? (observable.afterLoss?.(value.value, eta) ?? observable.of(detectedState(rho, eta)))
        : NaN;
    values[observable.name] = Number.isFinite(uncorrected) ? { uncorrected, ...value } : value;
  }
  return values;
}

function widen(measured: Measured | undefined, other: number | undefined, { period }: Observable) {
  if (!measured || other === undefined || !Number.isFinite(other)) return;
  const nearest = period ? other - period * Math.round((other - measured.value) / period) : other;
  const [low, high] = measured.systematic ?? [measured.value, measured.value];
  measured.systematic = [Math.min(low, nearest), Math.max(high, nearest)];
}
