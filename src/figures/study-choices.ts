// What a study's rules chose, and how often negativity was seen.
import type { LepskiFunctional } from '../estimators/kernel/lepski.ts';
import { ENOUGH } from '../studies/fits.ts';
import type { Study } from '../studies/ledger.ts';
import { spreadOf } from '../studies/tally.ts';
import type { Rule } from '../studies/trials.ts';
import { type Figure, type Mark, rangeAround, spanOf } from './figure.ts';
import { formatCount, formatNumber } from '../numerics/format.ts';
import { lowestError, methodLook, rulesOf, spreadMarks, studyAxis } from './study-error.ts';

const BINS = 50;

/** How many data sets led each rule to each 1/h, on the axis of the error. */
export function choicesFigure(study: Study, wanted?: Rule[]): Figure {
  const x = studyAxis(study);
  const width = (x.range[1] - x.range[0]) / BINS;
  const rules = rulesOf(study, wanted);
  const bars = rules.map(({ summary, ...look }): Mark => {
    // Bins are centred on the first choice, so that a rule that never varies is drawn exactly.
    const [first] = summary.cutOffs;
    const binned = summary.cutOffs.map((cutOff) => first + Math.round((cutOff - first) / width) * width);
    const bins = [...new Set(binned)];
    return {
      kind: 'bars',
      x: bins,
      y: bins.map((bin) => binned.filter((one) => one === bin).length),
      width,
      ...look,
    };
  });
  const best = lowestError(study, study.series[0], 'sup').at;
  const means = rules.map(
    ({ label, summary }) => `${label} picks ${formatNumber(spreadOf(summary.cutOffs).mean)} on average.`,
  );
  return {
    x,
    y: { label: 'data sets', range: [0, 1.05 * study.settings.repeats!], integer: true },
    marks: best
      ? [...bars, { kind: 'rule', x: best, ink: 'reference', dashed: true, label: 'lowest sup error' }]
      : bars,
    summary: `A histogram of the chosen 1/h. ${means.join(' ')} The sup error is lowest at ${formatNumber(best)}.`,
  };
}

/** The 1/h that Lepski's rule picks at each κ. */
export function chosenCutOffFigure(study: Study): Figure {
  const spreads = study.series[0].points.map(({ cutOffs }) => spreadOf(cutOffs));
  const means = spreads.map(({ mean }) => mean);
  return {
    x: studyAxis(study),
    y: { label: 'chosen 1/h', range: rangeAround([0], means) },
    marks: [
      ...spreadMarks(study.values, spreads, { ink: 'series1', label: 'mean' }, 0),
      { kind: 'band', x: [], low: [], high: [], ink: 'series1', label: '±2 SD' },
    ],
    summary: `The chosen 1/h goes from ${formatNumber(means[0])} at the smallest κ to ${formatNumber(means.at(-1)!)} at the largest.`,
  };
}

export function functionalFigure({ cutOffs: x, excesses, penalties, chosen }: LepskiFunctional): Figure {
  const sums = excesses.map((excess, m) => excess + penalties[m]);
  const [lowest] = spanOf(sums);
  const dotted = (y: number[], ink: Mark['ink'], label: string): Mark[] => [
    { kind: 'line', x, y, ink, label },
    { kind: 'points', x, y, ink, radii: x.map(() => 2.5) },
  ];
  return {
    x: { label: 'cut-off 1/h', range: rangeAround([0], x) },
    y: { label: 'functional', range: [0, Math.max(1.25 * sums[0], 2 * lowest)] },
    marks: [
      ...dotted(excesses, 'series3', 'bias term'),
      ...dotted(penalties, 'series4', 'noise term'),
      { kind: 'line', x, y: sums, ink: 'reference', dashed: true, label: 'sum' },
      { kind: 'points', x: [chosen], y: [lowest], radii: [6], ink: 'series1', label: 'choice' },
    ],
    summary: `Lepski’s functional and its two terms on a grid of ${x.length} bandwidths. It is lowest at 1/h = ${formatNumber(chosen)}.`,
  };
}

export function seenFigure(study: Study): Figure {
  const { series, values } = study;
  // The search ends early, so the axis follows it, three decades at least.
  const reached = Math.max(
    ...series.map(({ points }) => points.findLastIndex(({ dataSets }) => dataSets > 0)),
  );
  const x = values.filter((n, i) => i <= reached + 1 || n <= 1000 * values[0]);
  const curves = series.flatMap(({ method, points, needed }): Mark[] => {
    const y = points.map(({ seen }) => 100 * seen);
    const { ink, label } = methodLook(method);
    return [
      ...(needed?.relation === 'about' ? [{ kind: 'rule', x: needed.n, dashed: true, ink } as const] : []),
      { kind: 'line', x, y, ink, label },
      { kind: 'points', x, y, ink },
    ];
  });
  const answers = series.flatMap(({ method, needed }) =>
    needed ? `${methodLook(method).label} needs ${needed.relation} ${formatCount(needed.n)} readings.` : [],
  );
  return {
    x: studyAxis({ ...study, values: x }),
    y: { label: 'data sets that show it (%)', range: [-3, 103] },
    marks: [{ kind: 'rule', y: 100 * ENOUGH, dashed: true, ink: 'faint' }, ...curves],
    summary: `The share of data sets that show negativity, against n. ${answers.join(' ')}`,
  };
}
