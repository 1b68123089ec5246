import { chiSquareTail } from '../../numerics/special.ts';
import type { Fault } from '../recording.ts';
import { lockError } from './lock-errors.ts';
import { ARCS, type PhaseFit } from './phase-fit.ts';
import { type FoundScale, LEAST_SCALE_COST } from './phase-scale.ts';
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

function scaleFault(
  name: string,
  fit: PhaseFit,
  found: FoundScale | undefined,
  suspects = '',
): Fault | undefined {
  if (!found || !(found.chance < FALSE_ALARM && found.chanceOfLocks < LOCKS_ALARM)) return undefined;
  if (!(found.cost > LEAST_SCALE_COST)) return undefined;
  const sure = found.chanceOfLocks < locksRefusal(fit);
  const doubt = sure ? '' : ' Errors of the single phases could also look like this.';
  const text = `Doubtful phases: the readings of ${name} follow them as if they were about ${found.scale.toFixed(2)} times those given, which distorts any reconstruction. Correct the phases’ scale, or check ${suspects}that the source was steady.${doubt}`;
  // The first and last lock's own errors pass for a part of the scale's, and cost far less.
  const slip = Math.abs(found.scale - 1) * found.span;
  const share = Math.max(1 - (2 * lockError(ARCS, fit)) / slip, 0);
  return { text, grave: sure && found.cost * share ** 2 > GRAVE_SCALE_COST };
}

/** Phases on a wrong scale, such as a piezo's volts, bend the sinusoids that every state gives. */
export function phasesFault(
  name: string,
  fit: PhaseFit,
  byMoments?: FoundScale,
  byLikelihood?: FoundScale,
): Fault[] {
  const { misfits = {}, variance } = fit;
  const sizes = { mean: Math.sqrt(variance), variance };
  const bentBy = (shares: typeof sizes, chance: number) =>
    (['mean', 'variance'] as const).find((moment) => {
      const misfit = misfits[moment];
      return (
        misfit &&
        misfit.size > shares[moment] * sizes[moment] &&
        chiSquareTail(misfit.chiSquare, misfit.degrees) < chance
      );
    });
  const gravely = bentBy(graveMisfit(fit), FALSE_REFUSAL);
  const bent = gravely ?? bentBy(LEAST_MISFIT, FALSE_ALARM);
  const text = `Doubtful phases: the ${bent} of ${name} is not the sinusoid in the phase that any state would give, which distorts any reconstruction. Check the phases’ unit and scale, and that the source was steady.`;
  const narrows = { cause: 'the doubtful phases', share: bentShare(fit) };
  // In the wrong units no state may fit, and a false scale can lessen the misfit.
  const named = [scaleFault(name, fit, byMoments), scaleFault(name, fit, byLikelihood, 'the units, and ')];
  const scaled = named.find((fault) => fault?.grave) ?? named.find(Boolean);
  if (!bent && !scaled) return [];
  return [{ text: scaled?.text ?? text, grave: !!gravely || !!scaled?.grave, narrows }];
}
