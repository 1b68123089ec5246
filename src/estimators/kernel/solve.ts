import type { DataSet } from '../../measurement/data-set.ts';
import { cachedOn, completed, Resumable } from '../../numerics/cache.ts';
import { InputError } from '../../parameters/input-error.ts';
import type { Estimate, Problem, Steps } from '../estimator.ts';
import { coverageWarnings } from '../linear/coverage.ts';
import { HIGHEST_FREQUENCY, highestFiniteFrequency, type Passband, supportOf } from '../linear/filter.ts';
import type { KernelOptions } from './index.ts';
import { KernelFit } from './kernel-fit.ts';
import { cutOffBy } from './rules.ts';
import { survey, type Survey } from './survey.ts';

const surveys = cachedOn<DataSet, [unknown], { run?: Resumable<Survey> }>(() => ({}));

const SMOOTHING_WARNING =
  'Smoothing pulls this estimate towards zero: the state has finer detail than this bandwidth keeps, so its true peaks and dips are stronger, by more than the error bars. Maximum likelihood and the Bayesian methods do not smooth.';

export function* solve(problem: Problem, options: KernelOptions): Steps {
  const { data, grid, live } = problem;
  const { bandwidth, ...others } = options;
  const h =
    typeof bandwidth === 'number' ? bandwidth : rounded(1 / (yield* cutOffBy(bandwidth, problem, options)));
  const band = checked({ cutOff: 1 / h, window: options.window }, data.eta);
  const fit = new KernelFit(data, grid, band);
  const { phaseWeights } = fit.spectrum.sinogram;

  const surveying = (surveys(data, [grid, others]).run ??= new Resumable(survey(problem, options)));
  const estimate = (stage: Estimate['stage'], uncertainty?: Float64Array): Estimate => ({
    stage,
    wigner: fit.wigner,
    uncertainty,
    physical: false,
    converged: true,
    resolved: { bandwidth: h },
    warnings: [
      ...coverageWarnings(data, fit.spectrum, supportOf(band)),
      ...(fit.cutsOffSignal ? [SMOOTHING_WARNING] : []),
    ],
    diagnostics: { kind: 'kernel', weighting: phaseWeights.route, survey: surveying.result },
    measure: (observable) => fit.measure(observable),
    marginal: (phase, y, eta) => ({ value: fit.marginal(phase, y, eta) }),
  });
  if (!live) return yield estimate('complete');

  // With no truth to subtract, the uncertainty is the third map, and has to keep up with the first two.
  let uncertainty = problem.oracle ? undefined : completed(fit.uncertainty());
  yield estimate('answer', uncertainty);
  uncertainty ??= yield* fit.uncertainty();
  yield* surveying.finish();
  yield estimate('complete', uncertainty);
}

/** So that the bandwidth that is reported gives exactly the same estimate when it is typed in. */
const rounded = (h: number) => Number(h.toPrecision(4));

function checked(band: Passband, eta: number): Passband {
  const highest = highestFiniteFrequency(eta);
  if (supportOf(band) <= highest) return band;
  const smallest = Math.ceil((1000 * supportOf(band)) / band.cutOff / highest) / 1000;
  const cause =
    highest < HIGHEST_FREQUENCY ? `At η = ${eta} the noise would overflow` : 'The smooth window reaches 2/h';
  throw new InputError(`${cause}: the bandwidth must be at least ${smallest}.`, 'bandwidth');
}
