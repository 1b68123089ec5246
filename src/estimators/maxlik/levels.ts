import { type Cells, cellsOf } from '../../measurement/cells.ts';
import type { DataSet } from '../../measurement/data-set.ts';
import { Likelihood } from '../../measurement/likelihood.ts';
import { InputError } from '../../parameters/input-error.ts';
import { photonProbabilities } from '../../quantum/density-matrix.ts';
import { MAX_LEVELS } from '../parameters.ts';
import { climb, looseGap, type Maximum, type Work } from './maximise.ts';

export interface LevelChoice {
  levels: number;
  /** The likelihood falls off a cliff below these levels, as it does for a Fock state. */
  sharp: boolean;
}

/**
 * The log L that more levels may gain and still be taken for noise. After a smooth tail more tail is likely, and
 * costs little. After a cliff it is unlikely, and the noise in the next levels is large.
 */
const allowance = (extraLevels: number, sharp: boolean) => (sharp ? 8 : 2) * extraLevels ** 0.7;

/** The fall of log L, on losing two levels, that marks a cliff. */
const CLIFF = 200;

/** Fits on several numbers of levels to one set of cells, each started from the nearest before it. */
class Ladder {
  readonly fits = new Map<number, Maximum>();
  private readonly cells: Cells;

  constructor(cells: Cells) {
    this.cells = cells;
  }

  *at(levels: number): Work<number> {
    const [nearest] = [...this.fits.keys()].sort(
      (a, b) => Math.abs(a - levels) - Math.abs(b - levels) || b - a,
    );
    let fit = this.fits.get(levels);
    const gap = looseGap(this.cells);
    fit ??= yield* climb(new Likelihood(this.cells, levels), {
      gap,
      start: this.fits.get(nearest)?.rho,
      steps: 1000,
    });
    this.fits.set(levels, fit);
    return fit.logLikelihood;
  }

  /** No fit so far on more levels gains more than noise would. */
  *suffices(levels: number, sharp: boolean): Work<boolean> {
    const own = yield* this.at(levels);
    return [...this.fits].every(
      ([more, { logLikelihood }]) => more <= levels || logLikelihood - own <= allowance(more - levels, sharp),
    );
  }
}

/** The fewest levels, at least two, that no larger number fits significantly better. */
export function* chooseLevels(data: DataSet): Work<LevelChoice> {
  const reach = levelsReached(cellsOf(data, 1));
  if (reach > 2 * MAX_LEVELS) refuse();
  let levels = Math.min(reach, MAX_LEVELS - 8);
  const ladder = new Ladder(cellsOf(data, levels + 2, 1.5));
  // Up, until more levels gain nothing.
  for (;;) {
    const more = Math.min(levels + Math.max(Math.ceil(levels / 8), 2), MAX_LEVELS);
    yield* ladder.at(more);
    if (yield* ladder.suffices(levels, false)) break;
    if (more === MAX_LEVELS) {
      const weights = photonProbabilities(ladder.fits.get(more)!.rho).subarray(-4);
      if (weights.reduce((sum, weight) => sum + weight) > 0.002) refuse();
      break;
    }
    levels = more;
  }
  // Down, until fewer clearly lose, with single steps at a cliff.
  for (let stride = Math.ceil(levels / 12); levels > 2;) {
    const fewer = Math.max(levels - stride, 2);
    if (yield* ladder.suffices(fewer, true)) levels = fewer;
    else if (stride > 1 && (yield* ladder.at(levels)) - (yield* ladder.at(fewer)) > CLIFF) stride = 1;
    else break;
  }
  if ((yield* ladder.at(levels)) - (yield* ladder.at(Math.max(levels - 2, 1))) > CLIFF) {
    if (yield* ladder.suffices(levels, true)) return { levels, sharp: true };
  }
  for (const candidate of [...ladder.fits.keys()].sort((a, b) => a - b)) {
    if (candidate >= levels && (yield* ladder.suffices(candidate, false)))
      return { levels: candidate, sharp: false };
  }
  return { levels: MAX_LEVELS, sharp: false };
}

/** The levels whose turning points reach the farthest readings, a few stray ones aside, before the loss. */
export function levelsReached({ counts, bins, width, total, eta }: Cells): number {
  const byDistance = new Float64Array(bins);
  for (let cell = 0; cell < counts.length; cell++) {
    const bin = (cell % (2 * bins)) - bins;
    byDistance[bin < 0 ? -1 - bin : bin] += counts[cell];
  }
  let bin = bins - 1;
  for (let strays = Math.log10(total + 1) - 1; bin > 0 && byDistance[bin] <= strays; bin--)
    strays -= byDistance[bin];
  const noise = (1 - Math.sqrt(eta)) * 0.9 * Math.sqrt(Math.log(total + 1));
  return Math.max(Math.round(Math.max((bin + 1) * width - noise, 0) ** 2 / (2 * eta)), 2);
}

function refuse(): never {
  throw new InputError(
    `These readings need more than the limit of ${MAX_LEVELS} Fock levels. Check the units and the efficiency, or use the kernel method.`,
    'levels',
  );
}
