import { kernel, type KernelDiagnostics } from '../estimators/kernel/index.ts';
import { type Figure, type Mark, seriesInk, spanOf } from './figure.ts';
import { formatNumber } from '../numerics/format.ts';

export type Survey = NonNullable<KernelDiagnostics['survey']>;

const ruleNames = kernel.parameters.bandwidth.words!;

const cutOffMark = (bandwidth: number): Mark => ({ kind: 'rule', x: 1 / bandwidth, ink: 'estimate' });

function interpolate(x: Float64Array, y: Float64Array, at: number): number {
  const after = x.findIndex((value) => value >= at);
  if (after < 1) return NaN;
  return y[after - 1] + ((at - x[after - 1]) / (x[after] - x[after - 1])) * (y[after] - y[after - 1]);
}

/** The true error against 1/h or, with no truth, the risk that the readings suggest; and each rule's choice. */
export function errorFigure({ cutOff, supError, risk, choices }: Survey, bandwidth: number): Figure {
  const curve = supError ?? risk;
  const [lowest] = spanOf(curve);
  const best = cutOff[curve.indexOf(lowest)];
  // Past its lowest point the curve grows like e^{γ/h²}, so its start sets the height.
  const fall = curve[0] - lowest || Math.abs(lowest) || 1;
  const rules = Object.entries(choices).map(([rule, h]): Mark => ({
    kind: 'points',
    x: [1 / h],
    y: [interpolate(cutOff, curve, 1 / h)],
    radii: [rule === 'oracle' ? 6 : 4],
    ink: seriesInk(Object.keys(ruleNames).indexOf(rule)),
    label: ruleNames[rule as keyof typeof ruleNames],
  }));
  // The automatic choice is often just where the oracle's larger dot lies.
  const onTop = { ...rules[0], label: undefined };
  const label = supError ? 'sup error' : 'estimated L² risk';
  return {
    x: { label: 'cut-off 1/h', range: [0, spanOf(cutOff)[1]] },
    y: { label, range: [supError ? 0 : lowest - 0.1 * fall, curve[0] + 0.35 * fall] },
    marks: [{ kind: 'line', x: cutOff, y: curve, ink: 'reference' }, cutOffMark(bandwidth), ...rules, onTop],
    summary: `The ${label} is lowest at 1/h = ${formatNumber(best)}. The estimate uses ${formatNumber(1 / bandwidth)}.`,
  };
}

export function spectrumFigure({ cutOff, spectrum, noise }: Survey, bandwidth: number): Figure {
  const floor = 10 ** Math.floor(Math.log10(spanOf(noise.filter((value) => value > 0))[0] / 2 || 1e-4));
  return {
    x: { label: 'frequency t', range: [0, spanOf(cutOff)[1]] },
    y: { label: 'amplitude', range: [floor, 2], logarithmic: true },
    marks: [
      { kind: 'line', x: cutOff, y: noise, ink: 'faint', dashed: true, label: 'noise alone' },
      { kind: 'line', x: cutOff, y: spectrum, ink: 'reference', label: 'readings' },
      { ...cutOffMark(bandwidth), label: '1/h' },
    ],
    summary: `The spectrum of the readings, corrected for loss, and its noise. It is cut off at t = ${formatNumber(1 / bandwidth)}.`,
  };
}
