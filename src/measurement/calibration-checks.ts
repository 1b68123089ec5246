/**
 * Faults of a recording that no estimator can see: correlation, drift and wrong phases. Any state's mean is a sinusoid
 * in φ and its variance one in 2φ, so what is left about those curves is independent noise, whatever the state and
 * the order of the phases. A fault is named only when it is both significant and large enough to matter.
 */
import { dot } from '../numerics/lbfgs.ts';
import { chiSquareTail } from '../numerics/special.ts';
import type { PhaseFit } from './calibration-fit.ts';
import { brief, isSorted, SIGNIFICANT } from './calibration-rules.ts';
import type { Fault, Recording } from './recording.ts';

const SECTORS = 2048;
const STRETCHES = 12;
/** Readings looked at in a stretch. More would find only faults that are too small to name. */
const LONGEST_STRETCH = 10_000;
const SHORTEST_STRETCH = 40;
const LAGS = 8;

const FALSE_ALARM = 1e-5;
const FALSE_REFUSAL = 1e-9;
const LEAST_CORRELATION = 0.04;
/** 95% intervals are then half as wide as they should be. */
const GRAVE_INFLATION = 4;

/** For each sector: the mean, the variance, and their slopes against the phase over the mean variance. */
function curvesOf({ meanCurve, varianceCurve, variance }: PhaseFit): Float64Array {
  const [c, a, b] = meanCurve!;
  const [v, u, w] = varianceCurve ?? [variance, 0, 0];
  const curves = new Float64Array(4 * SECTORS);
  for (let s = 0; s < SECTORS; s++) {
    const angle = (2 * Math.PI * s) / SECTORS;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    const cos2 = cos * cos - sin * sin;
    const sin2 = 2 * sin * cos;
    curves[4 * s] = c + a * cos + b * sin;
    curves[4 * s + 1] = v + u * cos2 + w * sin2;
    curves[4 * s + 2] = (b * cos - a * sin) / variance;
    curves[4 * s + 3] = (2 * (w * cos2 - u * sin2)) / variance;
  }
  return curves;
}

/** Sums over a stretch of readings. Each score is a pair: its sum, and its sum of squares. */
interface Stretch {
  count: number;
  /** For a change of the offset, of the variance and of the phase. */
  scores: [number, number][];
  /** What the score for the phase gains for each radian of change. */
  phaseGain: number;
  /** For each lag from 1, products of residuals about the stretch's own mean. */
  products: [number, number][];
}

function stretchOf(
  y: Float64Array,
  phase: Float64Array | undefined,
  sectorsPerUnit: number,
  curves: Float64Array,
  variance: number,
): Stretch {
  const count = y.length;
  const residuals = new Float64Array(count);
  // Not destructured, which would box each sum in every turn of the loop.
  let sum = 0;
  let squares = 0;
  let excess = 0;
  let excessSquares = 0;
  let turn = 0;
  let turnSquares = 0;
  let phaseGain = 0;
  for (let i = 0; i < count; i++) {
    const at = phase ? 4 * (Math.floor(phase[i] * sectorsPerUnit + 0.5) & (SECTORS - 1)) : 0;
    const residual = (residuals[i] = y[i] - curves[at]);
    const wider = residual * residual - curves[at + 1];
    const turned = residual * curves[at + 2] + (wider * curves[at + 3]) / (2 * variance);
    sum += residual;
    squares += residual * residual;
    excess += wider;
    excessSquares += wider * wider;
    turn += turned;
    turnSquares += turned * turned;
    phaseGain += variance * curves[at + 2] ** 2 + curves[at + 3] ** 2 / 2;
  }
  return {
    count,
    scores: [
      [sum, squares],
      [excess, excessSquares],
      [turn, turnSquares],
    ],
    phaseGain,
    products: laggedProducts(residuals, sum / count),
  };
}

/** Centres and then squares the residuals, in place. */
function laggedProducts(residuals: Float64Array, mean: number): [number, number][] {
  const atEachLag = () => Array.from({ length: LAGS }, (_, k) => dot(residuals.subarray(k + 1), residuals));
  for (let i = 0; i < residuals.length; i++) residuals[i] -= mean;
  const sums = atEachLag();
  for (let i = 0; i < residuals.length; i++) residuals[i] *= residuals[i];
  return atEachLag().map((squares, k) => [sums[k], squares]);
}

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

function correlationText(name: string, correlations: number[], inflation: number): string | undefined {
  const strongest = correlations.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
  if (Math.abs(strongest) < LEAST_CORRELATION && inflation < 1.2) return undefined;
  const lag = correlations.indexOf(strongest) + 1;
  const found = `Correlated readings: those of ${name} that are ${lag > 1 ? `${lag} apart` : 'neighbours'} have a correlation of ${brief(strongest)}.`;
  return inflation > 1
    ? `${found} Every interval is then too narrow, by a factor of about ${brief(Math.sqrt(inflation))}${correlations.at(-1)! > 0.1 ? ' or more' : ''}. Keep one reading a pulse, or thin them.`
    : `${found} Each then holds part of another’s light, as a filter or AC coupling causes, and the intervals do not allow for it.`;
}

/** What the readings are of. Without phases a slow change of phase looks like any fault of order, and does no harm. */
export type Kind = 'state' | 'phaseless' | 'vacuum';

/** The least standard deviation at any phase, over the typical one. It is the scale of a state's finest detail. */
function narrowest({ variance, varianceCurve: [, u, w] = [0, 0, 0] }: PhaseFit): number {
  return Math.sqrt(Math.max(1 - Math.hypot(u, w) / variance, 0.05));
}

/** For each score: what it gains for a unit change, the least change worth naming, a grave one, and how it is said. */
const DRIFTS: {
  gain: (stretch: Stretch, variance: number) => number;
  least: number;
  /** Those of the vacuum put the units out by 5%. */
  grave: (fit: PhaseFit) => Partial<Record<Kind, number>>;
  say: (change: number) => string;
}[] = [
  {
    gain: ({ count }, variance) => count * Math.sqrt(variance),
    least: 0.05,
    grave: (fit) => ({ state: 0.5 * narrowest(fit), vacuum: 0.75 }),
    say: (change) => `their mean moves by ${brief(change)} standard deviations`,
  },
  {
    gain: ({ count }, variance) => count * variance,
    least: 0.05,
    grave: () => ({ state: 0.7, vacuum: 0.1 }),
    say: (change) => `their variance changes by ${brief(100 * change)}%`,
  },
  {
    gain: ({ phaseGain }) => phaseGain,
    least: 0.035,
    grave: () => ({ state: 0.5 }),
    say: (change) =>
      `their phase slips by ${change < Math.PI / 2 ? `about ${brief((180 * change) / Math.PI)}°` : 'a quarter turn or more'}`,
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
  const found = DRIFTS.slice(0, fit.varianceCurve ? undefined : 1).flatMap(
    ({ gain, least, grave, say }, k) => {
      // The curves' own errors reach a quiet stretch from the loud ones, so none counts as quieter than the average.
      const typical = total(stretches, ({ scores }) => scores[k][1]) / STRETCHES;
      const chiSquare = total(stretches, ({ scores }) => scores[k][0] ** 2 / Math.max(scores[k][1], typical));
      const chance = typical > 0 ? chiSquareTail(chiSquare / inflation, STRETCHES) : 1;
      if (!(chance < FALSE_ALARM)) return [];
      const usual = total(stretches, (stretch) => gain(stretch, variance)) / STRETCHES;
      const changes = stretches.map(
        (stretch) => stretch.scores[k][0] / Math.max(gain(stretch, variance), usual),
      );
      const range = Math.max(...changes) - Math.min(...changes);
      const isGrave = chance < FALSE_REFUSAL && range > (grave(fit)[kind] ?? Infinity);
      return range > least ? { chiSquare, change: say(range), grave: isGrave } : [];
    },
  );
  // One fault shows in several scores, so only the clearest is named.
  const [clearest] = found.sort((a, b) => b.chiSquare - a.chiSquare);
  if (!clearest) return [];
  const text =
    kind === 'vacuum'
      ? `Drift: along the vacuum readings of ${name}, ${clearest.change}, so the units that they give are in doubt. Use a steady part of them, or set vacuum-variance in their place.`
      : `Drift: along the readings of ${name}, ${clearest.change} beyond what any one state explains. The source, the detector or the phase was not steady, or different runs are mixed. The result is their average.`;
  return [{ text, grave: clearest.grave }];
}

/** As a share of the standard deviation for the mean, and of the variance for the variance. */
const LEAST_MISFIT = { mean: 0.05, variance: 0.05 };
const GRAVE_MISFIT = { mean: 0.2, variance: 0.12 };

/** Phases on a wrong scale, such as a piezo's volts, bend the sinusoids that every state gives. */
export function sinusoidFault(name: string, { misfits = {}, variance }: PhaseFit): Fault[] {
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
  const text = `Doubtful phases: the ${bent} of ${name} is not the sinusoid in the phase that any state would give, so the result is distorted. Check the phases’ unit and scale, and that the source was steady.`;
  return bent ? [{ text, grave: !!gravely }] : [];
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
  const stretches = Array.from({ length: STRETCHES }, (_, k) => {
    const part = (values: Float64Array) =>
      values.subarray(k * spacing).subarray(0, Math.min(spacing, LONGEST_STRETCH));
    return stretchOf(part(quadrature), phase && part(phase), sectorsPerUnit, curves, fit.variance);
  });
  const correlations = correlationsOf(stretches);
  // The variance of a mean of correlated readings, over that of independent ones.
  const inflation = 1 + 2 * correlations.reduce((sum, value) => sum + value);
  const text = correlationText(name, correlations, inflation);
  return [
    ...(text ? [{ text, grave: kind === 'state' && inflation > GRAVE_INFLATION }] : []),
    ...driftFault(name, kind, stretches, fit, Math.max(inflation, 1)),
  ];
}
