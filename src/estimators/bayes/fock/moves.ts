import type { Random } from '../../../numerics/random.ts';
import { fringeStride } from '../blend/pure-prior.ts';
import { accepts, type Sampler } from '../sampler.ts';
import type { Chart } from './chart.ts';
import { exchanged } from './exchange.ts';
import { GAIN, JITTER } from './flaws.ts';
import { nextRung } from './ladder.ts';
import { turnerOf } from './legs.ts';
import type { Series } from './series.ts';

/**
 * All masses are divided by the square of this, so that the longest step allowed is 0.6 of the narrowest width.
 * A chain that warms up in a gentle region would otherwise diverge in the others.
 */
const PACE = 0.65;

export const DURATION = 5 / PACE;

const ELEMENT_MASS = 2;

/** Added to what warm-up learns. A latent in a heavy tail is far stiffer than it is on average. */
const LATENT_MASS = 70;

/** Added again for a level that stands alone, whose latent may go far into that tail after warm-up. */
const PEAK_MASS = 400;

/** Added instead for each flaw, in units of √n: the stiffness of one that the readings just notice. */
const FLAW_MASSES = [0.5, 1.5, 1.5, 1, 0.3];

/** A trajectory leaves the absent flaws absent: the readings often wall them in too steeply for any step. */
export function landscapeOf(
  chart: Chart,
  point: Series,
  stiffness: readonly number[],
  readings: number,
): ReturnType<Sampler<Series>['landscape']> {
  const position = chart.positionOf(point);
  const mass = new Float64Array(position.length).fill(ELEMENT_MASS / PACE ** 2);
  for (let i = 0; i < stiffness.length; i++) {
    const least = i < FLAW_MASSES.length ? FLAW_MASSES[i] * Math.sqrt(readings) + 5 : LATENT_MASS;
    mass[i] = (least + stiffness[i]) / PACE ** 2;
  }
  point.outlook.peaks.forEach(
    (peak, j) => (mass[chart.hierarchy.shared + j] += peak && PEAK_MASS / PACE ** 2),
  );
  const absent = [...FLAW_MASSES.keys()].filter((flaw) => position[flaw] === 0);
  function frozen(x: Float64Array) {
    for (const flaw of absent) x[flaw] = 0;
    return x;
  }
  return {
    position,
    mass,
    terms: [],
    walls: [],
    logDensity: (x, gradient) => chart.logDensity(frozen(x), gradient),
    force: (x, gradient) => chart.force(frozen(x), gradient),
    pointAt: (x) => chart.pointAt(frozen(x)),
  };
}

/** A newborn flaw's latent is uniform up to this over the fourth root of the readings, where they clearly notice it. */
const REACH = 6;

/** Metropolis–Hastings moves on one chart. */
export function jumped(chart: Chart, point: Series, readings: number, random: Random): Series {
  const { flaws, length, levels } = chart.hierarchy;
  const { axis } = point.outlook;
  const x = chart.positionOf(point);
  chart.refresh(x, random);
  let logDensity = chart.logDensity(x);
  const trial = x.slice();
  function attempt(proposal: Float64Array, logRatio: number) {
    const proposed = chart.logDensity(proposal);
    if (accepts(proposed - logDensity + logRatio, random)) {
      x.set(proposal);
      logDensity = proposed;
    }
    trial.set(x);
  }

  // Births and deaths, with z held. Gain and jitter are seldom present, and share their turn.
  const reach = REACH / Math.sqrt(Math.sqrt(readings + 10));
  const resting = random.uniform() < 0.5 ? GAIN : JITTER;
  for (const flaw of flaws) {
    if (flaw === resting || Math.abs(x[flaw]) > reach) continue;
    trial[flaw] = x[flaw] ? 0 : reach * (2 * random.uniform() - 1);
    attempt(trial, (x[flaw] ? -1 : 1) * Math.log(2 * reach));
  }

  // The phase between a cat's legs shows only in faint fringes, so it ranges much farther than a trajectory goes.
  // Turning z, and not A, keeps the outer levels as faint as their envelope asks.
  if (axis !== undefined) {
    const turner = turnerOf(levels, axis);
    for (const angle of [Math.PI * (random.uniform() - 0.5), fringeStride(readings, random)]) {
      turner.turn(trial.subarray(length), angle);
      attempt(trial, 0);
    }
  }

  for (const propose of [exchanged, nextRung]) {
    const proposal = propose(chart, x, random);
    if (proposal) attempt(proposal.position, proposal.logRatio);
  }
  return chart.pointAt(x);
}
