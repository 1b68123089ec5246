import type { Random } from '../../../numerics/random.ts';
import { accepts } from '../sampler.ts';
import type { Chart, Proposal } from './chart.ts';
import { exchanged } from './exchange.ts';
import { GAIN, JITTER } from './flaws.ts';
import { otherFringes } from './fringes.ts';
import { nextRung } from './ladder.ts';
import type { Series } from './series.ts';

/** A newborn flaw's latent is uniform up to this over the fourth root of the readings, where they clearly notice it. */
const REACH = 6;

/** Metropolis–Hastings moves on one chart. */
export function jumped(chart: Chart, point: Series, readings: number, random: Random): Series {
  const { flaws } = chart.hierarchy;
  const { axis } = point.outlook;
  let x = chart.positionOf(point);
  chart.refresh(x, random);
  let logDensity = chart.logDensity(x);
  function attempt(proposal?: Proposal): boolean {
    if (!proposal) return false;
    const proposed = proposal.logDensity ?? chart.logDensity(proposal.position);
    const accepted = accepts(proposed - logDensity + proposal.logRatio, random);
    if (accepted) [x, logDensity] = [proposal.position, proposed];
    return accepted;
  }

  // Births and deaths, with z held. Gain and jitter are seldom present, and share their turn.
  const reach = REACH / Math.sqrt(Math.sqrt(readings + 10));
  const resting = random.uniform() < 0.5 ? GAIN : JITTER;
  for (const flaw of flaws) {
    if (flaw === resting || Math.abs(x[flaw]) > reach) continue;
    const before = x[flaw];
    x[flaw] = before ? 0 : reach * (2 * random.uniform() - 1);
    if (!attempt({ position: x, logRatio: (before ? -1 : 1) * Math.log(2 * reach) })) x[flaw] = before;
  }

  attempt(exchanged(chart, x));
  // A source with legs is far from every rung of the ladder.
  attempt(
    axis === undefined
      ? nextRung(chart, x, random)
      : otherFringes(chart, x, logDensity, axis, readings, random),
  );
  return chart.pointAt(x);
}
