import type { Random } from '../../../numerics/random.ts';
import { fringeStride } from '../blend/pure-prior.ts';
import { accepts, type Sampler } from '../sampler.ts';
import type { Chart } from './chart.ts';
import type { Hierarchy } from './hierarchy.ts';
import { nextRung } from './ladder.ts';
import { turnerOf } from './legs.ts';
import type { Outlook, Series } from './series.ts';

/**
 * All masses are divided by the square of this, so that the longest step allowed is 0.6 of the narrowest width.
 * A chain that warms up in a gentle region would otherwise diverge in the others.
 */
const PACE = 0.65;

export const DURATION = 5 / PACE;

const ELEMENT_MASS = 2;

/** Added to what warm-up learns. A latent in a heavy tail is far stiffer than it is on average. */
const LATENT_MASS = 70;

/** Added instead for each flaw, in units of √n: the stiffness of one that the readings just notice. */
const FLAW_MASSES = [0.5, 1.5, 1.5, 1, 0.3];

const TURNS = 2;

/** A mass that nothing moves. */
const FROZEN = 1e300;

/** A trajectory leaves the absent flaws absent: the readings often wall them in too steeply for any step. */
export function landscapeOf(
  chart: Chart,
  stiffness: readonly number[],
  readings: number,
): ReturnType<Sampler<Series>['landscape']> {
  const { position } = chart;
  const mass = new Float64Array(position.length).fill(ELEMENT_MASS);
  for (let i = 0; i < stiffness.length; i++) mass[i] = LATENT_MASS + stiffness[i];
  const absent = [...FLAW_MASSES.keys()].filter((flaw) => position[flaw] === 0);
  FLAW_MASSES.forEach((least, flaw) => {
    mass[flaw] = position[flaw] ? stiffness[flaw] + least * Math.sqrt(readings) + 5 : FROZEN;
  });
  function frozen(x: Float64Array) {
    for (const flaw of absent) x[flaw] = 0;
    return x;
  }
  return {
    position,
    mass: mass.map((value) => value / PACE ** 2),
    terms: [],
    walls: [],
    logDensity: (x, gradient) => chart.logDensity(frozen(x), gradient),
    pointAt: (x) => chart.pointAt(frozen(x)),
  };
}

/** Metropolis–Hastings moves on one chart. */
export function jumped(
  chart: Chart,
  hierarchy: Hierarchy,
  { axis }: Outlook,
  readings: number,
  random: Random,
): Series {
  let x = chart.position;
  let logDensity = chart.logDensity(x);
  function attempt(proposal: Float64Array, logRatio: number) {
    const proposed = chart.logDensity(proposal);
    if (accepts(proposed - logDensity + logRatio, random)) [x, logDensity] = [proposal, proposed];
  }

  // Births and deaths, with z held. A newborn's latent is uniform, up to what the readings clearly notice.
  const reach = 3 / (readings + 10) ** 0.25;
  for (const flaw of hierarchy.flaws) {
    if (Math.abs(x[flaw]) > reach) continue;
    if (x[flaw]) attempt(x.with(flaw, 0), -Math.log(2 * reach));
    else attempt(x.with(flaw, reach * (2 * random.uniform() - 1)), Math.log(2 * reach));
  }

  // The phase between a cat's legs shows only in faint fringes, so it ranges much farther than a trajectory goes.
  for (let turn = 0; axis !== undefined && turn < TURNS; turn++) {
    const [turned, source] = [x.slice(), chart.sourceAt(x)];
    turnerOf(source.length / 2, axis).turn(source, fringeStride(readings, random));
    chart.setSource(turned, source);
    attempt(turned, 0);
  }

  const rung = nextRung(chart, x, hierarchy.source, random);
  if (rung) attempt(rung.position, rung.logJacobian);
  return chart.pointAt(x);
}
