import type { Random } from '../../../numerics/random.ts';
import { transient } from '../../../numerics/transient.ts';
import type { Sampler } from '../sampler.ts';
import type { Chart } from './chart.ts';
import { FLAW_COUNT, GAIN } from './flaws.ts';
import { Gait } from './gait.ts';
import type { Series } from './series.ts';

/**
 * All masses are divided by the square of this, so that the longest step allowed is about half the narrowest width.
 * A chain that warms up in a gentle region would otherwise diverge in the others.
 */
const PACE = 0.6;

export const DURATION = 5 / PACE;

/** A long trajectory has this many times the steps, each shorter by this factor. */
const LONG = { stretch: 3, pace: 0.7 };

/** A source without legs has no fringes for the loss to wander with, and this share of the duration serves it. */
const WITHOUT_LEGS = 0.7;

const ELEMENT_MASS = 2;

/** Added to what warm-up learns. A latent in a heavy tail is far stiffer than it is on average. */
const LATENT_MASS = 30;

/** Added again for the source's levels, times the root of its roughness: on few levels, all reach that tail. */
const ROUGH_MASS = 600;

/** Added again for a level that stands alone, whose latent may go far into that tail after warm-up. */
const PEAK_MASS = 400;

/** Added instead for each flaw, in units of √n: the stiffness of one that the readings just notice. */
const FLAW_MASSES = [0.25, 2, 2, 1.5, 0.5];

/**
 * The readings hold the gain, which is its latent squared, equally well at any size. So the latent z moves as
 * u = z √(1 + z²/knee), for a knee of this over √n, and one mass suits both a faint and a strong gain.
 */
const GAIN_KNEE = 12;

/** A trajectory leaves the absent flaws absent: the readings often wall them in too steeply for any step. */
export function landscapeOf(
  chart: Chart,
  point: Series,
  stiffness: readonly number[],
  readings: number,
  random: Random,
): ReturnType<Sampler<Series>['landscape']> {
  const gait = new Gait(point.latents, random);
  const position = chart.positionOf(point);
  const unit = 1 / (gait.long ? LONG.pace * PACE : PACE) ** 2;
  const mass = transient(position.length).fill(unit * ELEMENT_MASS);
  const curvature = transient(position.length).fill(ELEMENT_MASS);
  for (let i = 0; i < stiffness.length; i++) {
    curvature[i] = stiffness[i];
    const least = i < FLAW_MASSES.length ? FLAW_MASSES[i] * Math.sqrt(readings) + 5 : LATENT_MASS;
    mass[i] = unit * (least + stiffness[i]);
  }
  const { shared, levels, roughness } = chart.hierarchy;
  for (let j = 0; j < levels; j++)
    mass[shared + j] +=
      unit * (ROUGH_MASS * Math.sqrt(roughness[0]) + (point.outlook.peaks[j] ? PEAK_MASS : 0));
  const { latents } = point;
  const legs = point.outlook.axis !== undefined;
  const knee = GAIN_KNEE / Math.sqrt(readings + 1);
  position[GAIN] *= Math.sqrt(1 + position[GAIN] ** 2 / knee);

  /** Rewrites x in the chart's coordinates, and returns (u/z)². */
  function toChart(x: Float64Array): number {
    for (let flaw = 0; flaw < FLAW_COUNT; flaw++) if (!latents[flaw]) x[flaw] = 0;
    const swell = (1 + Math.sqrt(1 + (4 * x[GAIN] * x[GAIN]) / knee)) / 2;
    x[GAIN] /= Math.sqrt(swell);
    return swell;
  }

  function weigh(x: Float64Array, gradient: Float64Array, valued: boolean): number {
    const u = x[GAIN];
    const swell = toChart(x);
    const value = chart.weigh(x, gradient, valued);
    const chance = gait.chance(x, gradient);
    const growth = Math.sqrt(swell) / (2 * swell - 1);
    gradient[GAIN] = growth * (gradient[GAIN] + (x[GAIN] / knee) * (1 / swell - 4 / (2 * swell - 1)));
    x[GAIN] = u;
    return valued ? value + Math.log(growth * chance) : NaN;
  }

  return {
    position,
    mass,
    curvature,
    stretch: gait.long ? LONG.stretch : legs ? 1 : WITHOUT_LEGS,
    // Without legs the flaws swing to and fro within a trajectory, and fresh momentum serves them better.
    slow: [legs ? 0 : FLAW_COUNT, stiffness.length],
    terms: [],
    walls: [],
    logDensity: (x, gradient) => weigh(x, gradient, true),
    force: (x, gradient) => weigh(x, gradient, false),
    pointAt(x) {
      toChart(x);
      return chart.pointAt(x);
    },
  };
}
