/** A change of the mean, the variance or the phase along the readings. */
import { chiSquareTail } from '../../numerics/special.ts';
import { sumOver } from '../../numerics/sum.ts';
import type { Fault } from '../recording.ts';
import { lockError } from './lock-errors.ts';
import type { PhaseFit } from './phase-fit.ts';
import { bentShare, graveSlip, narrowest } from './sensitivity.ts';
import { FALSE_ALARM, FALSE_REFUSAL } from './significance.ts';
import { type Kind, type Stretch } from './stretches.ts';
import { brief, degreesOf } from './wording.ts';

const PHASE_SCORE = 2;

/** For each score: what it gains for a unit change, the least change worth naming, a grave one, and how it is said. */
const DRIFTS: {
  gain: (stretch: Stretch, variance: number) => number;
  least: number;
  /** Those of the vacuum put the units out by 5%. */
  grave: (fit: PhaseFit) => Partial<Record<Kind, number>>;
  say: (change: number) => string;
  /** The share of the readings' variance, in the vacuum's units, that it may take. */
  narrows: (change: number, kind: Kind) => number;
}[] = [
  {
    gain: ({ count }, variance) => count * Math.sqrt(variance),
    least: 0.05,
    grave: (fit) => ({ state: 0.5 * narrowest(fit), vacuum: 0.75 }),
    say: (change) => `their mean moves by ${brief(change)} standard deviations`,
    narrows: (change, kind) => (kind === 'vacuum' ? change ** 2 / 4 : 0),
  },
  {
    gain: ({ count }, variance) => count * variance,
    least: 0.05,
    grave: () => ({ state: 0.7, vacuum: 0.1 }),
    say: (change) => `their variance changes by ${brief(100 * change)}%`,
    narrows: (change) => change,
  },
  {
    gain: ({ phaseGain }) => phaseGain,
    least: 0.035,
    grave: (fit) => ({ state: graveSlip(fit) }),
    say: (change) =>
      `their phase slips by ${change < Math.PI / 2 ? `about ${degreesOf(change)}°` : 'a quarter turn or more'}`,
    narrows: () => 0,
  },
];

export function driftFault(
  name: string,
  kind: Kind,
  stretches: Stretch[],
  fit: PhaseFit,
  inflation: number,
): Fault[] {
  const { variance } = fit;
  // With two directions of phase, how the variance should change is not known.
  const significant = DRIFTS.slice(0, fit.varianceCurve ? undefined : 1)
    .flatMap(({ gain }, k) => {
      // The curves' own errors reach a quiet stretch from the loud ones, so none counts as quieter than the average.
      const typical = sumOver(stretches, ({ scores }) => scores[k][1]) / stretches.length;
      const chiSquare = sumOver(
        stretches,
        ({ scores }) => scores[k][0] ** 2 / Math.max(scores[k][1], typical),
      );
      const chance = typical > 0 ? chiSquareTail(chiSquare / inflation, stretches.length) : 1;
      const usual = sumOver(stretches, (stretch) => gain(stretch, variance)) / stretches.length;
      const gains = stretches.map((stretch) => Math.max(gain(stretch, variance), usual));
      return chance < FALSE_ALARM ? { k, chiSquare, chance, gains } : [];
    })
    .sort((a, b) => b.chiSquare - a.chiSquare);
  // Where a stretch has few phases, a slip of the phase moves its mean and variance too. That is not counted twice.
  const slips = significant.at(0)?.k === PHASE_SCORE;
  // With one phase in a stretch the two cannot be told apart, so as much as a lock may be out is put down to the phase.
  const most = slips ? Infinity : 2 * lockError(stretches.length, fit);
  const slipped = ({ scores, crossGains, phaseGain }: Stretch, k: number) =>
    k !== PHASE_SCORE && phaseGain > 0
      ? crossGains[k] * Math.max(-most, Math.min(scores[PHASE_SCORE][0] / phaseGain, most))
      : 0;
  const found = significant.flatMap(({ k, chance, gains }) => {
    const { least, grave, say, narrows } = DRIFTS[k];
    const rangeOf = (score: (stretch: Stretch) => number) => {
      const changes = stretches.map((stretch, s) => score(stretch) / gains[s]);
      return Math.max(...changes) - Math.min(...changes);
    };
    const range = rangeOf(({ scores }) => scores[k][0]);
    const own = Math.min(
      range,
      rangeOf((stretch) => stretch.scores[k][0] - slipped(stretch, k)),
    );
    const isGrave = chance < FALSE_REFUSAL && own > (grave(fit)[kind] ?? Infinity);
    return isGrave || range > least
      ? { change: say(range), grave: isGrave, share: narrows(range, kind) }
      : [];
  });
  // One fault shows in several scores, so only the clearest is named, of the grave ones if there are any.
  const named = found.find(({ grave }) => grave) ?? found.at(0);
  if (!named) return [];
  const text =
    kind === 'vacuum'
      ? `Drift: along the vacuum readings of ${name}, ${named.change}, so the units that they give are in doubt. Use a steady part of them, or set vacuum-variance in their place.`
      : `Drift: along the readings of ${name}, ${named.change} beyond what any one state explains. The source, the detector or the phase was not steady, or different runs are mixed. Only their average can be reconstructed, so use a steady part.`;
  const share = Math.max(bentShare(fit), ...found.map(({ share }) => share));
  return [{ text, grave: named.grave, narrows: { cause: 'the drift', share } }];
}
