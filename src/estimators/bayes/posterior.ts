import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { wignerOn } from '../../quantum/wigner.ts';
import type { Estimate, Problem } from '../estimator.ts';
import { fewPhaseWarnings } from '../maxlik/warnings.ts';
import { type Run, traced } from './chain.ts';
import { hasConverged, mixingOf } from './convergence.ts';
import { type BayesDiagnostics, CONVERGED_DRAWS, CONVERGED_R_HAT, type Mixing } from './diagnostics.ts';
import { type ChainRecord, normalisedSum } from './record.ts';
import type { Sampler } from './sampler.ts';
import { Gallery, posteriorAnswers } from './summary.ts';
import { chainWarnings, misfitWarnings } from './warnings.ts';
import { waveFunctionOf } from './wave-function.ts';

/** Shown until the chains have moved: the maximum-likelihood state that they start from. */
export function firstPicture(
  { data, grid }: Problem,
  rho: DensityMatrix,
  chains: number,
  warmUp: number,
): Estimate {
  const nothingYet = { kept: 0, mixing: {}, divergences: 0, acceptance: 0, averages: {} };
  return {
    stage: 'preview',
    progress: { label: 'Starting the chains', fraction: 0 },
    wigner: wignerOn(rho, grid),
    rho,
    physical: true,
    converged: false,
    resolved: {},
    warnings: [],
    diagnostics: { kind: 'bayes', chains, warmUp: { done: 0, total: warmUp }, ...nothingYet },
    ...posteriorAnswers(rho, [], {}, data.eta),
  };
}

export interface Sampling {
  run: Run;
  sampler: Sampler;
  record: ChainRecord;
  /** Maximum likelihood, if there are readings. */
  rough?: DensityMatrix;
  resolved: Estimate['resolved'];
}

/** Turns what the chains have drawn so far into estimates. */
export class Posterior {
  private readonly problem: Problem;
  private readonly sampling: Sampling;
  private readonly gallery: Gallery;
  private mixing: Record<string, Mixing> = {};
  private slowestFirst = traced.map(({ name }) => name).toReversed();
  private settled?: DensityMatrix;

  constructor(problem: Problem, sampling: Sampling) {
    this.problem = problem;
    this.sampling = sampling;
    this.gallery = new Gallery(sampling.sampler, problem);
  }

  get converged(): boolean {
    const checked = Object.values(this.mixing);
    return checked.length > 0 && checked.every(hasConverged);
  }

  /** A `brief` check stops at the first observable that has not converged. */
  *check(brief: boolean): Generator<undefined, void> {
    const mixing: Record<string, Mixing> = {};
    const { traces } = this.sampling.record;
    const names = Object.keys(traces);
    for (const name of this.slowestFirst) {
      mixing[name] = mixingOf(traces[name], brief);
      if (brief && !hasConverged(mixing[name])) {
        this.slowestFirst = [name, ...this.slowestFirst.filter((other) => other !== name)];
        return;
      }
      yield;
    }
    this.mixing = Object.fromEntries(names.map((name) => [name, mixing[name]]));
  }

  /** Fixes the state to report, once the chains have stopped. */
  *settle(): Generator<undefined, void> {
    const { sampler, record, rough } = this.sampling;
    record.close();
    const points = record.draws.map(({ point }) => point);
    this.settled = sampler.centre ? yield* sampler.centre(record.meanState, points, rough) : record.meanState;
  }

  /** Works out up to `most` more whole draws, and returns how many are left. */
  study(most: number) {
    return this.gallery.study(this.sampling.record.draws, most);
  }

  /** Any stage past `preview` means that the chains have stopped. */
  estimate(stage: Estimate['stage']): Estimate {
    const { problem, gallery } = this;
    const { run, sampler, record, rough, resolved } = this.sampling;
    const stopped = stage !== 'preview';
    const rho = this.settled ?? this.interimState();
    const { draws, traces } = record;
    const matrices = gallery.matrices(draws);
    const { uncertainty, ...pictures } = gallery.maps ?? {};
    const diagnostics = { ...this.diagnostics(), ...pictures };
    if (problem.live && run.model.options.rank === 1 && matrices.length) {
      diagnostics.waveFunction = waveFunctionOf(rho, matrices, problem.grid.extent);
    }
    return {
      stage,
      progress:
        stage === 'complete'
          ? undefined
          : this.progress(diagnostics, stopped, matrices.length / draws.length),
      wigner: wignerOn(rho, problem.grid),
      uncertainty,
      rho,
      physical: true,
      converged: stopped && this.converged,
      resolved: { ...resolved, ...(stopped && { draws: record.kept }) },
      draws: traces,
      warnings: stopped
        ? [
            ...chainWarnings(diagnostics),
            ...(rough ? misfitWarnings(run, record.meanState, rough) : []),
            ...fewPhaseWarnings(run.model.cells, Math.min(rough?.size ?? 0, run.model.levels)),
          ]
        : [],
      diagnostics,
      ...posteriorAnswers(rho, matrices, traces, problem.data.eta, !(stopped && sampler.centre)),
    };
  }

  /** The mean so far or, before any draw is kept, of where the chains stand. */
  private interimState(): DensityMatrix {
    const { record, sampler } = this.sampling;
    if (record.total(({ kept }) => kept) > 0) return record.meanState;
    return normalisedSum(record.chains.map(({ point }) => sampler.state(point)));
  }

  private diagnostics(): BayesDiagnostics {
    const { record, sampler, run } = this.sampling;
    const kept = record.total((chain) => chain.kept);
    const points = kept ? record.draws.map(({ point }) => point) : record.latest;
    const averages: Record<string, number> = {};
    for (const point of points) {
      for (const [label, value] of Object.entries(sampler.parts(point))) {
        averages[label] = (averages[label] ?? 0) + value / points.length;
      }
    }
    return {
      kind: 'bayes',
      chains: record.chains.length,
      warmUp: { done: Math.min(...record.chains.map(({ tuning }) => tuning.sweeps)), total: run.warmUp },
      kept: record.kept,
      mixing: this.mixing,
      divergences: record.total(({ divergences }) => divergences),
      acceptance: kept && record.total(({ acceptanceSum }) => acceptanceSum) / kept,
      averages,
      ...(this.problem.live && points.length > 0 && sampler.portrait(points, record.latest)),
    };
  }

  private progress(
    { warmUp, kept }: BayesDiagnostics,
    stopped: boolean,
    studied: number,
  ): Estimate['progress'] {
    if (stopped) return { label: 'Summarising', fraction: studied };
    if (warmUp.done < warmUp.total) return { label: 'Warming up', fraction: warmUp.done / warmUp.total };
    const { draws } = this.sampling.run.model.options;
    return { label: 'Sampling', fraction: draws === 'auto' ? shareConverged(this.mixing) : kept / draws };
  }
}

/** R̂ − 1 falls about as fast as the effective draws grow. */
function shareConverged(mixing: Record<string, Mixing>): number {
  const shares = Object.values(mixing).map(({ rHat, bulk, tail }) =>
    Math.min(Math.min(bulk, tail) / CONVERGED_DRAWS, (CONVERGED_R_HAT - 1) / Math.max(rHat - 1, 0), 1),
  );
  return shares.length ? Math.min(...shares) : 0;
}
