import { chiSquareTail } from '../../numerics/special.ts';
import type { Fault, Recording } from '../recording.ts';
import { lockError } from './lock-errors.ts';
import { ARCS, type PhaseFit } from './phase-fit.ts';
import { fittedScale } from './phase-scale.ts';
import { bentShare, narrowest } from './sensitivity.ts';
import { FALSE_ALARM, FALSE_REFUSAL } from './significance.ts';

/** As a share of the standard deviation for the mean, and of the variance for the variance. */
const LEAST_MISFIT = { mean: 0.05, variance: 0.05 };
const GRAVE_MISFIT = { mean: 0.2, variance: 0.12 };
/** The true cost of a wrong scale can be a few times that reckoned. */
const GRAVE_SCALE_COST = 0.02;
/** Chances that errors of the single phases would mimic a scale. A handful of phases can seldom rule that out firmly. */
const LOCKS_ALARM = 0.03;
const locksRefusal = ({ phaseCount }: PhaseFit) => (phaseCount > 8 ? 0.001 : 0.005);
/** In the least standard deviation. With the grave misfit, a scatter of the mean this large costs 5% of the fidelity. */
const MOST_FROM_LOCKS = 0.25;

/** A smooth bend hides more harm in the fitted curve than it shows. The scatter of locked phases does not. */
function graveMisfit(fit: PhaseFit) {
  const ofLocks = (fit.amplitude * lockError(ARCS, fit)) / Math.sqrt(2 * fit.variance);
  const mean = Math.hypot(GRAVE_MISFIT.mean, Math.min(ofLocks, MOST_FROM_LOCKS * narrowest(fit)));
  return { ...GRAVE_MISFIT, mean };
}

function scaleFault(recording: Recording, fit: PhaseFit, radiansPerUnit: number): Fault | undefined {
  const found = fittedScale(recording, fit, radiansPerUnit);
  if (!found || !(found.chance < FALSE_ALARM && found.chanceOfLocks < LOCKS_ALARM)) return undefined;
  const sure = found.chanceOfLocks < locksRefusal(fit);
  const doubt = sure ? '' : ' Errors of the single phases could also look like this.';
  const text = `Doubtful phases: the readings of ${recording.name} follow them as if they were about ${found.scale.toFixed(2)} times those given, which distorts any reconstruction. Correct the phases’ scale, or check that the source was steady.${doubt}`;
  return { text, grave: sure && found.cost > GRAVE_SCALE_COST };
}

/** Phases on a wrong scale, such as a piezo's volts, bend the sinusoids that every state gives. */
export function phasesFault(recording: Recording, fit: PhaseFit, radiansPerUnit: number): Fault[] {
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
  const gravely = bentBy(graveMisfit(fit), FALSE_REFUSAL);
  const bent = gravely ?? bentBy(LEAST_MISFIT, FALSE_ALARM);
  const text = `Doubtful phases: the ${bent} of ${recording.name} is not the sinusoid in the phase that any state would give, which distorts any reconstruction. Check the phases’ unit and scale, and that the source was steady.`;
  const narrows = { cause: 'the doubtful phases', share: bentShare(fit) };
  const scaled = scaleFault(recording, fit, radiansPerUnit);
  if (!bent && !scaled) return [];
  return [{ text: scaled?.text ?? text, grave: !!gravely || !!scaled?.grave, narrows }];
}
