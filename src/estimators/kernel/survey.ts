import { linspace } from '../../numerics/grid.ts';
import type { Problem } from '../estimator.ts';
import { gammaOf } from '../linear/filter.ts';
import { estimatedRisk, highestCutOff, LOWEST_CUT_OFF, powerOf } from './auto.ts';
import type { BandwidthRule, KernelDiagnostics, KernelOptions } from './index.ts';
import { cutOffBy, errorCurve } from './rules.ts';

export type Survey = NonNullable<KernelDiagnostics['survey']>;

/** How the estimate would fare at other bandwidths, and which each rule would pick. */
export function* survey(problem: Problem, options: KernelOptions): Generator<undefined, Survey> {
  const { data, oracle } = problem;
  const curve = oracle && (yield* errorCurve(problem, options.window));
  const cutOff = curve?.cutOffs ?? linspace(LOWEST_CUT_OFF, highestCutOff(data), 64);

  const choices: Survey['choices'] = {};
  const rules: BandwidthRule[] = ['auto', 'lepski', 'minimax', ...(oracle ? (['oracle'] as const) : [])];
  for (const rule of rules) choices[rule] = 1 / (yield* cutOffBy(rule, problem, options));

  const source = powerOf(data);
  const amplitudes = (part: 'power' | 'noise') =>
    cutOff.map((t) => {
      const position = t / source.spectrum.step;
      const [below, above] = [0, 1].map((next) =>
        Math.sqrt(source.onRing(Math.floor(position) + next)[part]),
      );
      return (below + (position % 1) * (above - below)) * Math.exp(gammaOf(data.eta) * t * t);
    });
  const risk = estimatedRisk(data, options.window, cutOff);
  return {
    choices,
    cutOff,
    supError: curve?.errors,
    risk,
    spectrum: amplitudes('power'),
    noise: amplitudes('noise'),
  };
}
