// Summaries of many trials, each beside maximum likelihood's on the same data sets.
import { type Group, REPORTED } from './accuracy-states.ts';
import { SIZES, type Trial } from './accuracy-trials.ts';
import { mean } from './bayes-trials.ts';

export const GROUPS: Group[] = ['catalogue', 'lossy', 'random', 'tainted'];

export const geometricMean = (values: number[]) => Math.exp(mean(values.map(Math.log)));

export const within = (trials: Trial[], groups: Group[]) =>
  trials.filter(({ kind }) => groups.includes(REPORTED.find(({ name }) => name === kind)!.group));

/** The least infidelity that counts is about 1/n. */
const ERRORS = {
  infidelity: ({ infidelity, n }: Trial) => infidelity + 1 / n,
  wigner: ({ wignerError }: Trial) => wignerError,
};

/** For each kind of state and each n among the trials: their mean error over the baseline's. */
export function ratios(trials: Trial[], baseline: Trial[], error: keyof typeof ERRORS = 'infidelity') {
  return REPORTED.flatMap(({ name }) =>
    SIZES.flatMap((n) => {
      const own = trials.filter((trial) => trial.kind === name && trial.n === n);
      const paired = own.map(({ set }) =>
        baseline.find((trial) => trial.kind === name && trial.n === n && trial.set === set)!,
      );
      return own.length
        ? { name, n, ratio: mean(own.map(ERRORS[error])) / mean(paired.map(ERRORS[error])) }
        : [];
    }),
  );
}

export const overall = (...given: Parameters<typeof ratios>) =>
  geometricMean(ratios(...given).map(({ ratio }) => ratio));

/** NaN without intervals. */
export function coverage(trials: Trial[]): number {
  const held = trials.flatMap(({ held }) => held);
  return held.filter(Boolean).length / held.length;
}

const shown = (value: number) => (Number.isNaN(value) ? '–' : value.toFixed(2));
const row = (...cells: string[]) => `| ${cells.join(' | ')} |`;

/** Rows for infidelity, the error of W and coverage, with a column for each group, at the small n and the large. */
export function summary(name: string, trials: Trial[], baseline: Trial[]): string {
  const measures = {
    infidelity: (some: Trial[]) => overall(some, baseline),
    'error of W': (some: Trial[]) => overall(some, baseline, 'wigner'),
    coverage,
  };
  const rows = Object.entries(measures).map(([label, measure]) => {
    const cellOf = (group: Group) =>
      SIZES.map((n) => shown(measure(within(trials, [group]).filter((trial) => trial.n === n)))).join(' / ');
    return row(name, label, ...GROUPS.map(cellOf));
  });
  return [row(`${trials.length} trials`, `n = ${SIZES.join(' / ')}`, ...GROUPS), ...rows].join('\n');
}

export function byState(trials: Trial[], baseline: Trial[]): string {
  return REPORTED.map(({ name }) => {
    const own = trials.filter(({ kind }) => kind === name);
    return row(name, ...ratios(own, baseline).map(({ ratio }) => shown(ratio)), shown(coverage(own)));
  }).join('\n');
}
