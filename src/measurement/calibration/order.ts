/**
 * Faults in the order of the readings, which no estimator can see. Any state's mean is a sinusoid
 * in φ and its variance one in 2φ, so what is left about those curves is independent noise, whatever the state and
 * the order of the phases. A fault is named only when it is both significant and large enough to matter.
 */
import { sumOver } from '../../numerics/sum.ts';
import type { Fault, Recording } from '../recording.ts';
import { correlationFault, correlationsOf, inflationOf } from './correlation.ts';
import { driftFault } from './drift.ts';
import type { PhaseFit } from './phase-fit.ts';
import { sweptPhases } from './rounded-phases.ts';
import { graveSlip } from './sensitivity.ts';
import { curvesOf, type Kind, SECTORS, type Stretch, stretchOf } from './stretches.ts';
import { degreesOf } from './wording.ts';

/** Whether the readings were put in order of value or of size, so that their order tells nothing of the experiment. */
export const isSorted = (values: Float64Array) =>
  [Number, Math.abs].some((keyOf) => {
    let [rises, falls] = [0, 0];
    for (let i = 1; i < values.length && rises + falls < 400; i++) {
      const step = keyOf(values[i]) - keyOf(values[i - 1]);
      if (step > 0) rises++;
      if (step < 0) falls++;
    }
    return Math.min(rises, falls) <= (rises + falls) / 20;
  });

const STRETCHES = 12;
/** Readings looked at in a stretch. More would find only faults that are too small to name. */
const LONGEST_STRETCH = 10_000;
const SHORTEST_STRETCH = 40;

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
  const misses = (all: Stretch[]) => sumOver(all, ({ scores }) => scores[0][1]);
  const left = smooth && misses(smooth) < misses(stretches) ? correlationsOf(smooth) : correlations;
  if (!swept || inflationOf(left) - 1 > (inflation - 1) / 2) return [...correlated, ...drift];
  const step = swept.step * radiansPerUnit;
  const text = `Rounded phases: those of ${name} go in steps of ${degreesOf(step)}°, but the readings follow a smooth sweep. That blurs the state, so log the phases more finely.`;
  return [{ text, grave: step > graveSlip(fit) }, ...correlationFault(name, kind, left), ...drift];
}
