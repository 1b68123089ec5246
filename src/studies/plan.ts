import { stateExtent } from '../engine/extent.ts';
import { exactObservables, stateNamed } from '../engine/reference.ts';
import type { Settings } from '../engine/settings.ts';
import { NOISE_SAMPLES } from '../estimators/ensemble.ts';
import type { Method } from '../estimators/registry.ts';
import { type Grid, linspace } from '../numerics/grid.ts';
import { Random } from '../numerics/random.ts';
import { InputError } from '../parameters/input-error.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { detectedState } from '../quantum/loss.ts';
import { studiedMethods, type StudySettings } from './parameters.ts';
import { sweepOf } from './sweep.ts';

/** A study with its automatic settings worked out. */
export interface Plan {
  settings: StudySettings & { from: number; to: number; points: number; extent: number };
  /** Of 1/h, n, η or κ, rising. */
  values: number[];
  methods: Method[];
  grid: Grid;
}

/** The bias needs a map for each method at each value. This many numbers are 130 MB. */
const MOST_NUMBERS = 2 ** 25;

/** A dip shallower than this is the rounding of the state itself. */
const SHALLOWEST = 1e-4;

/**
 * A search needs only the sign of an interval's end. The test against noise mostly settles that, and it takes no more
 * resamples than these from the bootstrap's two arms.
 */
const MOST_RESAMPLES = 2 * NOISE_SAMPLES;

function valuesOf(settings: StudySettings) {
  const { name, allowed, usual, logarithmic, integer } = sweepOf(settings);
  const [from, to, points] = (['from', 'to', 'points'] as const).map((key, i) => {
    const value = settings[key];
    if (value === 'auto') return usual[i];
    if (key === 'points' || (value >= allowed.min && value <= allowed.max)) return value;
    throw new InputError(
      `${key} must be from ${allowed.min} to ${allowed.max} for ${name}, not ${value}.`,
      key,
    );
  });
  const spaced = Array.from(linspace(0, 1, points), (share) => {
    const exact = logarithmic ? from * (to / from) ** share : from + (to - from) * share;
    const value = share === 0 ? from : share === 1 ? to : Number(exact.toPrecision(4));
    return integer ? Math.round(value) : value;
  });
  const values = [...new Set(spaced)].filter(
    (value, i, all) => i === 0 || (value > all[0] && value <= all.at(-1)!),
  );
  if (values.length < 2)
    throw new InputError(`from (${from}) must be below to (${to}).`, settings.to === 'auto' ? 'from' : 'to');
  return { values, resolved: { from, to, points } };
}

/** The state whose W the estimates aim at. Loss that is not corrected for stays in it. */
export function aimedState({ state, eta, assumedEta }: Settings): DensityMatrix {
  const rho = stateNamed(state, 'state');
  return assumedEta === 'detector' || assumedEta <= eta ? rho : detectedState(rho, eta / assumedEta);
}

function checkNegativity(settings: StudySettings, methods: Method[]) {
  const { state, bootstrap } = settings;
  const aimed = aimedState(settings);
  if (exactObservables(aimed).wignerMinimum > -SHALLOWEST) {
    const left = aimed === stateNamed(state, 'state') ? '' : ', with the loss that is not corrected for,';
    throw new InputError(
      `The W of ${state}${left} is nowhere negative, so there is no negativity to see.`,
      'state',
    );
  }
  if (methods.includes('maxlik') && bootstrap < 2)
    throw new InputError('Seeing negativity takes error bars: bootstrap must be at least 2.', 'bootstrap');
}

export function planOf(settings: StudySettings): Plan {
  const { values, resolved } = valuesOf(settings);
  const methods = studiedMethods(settings);
  const truth = stateNamed(settings.state, 'state');
  const extent = settings.extent === 'auto' ? stateExtent(truth) : settings.extent;
  const maps = methods.length * values.length;
  if (settings.against === 'negativity') checkNegativity(settings, methods);
  else if (maps * settings.grid ** 2 > MOST_NUMBERS) {
    const largest = Math.floor(Math.sqrt(MOST_NUMBERS / maps));
    throw new InputError(`This study keeps ${maps} maps, so its grid may be ${largest} at most.`, 'grid');
  }
  return {
    settings: { ...settings, ...resolved, extent, bootstrap: Math.min(settings.bootstrap, MOST_RESAMPLES) },
    values,
    methods,
    grid: { extent, size: settings.grid },
  };
}

/** One data set's settings. The first has the study's own seed, so it is the one that the explorer shows. */
export function experimentOf({ settings }: Plan, repeat: number): Settings {
  const drawn = Math.floor(Random.keyed(settings.seed, 'study', repeat).uniform() * 2 ** 32);
  return { ...settings, seed: repeat === 0 ? settings.seed : drawn };
}
