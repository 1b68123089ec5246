import { Z_95 } from '../../numerics/special.ts';
import type { DensityMatrix } from '../../quantum/density-matrix.ts';
import type { Interval, Observable } from '../../quantum/observable.ts';
import { credibleBand } from '../bayes/credible.ts';
import { detectedDensity, quantile, valueOf, valuesOver } from '../ensemble.ts';
import type { Band } from '../estimator.ts';
import type { Arm, Arms } from './arms.ts';

/** How many of an arm's resamples measure the noise that can hide an ideal value. */
export const NOISE_RESAMPLES = 20;

/** The shortest interval that holds the value and each arm's basic interval, within what a state can give. */
export function intervalOf(observable: Observable, value: number, arms: Arms): Interval | undefined {
  const ends = arms.flatMap((arm) => basicInterval(observable, value, arm));
  if (ends.length === 0) return undefined;
  const { noise, period, range } = observable;
  if (noise && arms.some((arm) => Math.abs(value - noise.ideal) <= largestNoise(noise, arm)))
    ends.push(noise.ideal);
  const [lowest, highest] = period ? [value - period / 2, value + period / 2] : range;
  return [
    Math.min(Math.max(Math.min(...ends), lowest), value),
    Math.max(Math.min(Math.max(...ends), highest), value),
  ];
}

/** The estimate less the errors that the repeats made. Empty where the observable has no value. */
function basicInterval(observable: Observable, value: number, { estimate, world, resamples }: Arm): number[] {
  const truth = valueOf(observable, world);
  const [centre] = valuesOver(observable, [estimate], value);
  const values = valuesOver(observable, resamples, truth);
  if (values.length < 2) return [];
  return predictionInterval(values)
    .map((end) => centre + truth - end)
    .filter(Number.isFinite);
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

function largestNoise(noise: NonNullable<Observable['noise']>, { world, resamples }: Arm): number {
  const about = noise.about(world);
  return Math.max(
    ...resamples.slice(0, NOISE_RESAMPLES).map((rho) => Math.abs(valueOf(about, rho) - noise.ideal)),
  );
}

/** A 95% band for the whole curve at once: the estimate less the errors that the repeats made. */
export function marginalBand(rho: DensityMatrix, arms: Arms, phase: number, y: Float64Array): Band {
  const density = (state: DensityMatrix) => detectedDensity(state, arms[0].cells.eta, phase, y);
  const curves = arms.flatMap(({ estimate, world, resamples }) => {
    const [centre, truth] = [density(estimate), density(world)];
    return resamples.map((repeat) => density(repeat).map((value, i) => centre[i] + truth[i] - value));
  });
  return credibleBand(density(rho), curves, 0);
}
