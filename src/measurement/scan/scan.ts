/** The phase of each reading of a trace that was taken while the local oscillator's phase was swept. */
import { linspace } from '../../numerics/grid.ts';
import { InputError } from '../../parameters/input-error.ts';
import { spreadOf } from '../calibration/spread.ts';
import { chebyshevSum, fitFringes, type Fringes, strongestCycles, timeOf } from './fringe-fit.ts';
import type { Fault } from '../recording.ts';
import { mirrored, MIRRORS, type Sweep, sweepsOf } from './turns.ts';

type ScanSignal = 'mean' | 'variance' | 'reference';

const SIGNALS = {
  mean: { harmonic: 1, origin: 'the mean is greatest' },
  variance: { harmonic: 2, origin: 'the variance is least' },
  reference: { harmonic: 1, origin: 'the reference is greatest' },
};

const SMALLEST_BLOCK = 8;
const FEWEST_READINGS = 32 * SMALLEST_BLOCK;
const MOST_BLOCKS = 4096;
const BLOCKS_A_FRINGE = 24;
/** Noise alone reaches this less than once in 10⁴ traces. */
const CONVINCING = 15;
/** Less of a fringe than this cannot tell its size from its rate. */
const FEWEST_FRINGES = 0.8;
/** With both fewer fringes and fewer degrees than these, the rate can be out by a third. */
const GRAVE_FRINGES = 0.6;
const GRAVE_SPAN = 150;
/** In degrees, r.m.s. */
const NOTABLE_ERROR = 3;
const GRAVE_ERROR = 8;
const USELESS_ERROR = 15;
/** In radians of the fringe. A sweep that turns back leaves more than this, or seems to change its rate more. */
const MOST_UNEXPLAINED = 0.1;
const MOST_RATE_CHANGE = 3;

/** The signal in each of `count` blocks of readings, with mean 0 and variance 1, and the inverse of its error. */
function blocksOf(values: Float64Array, count: number, signal: ScanSignal) {
  const edge = (k: number) => Math.round((k * values.length) / count);
  const levels = Float64Array.from({ length: count }, (_, k) => {
    const { mean, variance } = spreadOf(values.subarray(edge(k), edge(k + 1)));
    return signal === 'variance' ? -variance : mean;
  });
  const { mean, variance } = spreadOf(levels);
  // A variance's error is in proportion to it. Its neighbours stand in for it, since its own noise would bias the fit.
  const scaleAt = (k: number) => {
    const near = [k - 2, k - 1, k + 1, k + 2].filter((j) => j >= 0 && j < count);
    return 1 / (0.05 + near.reduce((sum, j) => sum + levels[j], 0) / (near.length * mean));
  };
  return {
    z: levels.map((level) => (level - mean) / Math.sqrt(variance)),
    scales: levels.map((_, k) => (signal === 'variance' ? scaleAt(k) : 1)),
  };
}

interface Found extends Fringes {
  signal: ScanSignal;
  degrees: number;
}

function fringesOf(values: Float64Array, signal: ScanSignal): Found[] {
  const finest = Math.min(Math.floor(values.length / SMALLEST_BLOCK), MOST_BLOCKS);
  const cycles = strongestCycles(blocksOf(values, finest, signal).z);
  const count = Math.min(Math.max(Math.ceil(BLOCKS_A_FRINGE * cycles), 256), finest);
  const { z, scales } = blocksOf(values, count, signal);
  const fringes = fitFringes(z, scales);
  const degrees = (fringes.error * 180) / Math.PI / SIGNALS[signal].harmonic;
  return fringes.evidence > CONVINCING ? [{ ...fringes, signal, degrees }] : [];
}

function isOneSweep({ coefficients, unexplained }: Fringes): boolean {
  const rates = Array.from(
    linspace(-0.85, 0.85, 200),
    (t) => chebyshevSum(coefficients, t + 1e-3) - chebyshevSum(coefficients, t),
  );
  const sizes = rates.map((rate) => rate * Math.sign(rates[0]));
  return unexplained < MOST_UNEXPLAINED && Math.max(...sizes) < MOST_RATE_CHANGE * Math.min(...sizes);
}

const isSound = (found: Found) => found.degrees < USELESS_ERROR && isOneSweep(found);

function risingPhase({ coefficients, signal }: Found, length: number): Float64Array {
  const direction = Math.sign(chebyshevSum(coefficients, 1) - chebyshevSum(coefficients, -1));
  const scale = direction / SIGNALS[signal].harmonic;
  return new Float64Array(length).map((_, i) => scale * chebyshevSum(coefficients, timeOf(i, length)));
}

/** Mirrors one sweep of several. It is fitted again alone, since a turn just short of a fringe's end bends the fit. */
function refit({ from, to, mirror }: Sweep, phase: Float64Array, values: Float64Array, signal: ScanSignal) {
  const rough = phase.subarray(from, to).map((angle) => mirrored(angle, mirror));
  const alone =
    rough.length < FEWEST_READINGS ? undefined : fringesOf(values.subarray(from, to), signal).at(0);
  if (!alone || alone.count < FEWEST_FRINGES || !isSound(alone)) return phase.set(rough, from);
  const own = risingPhase(alone, rough.length);
  const agreements = MIRRORS.map((image) =>
    own.reduce((sum, angle, i) => sum + Math.cos(mirrored(angle, image) - rough[i]), 0),
  );
  const nearest = agreements.indexOf(Math.max(...agreements));
  phase.set(
    own.map((angle) => mirrored(angle, nearest)),
    from,
  );
}

interface FittedScan {
  /** In radians. */
  phase: Float64Array;
  note: string;
  faults: Fault[];
}

/** Fits whichever of the signals shows the phase best. `values` is the reference trace, or else the `readings`. */
export function fitScan(
  name: string,
  values: Float64Array,
  signals: ScanSignal[],
  readings = values,
): FittedScan {
  const byRamp = 'set phases to FROM:TO, the degrees at its two ends';
  if (values.length < FEWEST_READINGS)
    throw new InputError(`${name} has too few readings to fit a scan to: ${byRamp}.`, 'phases');
  const short = ({ count }: Found) => Number(count < FEWEST_FRINGES);
  const [best] = signals
    .flatMap((signal) => fringesOf(values, signal))
    .sort((a, b) => short(a) - short(b) || a.degrees - b.degrees) as (Found | undefined)[];
  if (!best) {
    throw new InputError(
      `No fringes show in the ${signals.join(' or the ')} of ${name}, so its phases cannot be fitted. If the state has no phase, set phase-averaged in place of scan; otherwise ${byRamp}.`,
      'scan',
    );
  }
  const { signal, count, degrees } = best;
  if (!isSound(best)) {
    throw new InputError(
      `The ${signal} of ${name} does not follow one smooth sweep of the phase. Cut the trace to a single sweep, or ${byRamp}.`,
      'scan',
    );
  }
  const { harmonic, origin } = SIGNALS[signal];
  const phase = risingPhase(best, values.length);
  const sweeps = short(best) ? [] : sweepsOf(phase, readings, harmonic);
  if (sweeps.length > 1) for (const sweep of sweeps) refit(sweep, phase, values, signal);
  const turns = sweeps.slice(1).map(({ from }) => Number(from.toPrecision(3)));
  const course = turns.length ? `at first, to turn back near reading ${turns.join(' and ')}` : 'throughout';
  const span = Math.round((360 * count) / harmonic);
  const error = Number(degrees.toPrecision(1));
  const uncertain = `The scan’s phases are uncertain by about ${error}°, which blurs the state and which the intervals leave out. Check that the trace is one smooth sweep.`;
  const partial = `The ${signal} of ${name} shows less than one fringe, so the fitted phases may be far out. If you know them, ${byRamp}.`;
  const fault = (text: string, grave: boolean) => ({
    text,
    grave,
    narrows: { cause: 'errors in the fitted phases', share: grave ? 1 : 0.2 },
  });
  return {
    phase,
    note: `Fitted a scan of ${span}° to the ${signal}, good to about ${error}°. The phase is taken to rise ${course}, and to be 0 where ${origin}.`,
    faults: [
      ...(short(best) ? [fault(partial, count < GRAVE_FRINGES && span < GRAVE_SPAN)] : []),
      ...(degrees > NOTABLE_ERROR ? [fault(uncertain, degrees > GRAVE_ERROR)] : []),
    ],
  };
}
