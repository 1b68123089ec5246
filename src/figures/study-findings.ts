// What a study has found, as a sentence and as a table.
import { ENOUGH, type Needed } from '../studies/fits.ts';
import type { Series, Study } from '../studies/ledger.ts';
import type { StudyKind } from '../studies/parameters.ts';
import { type Norm, NORMS, spreadOf } from '../studies/tally.ts';
import type { Ink } from './figure.ts';
import { formatCount, formatFixed, formatNumber } from '../numerics/format.ts';
import { lowestError, methodLook, normLabels, rulesOf } from './study-error.ts';

export interface Findings {
  /** Absent until there is enough to say. */
  answer?: string;
  columns: string[];
  /** A row without an ink is theory, or the best that could be done. */
  rows: { label: string; ink?: Ink; cells: string[] }[];
}

const short = (value: number) => formatNumber(value, 2);

export const times = (ratio: number) =>
  Number.isFinite(ratio) ? `${formatNumber(ratio, ratio < 10 ? 3 : 2)}×` : '–';

/** The series with the lowest score, among those that have one. */
const leader = (series: Series[], score: (one: Series) => number) =>
  series.filter((one) => Number.isFinite(score(one))).sort((a, b) => score(a) - score(b))[0] as
    Series | undefined;

function againstBandwidth(study: Study, norm: Norm): Findings {
  const { at, error } = lowestError(study, study.series[0], norm);
  const edge = [study.values[0], study.values.at(-1)].includes(at) ? ', the end of the range tried' : '';
  return {
    answer: at
      ? `The ${normLabels[norm]} is lowest, ${short(error)}, at 1/h = ${short(at)}${edge}.`
      : undefined,
    columns: ['Rule', 'Mean 1/h', normLabels[norm], 'Over the best'],
    rows: [
      { label: 'Best fixed h', cells: [formatNumber(at), at ? short(error) : '–', ''] },
      ...rulesOf(study).map(({ summary, ...look }) => ({
        ...look,
        cells: [
          formatNumber(spreadOf(summary.cutOffs).mean),
          short(summary[norm].mean),
          times(summary[norm].mean / error),
        ],
      })),
    ],
  };
}

function againstKappa(study: Study, norm: Norm): Findings {
  const [series] = study.series;
  const { at, error } = lowestError(study, series, norm);
  const row = (label: string, point = series.points[0]) => ({
    label,
    cells: [formatNumber(spreadOf(point.cutOffs).mean), short(point[norm].mean)],
  });
  const last = study.values.length - 1;
  const places = [...new Set([0, Math.max(study.values.indexOf(at), 0), last])];
  const automatic = study.rules?.auto;
  return {
    answer:
      automatic &&
      `Lepski’s rule does best at κ = ${short(at)}, with a ${normLabels[norm]} of ${short(error)}. The automatic rule gives ${short(automatic[norm].mean)}.`,
    columns: ['Rule', 'Mean 1/h', normLabels[norm]],
    rows: [
      ...places.map((i) => ({
        ...row(`Lepski, κ = ${short(study.values[i])}`, series.points[i]),
        ink: 'series1' as const,
      })),
      ...rulesOf(study, ['auto']).map(({ summary, label, ink }) => ({ ...row(label, summary), ink })),
    ],
  };
}

function slopeText({ slopes }: Series, norm: Norm): string {
  const { value, error } = slopes![norm];
  if (!Number.isFinite(value)) return '–';
  const decimals = error < 0.005 ? 3 : 2;
  return [value, error]
    .filter(Number.isFinite)
    .map((number) => formatFixed(number, decimals))
    .join(' ± ');
}

/** The slope of the method that a rate is proved for, or else of the first, beside the theory's. */
function slopeAnswer({ series, rates }: Study, norm: Norm): string | undefined {
  const proved = rates.filter((rate) => rate.norm === norm);
  const rate = proved.find(({ method }) => method) ?? proved.at(0);
  const measured = series.find(({ method }) => method === rate?.method) ?? series[0];
  if (!Number.isFinite(measured.slopes![norm].value)) return undefined;
  const theory = rate
    ? `The theory’s ${rate.method ? '' : `${rate.label} `}is ${formatFixed(rate.slope!, 2)}.`
    : 'The papers give no rate for these settings.';
  return `${methodLook(measured.method).label}: the ${normLabels[norm]} has a slope of ${slopeText(measured, norm)} against n. ${theory}`;
}

function againstReadings(study: Study, norm: Norm): Findings {
  const { series, rates } = study;
  return {
    answer: slopeAnswer(study, norm),
    columns: ['Slope against n', ...NORMS.map((each) => normLabels[each])],
    rows: [
      ...series.map((one) => ({
        ...methodLook(one.method),
        cells: NORMS.map((each) => slopeText(one, each)),
      })),
      ...[...new Set(rates.map(({ label }) => label))].map((label) => ({
        label: `Theory: ${label}`,
        cells: NORMS.map((each) => {
          const rate = rates.find((one) => one.label === label && one.norm === each);
          return rate ? formatFixed(rate.slope!, 2) : '';
        }),
      })),
    ],
  };
}

function againstEfficiency({ series, values }: Study, norm: Norm): Findings {
  const ends = ({ points }: Series) => [points[0][norm].mean, points.at(-1)![norm].mean];
  const [low, high] = [values[0], values.at(-1)].map((eta) => `η = ${eta}`);
  const best = leader(series, (one) => ends(one)[0]);
  return {
    answer:
      best && ends(best).every(Number.isFinite)
        ? `At ${low} the lowest ${normLabels[norm]} is ${short(ends(best)[0])} (${methodLook(best.method).label}). At ${high} that method has ${short(ends(best)[1])}.`
        : undefined,
    columns: [normLabels[norm], low, high, 'Ratio'],
    rows: series.map((one) => ({
      ...methodLook(one.method),
      cells: [...ends(one).map(short), times(ends(one)[0] / ends(one)[1])],
    })),
  };
}

const neededText = ({ relation, n }: Needed) => `${relation} ${formatCount(n)}`;

function seeingNegativity({ series, settings, truth, progress }: Study): Findings {
  const best = leader(series, ({ needed }) =>
    needed ? needed.n + Number(needed.relation === 'more than') : NaN,
  );
  return {
    answer:
      best &&
      `${progress < 1 ? 'So far it' : 'It'} takes ${neededText(best.needed!)} readings to see the dip to W = ${short(truth.minimum)} at η = ${settings.eta} in ${100 * ENOUGH}% of experiments (${methodLook(best.method).label}).`,
    columns: ['Method', 'Readings needed'],
    rows: series.map(({ method, needed }) => ({
      ...methodLook(method),
      cells: [needed ? neededText(needed) : '–'],
    })),
  };
}

const finders: Record<StudyKind, (study: Study, norm: Norm) => Findings> = {
  bandwidth: againstBandwidth,
  n: againstReadings,
  eta: againstEfficiency,
  kappa: againstKappa,
  negativity: seeingNegativity,
};

export const findingsOf = (study: Study, norm: Norm) => finders[study.against](study, norm);
