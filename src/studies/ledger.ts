import type { Refusal } from '../engine/outcome.ts';
import { exactObservables, exactWigner, stateNamed } from '../engine/reference.ts';
import type { LepskiFunctional } from '../estimators/kernel/lepski.ts';
import { estimators, type Method } from '../estimators/registry.ts';
import { largestMagnitude } from '../numerics/grid.ts';
import { InputError } from '../parameters/input-error.ts';
import { fittedSlope, type Needed, readingsNeeded, type Slope } from './fits.ts';
import { studyKeys, type StudyKind, type StudySettings } from './parameters.ts';
import { aimedState, type Plan } from './plan.ts';
import { type Rate, ratesOf } from './rates.ts';
import { type Norm, NORMS, type Summary, Tally } from './tally.ts';
import type { KernelScores, Rule, Score } from './trials.ts';

export interface Series {
  method: Method;
  /** One for each of the study's values. */
  points: Summary[];
  /** Against n. */
  slopes?: Record<Norm, Slope>;
  /** For seeing negativity, once this method has finished. */
  needed?: Needed;
}

/** What a study has found so far, as plain data. */
export interface Study {
  against: StudyKind;
  /** Every setting that affects the numbers, with the range and the extent as they were resolved. */
  settings: Partial<StudySettings>;
  /** Of 1/h, n, η or κ. */
  values: number[];
  series: Series[];
  /** Against h and κ: how each rule for the bandwidth fared, and Lepski's functional on the first data set. */
  rules?: Record<Rule, Summary>;
  functional?: LepskiFunctional;
  rates: Rate[];
  /** The largest size of the true W, and its lowest value once any uncorrected loss is in it. */
  truth: { peak: number; minimum: number };
  /** The share of the work that is done. */
  progress: number;
  warnings: string[];
  seconds: number;
}

/** A search for negativity ends when every data set has shown it at this many values of n in a row. */
const CONVINCING = 2;

/** It leaves an n at which the first this many all miss. Were that n enough, the chance of that would be 10⁻⁵. */
const DISCOURAGING = 5;

/** Collects the trials of a plan, which must come in a fixed order for its sums to round the same way. */
export class Ledger {
  private readonly plan: Plan;
  private readonly tallies: Map<Method, Tally[]>;
  private readonly fixed: Pick<Study, 'against' | 'settings' | 'values' | 'rates' | 'truth'>;
  private kernel?: { rules: [Rule, Tally][]; functional: LepskiFunctional };
  private readonly refusals: (Refusal & { method: Method })[] = [];
  /** How many values of n each method has finished, in a search for negativity. */
  private readonly searched = new Map<Method, number>();

  constructor(plan: Plan) {
    const { settings, values, methods, grid } = plan;
    const rho = stateNamed(settings.state, 'state');
    this.plan = plan;
    this.tallies = new Map(methods.map((method) => [method, values.map(() => new Tally(grid))]));
    this.fixed = {
      against: settings.against,
      settings: Object.fromEntries(studyKeys(settings).map((key) => [key, settings[key]])),
      values,
      rates: ratesOf(plan),
      truth: {
        peak: largestMagnitude(exactWigner(rho, grid)),
        minimum: exactObservables(aimedState(settings)).wignerMinimum,
      },
    };
  }

  addKernel(repeat: number, { scores, rules, functional }: KernelScores): void {
    scores.forEach((score, point) => this.add('kernel', point, repeat, score));
    this.kernel ??= {
      functional,
      rules: Object.keys(rules).map((rule) => [rule as Rule, new Tally(this.plan.grid)]),
    };
    for (const [rule, tally] of this.kernel.rules) tally.add(repeat, rules[rule]);
  }

  add(method: Method, point: number, repeat: number, score: Score | Refusal): void {
    const { against, repeats } = this.plan.settings;
    if ('problem' in score) this.refusals.push({ ...score, method });
    else this.tallies.get(method)![point].add(repeat, score);
    if (against === 'negativity' && (repeat === repeats - 1 || this.isHopeless(method, point)))
      this.searched.set(method, point + 1);
  }

  /** Whether more data sets at this n would be wasted, in a search for negativity. */
  isHopeless(method: Method, point: number): boolean {
    const first = this.tallies.get(method)![point].scores.slice(0, DISCOURAGING);
    return first.filter((score) => score?.seen === false).length === DISCOURAGING;
  }

  /** Whether a method's search for negativity has ended. */
  hasAnswer(method: Method): boolean {
    const searched = this.searched.get(method) ?? 0;
    if (searched < CONVINCING) return false;
    const last = this.tallies.get(method)!.slice(searched - CONVINCING, searched);
    return searched === this.plan.values.length || last.every(({ summary }) => summary.seen === 1);
  }

  /** A study in which every trial was refused has only that to say. */
  checkNotEmpty(): void {
    if ([...this.tallies.values()].flat().some(({ scores }) => scores.length > 0)) return;
    const { message, setting } = this.refusals[0].problem;
    throw new InputError(message, setting);
  }

  snapshot(progress: number, seconds: number): Study {
    const { kernel, plan } = this;
    return {
      ...this.fixed,
      series: plan.methods.map((method) => this.seriesOf(method)),
      ...(kernel && {
        functional: kernel.functional,
        rules: Object.fromEntries(
          kernel.rules.map(([rule, { summary }]) => [rule, summary]),
        ) as Study['rules'],
      }),
      progress,
      warnings: plan.methods.flatMap((method) => this.warningsAbout(method)),
      seconds,
    };
  }

  private seriesOf(method: Method): Series {
    const { values, settings } = this.plan;
    const tallies = this.tallies.get(method)!;
    const series: Series = { method, points: tallies.map(({ summary }) => summary) };
    if (settings.against === 'n')
      series.slopes = Object.fromEntries(
        NORMS.map((norm) => [norm, fittedSlope(values, tallies, norm)]),
      ) as Series['slopes'];
    if (this.hasAnswer(method))
      series.needed = readingsNeeded(values, series.points.slice(0, this.searched.get(method)));
    return series;
  }

  private warningsAbout(method: Method): string[] {
    const { label } = estimators[method];
    const refusals = this.refusals.filter((refusal) => refusal.method === method);
    const scores = this.tallies.get(method)!.flatMap((tally) => tally.scores);
    const unsettled = scores.filter((score) => score?.converged === false).length;
    return [
      ...(refusals.length
        ? [
            `${label}: ${refusals.length} of the trials were refused and are left out. ${refusals[0].problem.message}`,
          ]
        : []),
      ...(unsettled
        ? [
            `${label}: ${unsettled} of the ${scores.length} estimates had not converged, and count as they stood.`,
          ]
        : []),
    ];
  }
}
