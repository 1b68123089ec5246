import type { Random } from '../../../numerics/random.ts';
import { accepts, type Sampler } from '../sampler.ts';
import type { Chart } from './chart.ts';
import { ADMIXTURE, LOSS } from './flaws.ts';
import type { Series } from './series.ts';

const ELEMENT_MASS = 2;

/** Added to what warm-up learns. A latent in a heavy tail is far stiffer than it is on average. */
const LATENT_MASS = 70;

/** Added for each flaw, in units of √n: the stiffness of one that the readings just notice. */
const FLAW_MASSES = [0.5, 1.5, 1.5, 1];

/** The flaws that a sweep toggles, in turn. */
const TOGGLES = [LOSS, ADMIXTURE, 1, 2, LOSS, ADMIXTURE];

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
  FLAW_MASSES.forEach((least, flaw) => (mass[flaw] += position[flaw] ? least * Math.sqrt(readings) : FROZEN));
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
    pointAt: (x) => chart.pointAt(frozen(x)),
  };
}

/** Births and deaths of flaws, with z held. A newborn's latent is uniform, up to what the readings clearly notice. */
export function toggleFlaws(chart: Chart, flaws: number[], readings: number, random: Random): Series {
  const x = chart.position;
  const reach = 4 / (readings + 10) ** 0.25;
  let logDensity = chart.logDensity(x);
  for (const flaw of TOGGLES) {
    const before = x[flaw];
    if (!flaws.includes(flaw) || Math.abs(before) > reach) continue;
    x[flaw] = before ? 0 : reach * (2 * random.uniform() - 1);
    const proposed = chart.logDensity(x);
    if (accepts(proposed - logDensity + (before ? -1 : 1) * Math.log(2 * reach), random))
      logDensity = proposed;
    else x[flaw] = before;
  }
  return chart.pointAt(x);
}
