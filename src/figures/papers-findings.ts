// The numbers that stand beside each of the papers' figures.
import type { Frame } from '../engine/frame.ts';
import type { LepskiFunctional } from '../estimators/kernel/lepski.ts';
import type { Study } from '../studies/ledger.ts';
import { spreadOf } from '../studies/tally.ts';
import { spanOf } from './figure.ts';
import { formatCount, formatFixed, formatNumber } from '../numerics/format.ts';
import { HEIGHT } from './papers.ts';
import { lowestError } from './study-error.ts';
import { times } from './study-findings.ts';

export type Facts = Record<string, string>;

/** In Naulet and Barat's units. */
export function posteriorFacts({ observables: { fidelity }, error, diagnostics }: Frame): Facts {
  return {
    ...(fidelity && { Fidelity: formatFixed(fidelity.value, 3) }),
    ...(error && { 'Largest error of W': formatNumber(HEIGHT * error.sup, 2) }),
    ...(diagnostics.kind === 'bayes' && { 'Draws kept': formatCount(diagnostics.chains * diagnostics.kept) }),
  };
}

/** Errors are relative to the peak of W, as in Lounici, Meziani and Peyré's plots. */
export function bandwidthFacts(study: Study): Facts {
  const { rules, truth, series } = study;
  if (!rules) return {};
  const { at, error } = lowestError(study, series[0], 'sup');
  const [lowest, highest] = spanOf(rules.lepski.cutOffs).map((cutOff) => formatFixed(cutOff, 1));
  return {
    'Best 1/h': formatFixed(at, 1),
    'Lepski’s 1/h': lowest === highest ? lowest : `${lowest} to ${highest}`,
    'Our automatic 1/h': formatFixed(spreadOf(rules.auto.cutOffs).mean, 1),
    'Lowest relative error': formatNumber(error / truth.peak, 2),
    'Lepski’s, over that': times(rules.lepski.sup.mean / error),
    'Automatic, over that': times(rules.auto.sup.mean / error),
  };
}

export function functionalFacts({ cutOffs, excesses, penalties, chosen }: LepskiFunctional): Facts {
  const at = cutOffs.indexOf(chosen);
  return {
    'Bandwidths on the grid': String(cutOffs.length),
    'Chosen 1/h': formatFixed(chosen, 1),
    'Bias term there': formatNumber(excesses[at], 2),
    'Noise term there': formatNumber(penalties[at], 2),
  };
}
