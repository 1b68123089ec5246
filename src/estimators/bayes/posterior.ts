import { resized } from '../../numerics/matrix.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import { wignerOn } from '../../quantum/wigner.ts';
import type { Estimate, Problem } from '../estimator.ts';
import type { Run } from './chain.ts';
import { hasConverged, mixingOf } from './convergence.ts';
import { type BayesDiagnostics, CONVERGED_DRAWS, CONVERGED_R_HAT, type Mixing } from './diagnostics.ts';
import { type ChainRecord, normalisedSum } from './record.ts';
import type { Sampler } from './sampler.ts';
import { Gallery, posteriorAnswers } from './summary.ts';
import { chainWarnings, misfitWarnings } from './warnings.ts';
import { waveFunctionOf } from './wave-function.ts';

/** Turns what the chains have drawn so far into estimates. */
export class Posterior {
  private readonly problem: Problem;
  private readonly run: Run;
  private readonly sampler: Sampler;
  private readonly record: ChainRecord;
  private readonly rough?: DensityMatrix;
  private readonly gallery: Gallery;
  private mixing: Record<string, Mixing> = {};
  private settled?: DensityMatrix;

  constructor(problem: Problem, run: Run, sampler: Sampler, record: ChainRecord, rough?: DensityMatrix) {
    this.problem = problem;
    this.run = run;
    this.sampler = sampler;
    this.record = record;
    this.rough = rough;
    this.gallery = new Gallery(sampler, problem);
  }

  get converged(): boolean {
    const checked = Object.values(this.mixing);
    return checked.length > 0 && checked.every(hasConverged);
  }

  *check(): Generator<undefined, void> {
    const mixing: Record<string, Mixing> = {};
    for (const [name, chains] of Object.entries(this.record.traces)) {
      mixing[name] = mixingOf(chains);
      yield;
    }
    this.mixing = mixing;
  }

  /** Works out up to `most` more whole draws, and returns how many are left. */
  study(most: number) {
    return this.gallery.study(this.record.draws, most);
  }

  /** Any stage past `preview` means that the chains have stopped. */
  estimate(stage: Estimate['stage']): Estimate {
    const { problem, run, record, gallery, rough } = this;
    const stopped = stage !== 'preview';
    const rho = stopped ? (this.settled ??= record.meanState) : this.interimState();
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
          : stopped
            ? { label: 'Summarising', fraction: matrices.length / draws.length }
            : this.progress(diagnostics),
      wigner: wignerOn(rho, problem.grid),
      uncertainty,
      rho,
      physical: true,
      converged: stopped && this.converged,
      resolved: { levels: run.model.levels, ...(stopped && { draws: record.kept }) },
      draws: traces,
      warnings: stopped
        ? [...chainWarnings(diagnostics), ...(rough ? misfitWarnings(run, rho, rough) : [])]
        : [],
      diagnostics,
      ...posteriorAnswers(rho, matrices, traces, problem.data.eta),
    };
  }

  /** The mean so far or, before any draw is kept, of where the chains stand or will start from. */
  private interimState(): DensityMatrix {
    const { record, sampler, rough, run } = this;
    if (record.total(({ kept }) => kept) > 0) return record.meanState;
    const standing = record.chains.flatMap(({ point }) => (point ? sampler.state(point) : []));
    return normalisedSum(standing.length || !rough ? standing : [resized(rough, run.model.levels)]);
  }

  private diagnostics(): BayesDiagnostics {
    const { record, sampler, run } = this;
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

  private progress({ warmUp, kept }: BayesDiagnostics): Estimate['progress'] {
    if (warmUp.done < warmUp.total) return { label: 'Warming up', fraction: warmUp.done / warmUp.total };
    const { draws } = this.run.model.options;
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
