import { chiSquareTail } from '../../numerics/special.ts';
import type { Fault } from '../recording.ts';
import type { PhaseFit } from './phase-fit.ts';
import { fittedScale } from './phase-scale.ts';
import { bentShare } from './sensitivity.ts';
import { FALSE_ALARM, FALSE_REFUSAL } from './significance.ts';

/** As a share of the standard deviation for the mean, and of the variance for the variance. */
const LEAST_MISFIT = { mean: 0.05, variance: 0.05 };
const GRAVE_MISFIT = { mean: 0.2, variance: 0.12 };
/** The error of the phases' scale, times the variance's swing over its mean. */
const LEAST_SCALE_ERROR = 0.015;
const GRAVE_SCALE_ERROR = 0.03;

function scaleFault(name: string, fit: PhaseFit): Fault | undefined {
  const { variance, varianceCurve: [, u, w] = [0, 0, 0] } = fit;
  const { scale, chance } = fittedScale(fit);
  const size = (Math.abs(scale - 1) * Math.hypot(u, w)) / variance;
  const text = `Doubtful phases: the variance of ${name} follows them as if they were about ${scale.toFixed(2)} times those given, which distorts any reconstruction. Correct the phases’ scale, or check that the source was steady.`;
  return chance < FALSE_ALARM && size > LEAST_SCALE_ERROR
    ? { text, grave: size > GRAVE_SCALE_ERROR }
    : undefined;
}

/** Phases on a wrong scale, such as a piezo's volts, bend the sinusoids that every state gives. */
export function sinusoidFault(name: string, fit: PhaseFit): Fault[] {
  const { misfits = {}, variance } = fit;
  const scales = { mean: Math.sqrt(variance), variance };
  const bentBy = (shares: typeof scales, chance: number) =>
    (['mean', 'variance'] as const).find((moment) => {
      const misfit = misfits[moment];
      return (
        misfit &&
        misfit.size > shares[moment] * scales[moment] &&
        chiSquareTail(misfit.chiSquare, misfit.degrees) < chance
      );
    });
  const gravely = bentBy(GRAVE_MISFIT, FALSE_REFUSAL);
  const bent = gravely ?? bentBy(LEAST_MISFIT, FALSE_ALARM);
  const text = `Doubtful phases: the ${bent} of ${name} is not the sinusoid in the phase that any state would give, which distorts any reconstruction. Check the phases’ unit and scale, and that the source was steady.`;
  const narrows = { cause: 'the doubtful phases', share: bentShare(fit) };
  const scaled = scaleFault(name, fit);
  if (!bent && !scaled) return [];
  return [{ text: scaled?.text ?? text, grave: !!gravely || !!scaled?.grave, narrows }];
}
