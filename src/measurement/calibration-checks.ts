/**
 * Faults of a recording that no estimator can see: correlation, drift and wrong phases. Any state's mean is a sinusoid
 * in φ and its variance one in 2φ, so what is left about those curves is independent noise, whatever the state and
 * the order of the phases. A fault is named only when it is both significant and large enough to matter.
 */
import { degrees } from '../numerics/angles.ts';
import { chiSquareTail } from '../numerics/special.ts';
import type { PhaseFit } from './calibration-fit.ts';
import { sweptPhases } from './calibration-rounding.ts';
import { brief, isSorted, SIGNIFICANT } from './calibration-rules.ts';
import { fittedScale } from './calibration-scale.ts';
import { SECTORS, LAGS, curvesOf, type Stretch, stretchOf } from './calibration-stretches.ts';
import type { Fault, Recording } from './recording.ts';

const STRETCHES = 12;
/** Readings looked at in a stretch. More would find only faults that are too small to name. */
const LONGEST_STRETCH = 10_000;
const SHORTEST_STRETCH = 40;

const FALSE_ALARM = 1e-5;
const FALSE_REFUSAL = 1e-9;
const LEAST_CORRELATION = 0.04;
/** 95% intervals are then half as wide as they should be. */
const GRAVE_INFLATION = 4;

const total = (stretches: Stretch[], term: (stretch: Stretch) => number) =>
  stretches.reduce((sum, stretch) => sum + term(stretch), 0);

/** The correlation at each lag, or 0 where it is not significant. */
function correlationsOf(stretches: Stretch[]): number[] {
  const power = total(stretches, ({ scores: [[sum, squares]], count }) => squares - (sum * sum) / count);
  return Array.from({ length: LAGS }, (_, k) => {
    const sum = total(stretches, ({ products }) => products[k][0]);
    const error = Math.sqrt(total(stretches, ({ products }) => products[k][1]));
    return Math.abs(sum) > SIGNIFICANT * error ? sum / power : 0;
  });
}

/** The variance of a mean of correlated readings, over that of independent ones. */
const inflationOf = (correlations: number[]) => 1 + 2 * correlations.reduce((sum, value) => sum + value);

function correlationFault(name: string, kind: Kind, correlations: number[]): Fault[] {
  const inflation = inflationOf(correlations);
  const strongest = correlations.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  if (Math.abs(strongest) < LEAST_CORRELATION && inflation < 1.2) return [];
  const lag = correlations.indexOf(strongest) + 1;
  const found = `Correlated readings: those of ${name} that are ${lag > 1 ? `${lag} apart` : 'neighbours'} have a correlation of ${brief(strongest)}.`;
  // A filter's correlation fades with distance, unless it is close to 1.
  const lasts = strongest > 0 && strongest < 0.7 && Math.min(...correlations) > 0.6 * strongest;
  const advice = lasts
    ? 'It does not fade with distance, so the offset or the phase wanders, or the phases are not the true ones.'
    : 'Keep one reading a pulse, or thin them.';
  const text =
    inflation > 1
      ? `${found} Every interval is then too narrow, by a factor of about ${brief(Math.sqrt(inflation))}${correlations.at(-1)! > 0.1 ? ' or more' : ''}. ${advice}`
      : `${found} Each then holds part of another’s light, as a filter or AC coupling causes, and the intervals do not allow for it.`;
  const grave = kind === 'state' && inflation > GRAVE_INFLATION;
  const filtered = grave ? 1 : Math.max(1 - 1 / Math.max(inflation, 1), Math.abs(strongest));
  const share = lasts || kind === 'vacuum' ? 0 : filtered;
  return [{ text, grave, narrows: { cause: 'a filter that correlates them', share } }];
}

/** What the readings are of. Without phases a slow change of phase looks like any fault of order, and does no harm. */
export type Kind = 'state' | 'phaseless' | 'vacuum';

/** The least standard deviation at any phase, over the typical one. It is the scale of a state's finest detail. */
export function narrowest({ variance, varianceCurve: [, u, w] = [0, 0, 0] }: PhaseFit): number {
  return Math.sqrt(Math.max(1 - Math.hypot(u, w) / variance, 0.05));
}

/**
 * The range of phase that costs a state 5% of its fidelity. An even spread over R costs F R² / 48, where F is the
 * quantum Fisher information for a turn, here that of a Gaussian state with the same moments.
 */
function graveSlip({ variance: v, meanCurve, varianceCurve: [, u, w] = [0, 0, 0] }: PhaseFit): number {
  const [, a, b] = meanCurve!;
  const determinant = Math.max(v * v - u * u - w * w, 0.02 * v * v);
  const ofMean = v * (a * a + b * b) + u * (a * a - b * b) + 2 * w * a * b;
  const information = Math.max(ofMean + 2 * (u * u + w * w), 0) / determinant;
  return Math.min(Math.sqrt((48 * 0.05) / information), 0.5);
}

/** The share of the least variance that a curve which misses the readings' variance may have taken. */
function bentShare({ variance, misfits, varianceCurve: [, u, w] = [0, 0, 0] }: PhaseFit): number {
  const miss = 2 * (misfits?.variance?.size ?? 0);
  return miss && miss / (miss + Math.max(variance - Math.hypot(u, w), 0));
}

const degreesOf = (radians: number) => brief(degrees(radians));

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

function driftFault(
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
      const typical = total(stretches, ({ scores }) => scores[k][1]) / STRETCHES;
      const chiSquare = total(stretches, ({ scores }) => scores[k][0] ** 2 / Math.max(scores[k][1], typical));
      const chance = typical > 0 ? chiSquareTail(chiSquare / inflation, STRETCHES) : 1;
      const usual = total(stretches, (stretch) => gain(stretch, variance)) / STRETCHES;
      const gains = stretches.map((stretch) => Math.max(gain(stretch, variance), usual));
      return chance < FALSE_ALARM ? { k, chiSquare, chance, gains } : [];
    })
    .sort((a, b) => b.chiSquare - a.chiSquare);
  // Where a stretch has few phases, a slip of the phase moves its mean and variance too. That is not counted twice.
  const slips = significant.at(0)?.k === PHASE_SCORE;
  const slipped = ({ scores, crossGains, phaseGain }: Stretch, k: number) =>
    slips && k !== PHASE_SCORE && phaseGain > 0 ? (crossGains[k] * scores[PHASE_SCORE][0]) / phaseGain : 0;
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

/** Correlation and drift, for readings in the order in which they were taken. */
export function orderFaults(
  { name, phase, quadrature }: Recording,
  kind: Kind,
  fit: PhaseFit,
  radiansPerUnit: number,
): Fault[] {
  const spacing = Math.floor(quadrature.length / STRETCHES);
  if (!fit.meanCurve || !(fit.variance > 0) || spacing < SHORTEST_STRETCH || isSorted(quadrature)) return [];
  const curves = curvesOf(fit);
  const sectorsPerUnit = (radiansPerUnit * SECTORS) / (2 * Math.PI);
  const stretchesAt = (angles?: Float64Array) =>
    Array.from({ length: STRETCHES }, (_, k) => {
      const part = (values: Float64Array) =>
        values.subarray(k * spacing).subarray(0, Math.min(spacing, LONGEST_STRETCH));
      return stretchOf(part(quadrature), angles && part(angles), sectorsPerUnit, curves, fit.variance);
    });
  const stretches = stretchesAt(phase);
  const correlations = correlationsOf(stretches);
  const inflation = inflationOf(correlations);
  const drift = driftFault(name, kind, stretches, fit, Math.max(inflation, 1));
  const correlated = correlationFault(name, kind, correlations);

  // Neighbours on a sweep share the error of a rounded phase, and seem correlated until it is undone.
  const swept = correlated.length > 0 && inflation > 1 && phase ? sweptPhases(phase) : undefined;
  const smooth = swept && stretchesAt(swept.phase);
  const misses = (all: Stretch[]) => total(all, ({ scores }) => scores[0][1]);
  const left = smooth && misses(smooth) < misses(stretches) ? correlationsOf(smooth) : correlations;
  if (!swept || inflationOf(left) - 1 > (inflation - 1) / 2) return [...correlated, ...drift];
  const step = swept.step * radiansPerUnit;
  const text = `Rounded phases: those of ${name} go in steps of ${degreesOf(step)}°, but the readings follow a smooth sweep. That blurs the state, so log the phases more finely.`;
  return [{ text, grave: step > graveSlip(fit) }, ...correlationFault(name, kind, left), ...drift];
}
