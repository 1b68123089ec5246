import type { DataSet } from '../../measurement/data-set.ts';
import { nyquistOf } from '../../measurement/digitiser.ts';
import { completed } from '../../numerics/cache.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { Measured, Observable } from '../../quantum/observable.ts';
import { wignerOn } from '../../quantum/wigner.ts';
import { detectedDensity } from '../ensemble.ts';
import type { Estimate, Problem, Steps } from '../estimator.ts';
import { automaticCutOff } from '../kernel/auto.ts';
import { coverageWarnings } from '../linear/coverage.ts';
import { HIGHEST_FREQUENCY, highestFiniteFrequency } from '../linear/filter.ts';
import { nearestState, thresholded } from './cleanup.ts';
import { type Elements, elementsOf, frequencyNeeded } from './elements.ts';
import type { PatternOptions } from './index.ts';
import { chooseLevels, levelsWorthTrying, riskByLevels } from './levels.ts';
import { PatternFit } from './pattern-fit.ts';

export function* solve({ data, grid, live, oracle }: Problem, options: PatternOptions): Steps {
  const { levels, cutOff, risk } = resolve(data, options);
  const elements = elementsUpTo(data, levels, cutOff);
  const fit = new PatternFit(elements, grid, data);

  const { cleanup } = options;
  const physical = cleanup === 'project' || cleanup === 'both';
  const sparse =
    cleanup === 'threshold' || cleanup === 'both' ? thresholded(elements.rho, elements.errors) : elements.rho;
  const rho = physical ? nearestState(sparse) : sparse;

  /** A cleaned matrix has its own value, and the unbiased estimate's interval, stretched if need be to hold it. */
  function measure(observable: Observable): Measured | undefined {
    if (observable.name === 'fidelity' && !observable.operator && !physical) return undefined;
    const unbiased = fit.measure(observable);
    if (cleanup === 'none' || !unbiased?.interval) return unbiased;
    const value = observable.of(rho);
    return {
      value,
      interval: [Math.min(unbiased.interval[0], value), Math.max(unbiased.interval[1], value)],
    };
  }

  const estimate: Estimate = {
    stage: live ? 'answer' : 'complete',
    wigner: cleanup === 'none' ? fit.wigner : wignerOn(rho, grid),
    uncertainty: live && !oracle ? completed(fit.uncertainty()) : undefined,
    rho,
    rhoErrors: elements.errors,
    physical,
    converged: true,
    resolved: { levels, ...(cutOff && { cutOff }) },
    warnings: warningsFor(data, elements, fit.leftOut, cutOff),
    diagnostics: { kind: 'pattern', risk: risk ?? riskByLevels(elements).risk },
    measure,
    marginal: (phase, y, eta = data.eta) => ({ value: detectedDensity(rho, eta, phase, y) }),
  };
  yield estimate;
  if (live)
    yield { ...estimate, stage: 'complete', uncertainty: estimate.uncertainty ?? (yield* fit.uncertainty()) };
}

const elementsUpTo = (data: DataSet, levels: number, cutOff?: number) =>
  elementsOf(data, levels, cutOff ?? Math.min(frequencyNeeded(levels, data.eta), nyquistOf(data)));

/** `cutOff` is undefined when the pattern functions are used whole. */
function resolve(data: DataSet, options: PatternOptions) {
  const whole = (levels: number) => frequencyNeeded(levels, data.eta) <= HIGHEST_FREQUENCY;
  let cutOff = options.cutOff === 'auto' ? undefined : options.cutOff;
  if (!whole(options.levels === 'auto' ? 2 : options.levels)) {
    cutOff ??= Number(automaticCutOff(data, 'hard').toPrecision(4));
    const highest = Math.floor(highestFiniteFrequency(data.eta));
    if (cutOff > highest) {
      throw new InputError(
        `At η = ${data.eta} the noise would overflow: cut-off must be at most ${highest}.`,
        'cutOff',
      );
    }
  }
  if (options.levels !== 'auto') return { levels: options.levels, cutOff };

  let most = levelsWorthTrying(data);
  while (!cutOff && !whole(most)) most--;
  const trial = elementsUpTo(data, most, cutOff);
  return { levels: chooseLevels(trial), cutOff, risk: riskByLevels(trial).risk };
}

function warningsFor(
  data: DataSet,
  { rho, projection }: Elements,
  leftOut: number,
  cutOff?: number,
): string[] {
  const warnings = coverageWarnings(
    data,
    projection.spectrum,
    cutOff ?? Math.min(projection.frequencies.at(-1)!, nyquistOf(data)),
  );
  if (cutOff) {
    warnings.push(
      `The pattern functions are cut off at the frequency ${cutOff}, as they must be near and below η = ½. That smooths the state, by more than the error bars show.`,
    );
  } else if (leftOut) {
    warnings.push(
      `These ${rho.size} levels hold only part of the state, perhaps as little as ${Math.round(100 * (1 - leftOut))}%, and the intervals are widened for the rest. Pattern functions are very noisy on higher ones; maximum likelihood is not.`,
    );
  }
  return warnings;
}
