import { Z_95 } from '../../numerics/special.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import type { Interval, Observable } from '../../quantum/observable.ts';
import { credibleBand } from '../bayes/credible.ts';
import { couldBeNoise, detectedDensity, quantile, valueOf, valuesOver } from '../ensemble.ts';
import type { Band } from '../estimator.ts';
import type { Arm, Arms } from './arms.ts';

/**
 * The shortest interval that holds the value, each arm's basic interval and the lean arm's percentile interval,
 * within what a state can give. The basic kind undoes bias, and the percentile kind follows a curved observable.
 */
export function intervalOf(observable: Observable, value: number, arms: Arms): Interval | undefined {
  const [mixed, lean] = arms.map((arm) => errorsOf(observable, arm));
  const [mixedValue] = valuesOver(observable, [arms[0].estimate], value);
  const ends = [
    ...mixed.map((error) => mixedValue - error),
    ...lean.flatMap((error) => [value - error, value + error]),
  ].filter(Number.isFinite);
  if (ends.length === 0) return undefined;
  const { noise, period, range } = observable;
  if (noise && arms.some(({ world, resamples }) => couldBeNoise(noise, value, world, resamples)))
    ends.push(noise.ideal);
  const [lowest, highest] = period ? [value - period / 2, value + period / 2] : range;
  return [
    Math.min(Math.max(Math.min(...ends), lowest), value),
    Math.max(Math.min(Math.max(...ends), highest), value),
  ];
}

/** The two ends of the errors that 95% of the repeats made. Empty where the observable has no value. */
function errorsOf(observable: Observable, { world, resamples }: Arm): number[] {
  const truth = valueOf(observable, world);
  const values = valuesOver(observable, resamples, truth);
  return values.length < 2 ? [] : predictionInterval(values).map((end) => end - truth);
}

/** Where one more value falls 95% of the time. Too few values for quantiles are taken as normal. */
function predictionInterval(sorted: Float64Array): Interval {
  const count = sorted.length;
  if (count >= 39) return [quantile(sorted, 0.025), quantile(sorted, 0.975)];
  const mean = sorted.reduce((sum, value) => sum + value) / count;
  const degrees = count - 1;
  const variance = sorted.reduce((sum, value) => sum + (value - mean) ** 2, 0) / degrees;
  const student = Z_95 + 2.37 / degrees + 2.82 / degrees ** 2 + 5.56 / degrees ** 3.5;
  const reach = student * Math.sqrt(variance * (1 + 1 / count));
  return [mean - reach, mean + reach];
}

/** A 95% band for the whole curve at once: the estimate less the errors that the repeats made. */
export function marginalBand(
  rho: DensityMatrix,
  arms: Arms,
  eta: number,
  phase: number,
  y: Float64Array,
): Band {
  const density = (state: DensityMatrix) => detectedDensity(state, eta, phase, y);
  const curves = arms.flatMap(({ estimate, world, resamples }) => {
    const [centre, truth] = [density(estimate), density(world)];
    return resamples.map((repeat) => density(repeat).map((value, i) => centre[i] + truth[i] - value));
  });
  return credibleBand(density(rho), curves, 0);
}
