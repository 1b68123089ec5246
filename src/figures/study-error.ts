// A study's error, and its two parts, against whatever it varies.
import { kernel } from '../estimators/kernel/index.ts';
import { estimators, type Method } from '../estimators/registry.ts';
import type { Series, Study } from '../studies/ledger.ts';
import { methodNames, tunesKernel } from '../studies/parameters.ts';
import type { Rate } from '../studies/rates.ts';
import { type Norm, spreadOf, type Summary } from '../studies/tally.ts';
import type { Rule } from '../studies/trials.ts';
import { type Axis, type Figure, type Mark, seriesInk, spanOf } from './figure.ts';
import { formatNumber } from '../numerics/format.ts';

export const normLabels: Record<Norm, string> = {
  sup: 'sup error',
  l2: 'L² error',
  blurred: 'blurred L² error',
};

const ruleLabels = kernel.parameters.bandwidth.words!;

export const methodLook = (method: Method) => ({
  ink: seriesInk(methodNames.indexOf(method)),
  label: estimators[method].label,
});

/** Each rule, with the colour that it has in the explorer. */
export const rulesOf = ({ rules }: Study, wanted?: Rule[]) =>
  (Object.entries(rules ?? {}) as [Rule, Summary][])
    .filter(([rule]) => wanted?.includes(rule) ?? true)
    .map(([rule, summary]) => ({
      summary,
      ink: seriesInk(Object.keys(ruleLabels).indexOf(rule)),
      label: ruleLabels[rule],
    }));

export function studyAxis({ against, values }: Study): Axis {
  const [first, last] = spanOf(values);
  if (against === 'bandwidth') return { label: 'cut-off 1/h', range: [first <= 1 ? 0 : first, last] };
  const room = 0.025;
  if (against === 'eta')
    return { label: 'efficiency η', range: [first - room * (last - first), last + room * (last - first)] };
  const factor = (last / first) ** room;
  const label = against === 'kappa' ? 'Lepski κ' : 'readings n';
  return { label, range: [first / factor, last * factor], logarithmic: true };
}

/** Out to the next 1, 2 or 5, so that it holds still while results come in. */
function logarithmicAxis(label: string, values: number[]): Axis {
  const [low, high] = spanOf(values.filter((value) => value > 0));
  const steps = (value: number) =>
    [0.5, 1, 2, 5, 10, 20].map((step) => step * 10 ** Math.floor(Math.log10(value)));
  if (high === 0) return { label, range: [0.01, 1], logarithmic: true };
  const range = [
    steps(low).findLast((step) => step < 0.9 * low)!,
    steps(high).find((step) => step > 1.1 * high)!,
  ] as const;
  return { label, range, logarithmic: true };
}

/** Past its lowest point the error grows like exp(γ/h²), so its start sets the height. */
function bandwidthAxis(label: string, errors: number[]): Axis {
  return { label, range: [0, 1.4 * Math.max(errors[0], 1.5 * spanOf(errors)[0]) || 1] };
}

/** The lowest mean error of a series, and where it lies. */
export function lowestError({ values }: Study, { points }: Series, norm: Norm) {
  const means = points.map((point) => point[norm].mean);
  const [error] = spanOf(means);
  return { at: values[means.indexOf(error)], error };
}

/** A mean with twice its deviation on each side. */
export function spreadMarks(
  x: number[],
  spreads: Summary[Norm][],
  look: Pick<Mark, 'ink' | 'label'>,
  floor: number,
): Mark[] {
  const y = spreads.map(({ mean }) => mean);
  const edge = (by: number) => spreads.map(({ mean, deviation }) => Math.max(mean + by * deviation, floor));
  return [
    { kind: 'band', x, low: edge(-2), high: edge(2), ink: look.ink },
    { kind: 'line', x, y, ...look },
    ...(x.length <= 25 ? [{ kind: 'points', x, y, ink: look.ink } as const] : []),
  ];
}

/** Constants are unknown. A rate runs a little above its method's curve, and a lower bound starts below them all. */
function placed({ series }: Study, { shape, method, norm }: Rate): number[] {
  const curves = series.filter((one) => !method || one.method === method);
  const ratios = curves.flatMap(({ points }) => points.map((point, i) => point[norm].mean / shape[i]));
  const [lowest] = spanOf(ratios);
  const scale = method ? 1.5 * ratios.findLast(Number.isFinite)! : 0.6 * lowest;
  return shape.map((value) => value * scale || NaN);
}

export interface ErrorLook {
  /** Divides the error by the largest size of the true W. */
  relative?: boolean;
  rules?: Rule[];
}

export function studyErrorFigure(study: Study, norm: Norm, { relative, rules }: ErrorLook = {}): Figure {
  const { against, values, series } = study;
  const unit = relative ? study.truth.peak : 1;
  const label = relative ? `relative ${normLabels[norm]}` : normLabels[norm];
  // Two standard deviations often reach zero, which a logarithmic axis lacks. There the band is that of the mean.
  const ofMean = against !== 'bandwidth';
  const spreads = series.map(({ points }) =>
    points.map(({ dataSets, [norm]: { mean, deviation } }) => ({
      mean: mean / unit,
      deviation: deviation / unit / (ofMean ? Math.sqrt(dataSets) : 1),
    })),
  );
  const means = spreads.flat().map(({ mean }) => mean);
  const rates = study.rates
    .filter((rate) => rate.norm === norm)
    .map((rate) => ({ ...rate, y: placed(study, rate) }));
  const choices = rulesOf(study, against === 'kappa' ? ['auto'] : rules);
  const y =
    against === 'bandwidth'
      ? bandwidthAxis(label, means)
      : logarithmicAxis(label, [
          ...means,
          ...rates.flatMap((rate) => rate.y),
          ...choices.map(({ summary }) => summary[norm].mean),
        ]);

  const lookOf = (method: Method) =>
    tunesKernel(against) ? { ink: 'reference' as const, label: 'mean' } : methodLook(method);
  const marks: Mark[] = [
    ...series.flatMap(({ method }, i) => spreadMarks(values, spreads[i], lookOf(method), y.range[0])),
    {
      kind: 'band',
      x: [],
      low: [],
      high: [],
      ink: 'reference',
      label: ofMean ? '±2 standard errors' : '±2 SD',
    },
    ...rates.map(({ y, method, label }): Mark => ({
      kind: 'line',
      x: values,
      y,
      dashed: true,
      ink: method ? methodLook(method).ink : 'reference',
      label,
    })),
    ...choices.map(({ summary, ...look }): Mark => {
      const error = summary[norm].mean / unit;
      return against === 'kappa'
        ? { kind: 'line', x: spanOf(values), y: [error, error], dashed: true, ...look }
        : { kind: 'points', x: [spreadOf(summary.cutOffs).mean], y: [error], radii: [5], ...look };
    }),
  ];
  const x = studyAxis(study);
  const lows = series.map((one) => {
    const { at, error } = lowestError(study, one, norm);
    return `${estimators[one.method].label}: lowest at ${formatNumber(at)}, where it is ${formatNumber(error / unit, 2)}.`;
  });
  return { x, y, marks, summary: `The mean ${label} against the ${x.label}. ${lows.join(' ')}` };
}

/** The two parts of the L² error. A bias that cannot be told from zero is left out. */
export function biasFigure(study: Study): Figure {
  const { against, values: x, series } = study;
  const parts = series.map(({ method, points }) => ({
    ink: methodLook(method).ink,
    bias: points.map(({ bias }) => bias),
    noise: points.map(({ noise }) => noise),
    whole: points.map(({ l2 }) => l2.mean),
  }));
  const [{ bias, noise, whole }] = parts;
  const marks: Mark[] =
    parts.length === 1
      ? [
          { kind: 'line', x, y: whole, ink: 'reference', dashed: true, label: 'L² error' },
          { kind: 'points', x, y: bias, ink: 'series3', label: 'bias' },
          { kind: 'line', x, y: noise, ink: 'series4', label: '√variance' },
        ]
      : [
          ...parts.flatMap(({ ink, bias, noise }): Mark[] => [
            { kind: 'line', x, y: noise, ink },
            { kind: 'points', x, y: bias, radii: x.map(() => 4), ink },
          ]),
          { kind: 'points', x: [], y: [], ink: 'reference', label: 'bias, where it is clear of zero' },
          { kind: 'line', x: [], y: [], ink: 'reference', label: '√variance' },
        ];
  const label = 'L² norm';
  const y =
    against === 'bandwidth'
      ? bandwidthAxis(label, whole)
      : logarithmicAxis(
          label,
          parts.flatMap((part) => [...part.bias, ...part.noise, ...part.whole]),
        );
  const biased = series.map(
    ({ method, points }) =>
      `${estimators[method].label}: bias is the larger at ${points.filter((point) => point.bias > point.noise).length} of ${x.length} points.`,
  );
  return {
    x: studyAxis(study),
    y,
    marks,
    summary: `The bias and the root of the variance. ${biased.join(' ')}`,
  };
}
