import { flattened } from '../files/results/tables.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { observables as ownObservables } from '../quantum/observables.ts';
import type { Frame } from './frame.ts';
import { comparedOn, comparisonsWith, stateNamed } from './reference.ts';
import type { Result } from './result.ts';
import { defaultSettings } from './settings.ts';

const matrixOf = ({ re, im }: NonNullable<Result['rho']>): DensityMatrix => ({
  size: re.length,
  re: flattened(re),
  im: flattened(im),
});

/** A result as the plots take it. Another `target` than its own is compared afresh, without intervals. */
export function frameOf(result: Result, target = result.settings.target ?? ''): Frame {
  const { settings, axis, physical = result.rho !== undefined } = result;
  const grid = { extent: axis.at(-1)!, size: axis.length };
  const wigner = flattened(result.wigner);
  const rho = result.rho && matrixOf(result.rho);
  const truth = settings.method && settings.state;
  const compared = truth ? stateNamed(truth, 'state') : target ? stateNamed(target, 'target') : undefined;

  let { observables } = result;
  if (!truth && target !== (settings.target ?? '')) {
    const kept = Object.entries(observables).filter(([key]) =>
      ownObservables.some(({ name }) => name === key),
    );
    const fresh = rho && physical && compared ? comparisonsWith(compared) : [];
    observables = Object.fromEntries([
      ...kept,
      ...fresh.map((one) => [one.name, { value: one.of(rho!) }] as const),
    ]);
  }
  return {
    settings: { ...defaultSettings, ...settings, target },
    resolved: {},
    stage: 'complete',
    diagnostics: { kind: 'saved' },
    grid,
    wigner,
    uncertainty: result.uncertainty && flattened(result.uncertainty),
    rho,
    rhoErrors: result.rhoErrors && matrixOf(result.rhoErrors),
    physical,
    ...(compared && comparedOn(grid, wigner, truth ? 'truth' : 'target', compared)),
    observables,
    photonNumbers: result.photonNumbers,
    draws: result.draws,
    converged: result.converged,
    warnings: result.warnings,
    notes: result.notes ?? [],
    readingCount: result.readingCount ?? 0,
    readingsKey: '',
    seconds: result.seconds,
  };
}
