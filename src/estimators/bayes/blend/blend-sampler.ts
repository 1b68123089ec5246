import type { Random } from '../../../numerics/random.ts';
import { sumOver } from '../../../numerics/sum.ts';
import { InputError } from '../../../parameters/input-error.ts';
import { drawStrengths, IMPERFECTIONS } from '../strengths.ts';
import type { ChainOptions } from '../parameters.ts';
import { accepts, type Model, pickByOdds, type Sampler, squaredNorm } from '../sampler.ts';
import { type Blend, BlendLikelihood, COMPONENT_ODDS, MAX_COMPONENTS, WEIGHT_SHAPE } from './blend.ts';
import { columnsOf, photonsOf, weighted } from './columns.ts';
import { BlendWalk, normalised } from './jumps.ts';
import { blendLandscape } from './landscape.ts';
import type { PurePrior } from './pure-prior.ts';
import { blendStart, type BlendStart, roomyLevels } from './start.ts';

/** A random convex combination of independent draws from a prior on pure states (Naulet and Barat, §3.3). */
export function blendSampler(
  prior: PurePrior,
  { cells, levels, options }: Model<ChainOptions>,
): Sampler<Blend, BlendStart> {
  const { rank } = options;
  if (rank !== 'auto' && rank > MAX_COMPONENTS) {
    throw new InputError(
      `A posterior mixes at most ${MAX_COMPONENTS} pure states, so its rank cannot be ${rank}.`,
      'rank',
    );
  }
  const likelihood = new BlendLikelihood(cells);
  return {
    fromPrior(random) {
      const draw = () =>
        Array.from({ length: rank === 'auto' ? drawCount(random) : rank }, () => ({
          weight: drawWeight(random),
          pure: prior.draw(random),
        }));
      const { photonCost } = prior;
      let components = draw();
      while (photonCost && !accepts(-photonCost * photonsOf(columnsOf(prior, components)), random))
        components = draw();
      return { components: normalised(components), strengths: rank === 'auto' ? drawStrengths(random) : [] };
    },
    *prepare(rough) {
      const start = yield* blendStart(likelihood, rough, Math.min(levels, roomyLevels(rough.size)), rank);
      prior.refuseUnheld?.(start.columns);
      return start;
    },
    start({ columns, strengths }, random) {
      const components = columns.map((column) => {
        const weight = squaredNorm(column) + 1e-12;
        return { weight, pure: prior.near(weighted(column.slice(), 1), weight * cells.total, random) };
      });
      return { components: normalised(components), strengths: strengths.map((strength) => strength + 1e-9) };
    },
    learned: rank === 'auto' ? IMPERFECTIONS : 0,
    // Imperfections trade off against one another, along valleys that take longer to cross.
    duration: prior.duration + (rank === 1 ? 0 : 3),
    landscape: (blend, stiffness, random) => blendLandscape(prior, likelihood, blend, stiffness, random),
    jump(blend, steps, random) {
      const walk = new BlendWalk(prior, likelihood, blend, random);
      for (let done = 0; done < prior.jumpsPerStep * steps; done++) {
        const choice = rank === 1 ? 0 : random.uniform();
        if (choice < 0.7) walk.reshape();
        else if (choice < 0.8 || rank !== 'auto') walk.reweigh();
        else if (choice < 0.9) walk.recount();
        else walk.restrengthen();
      }
      return walk.blend;
    },
    state: ({ components, strengths }) => likelihood.state(columnsOf(prior, components), strengths),
    parts: ({ components, strengths }) => ({
      [prior.termLabel]: sumOver(
        components,
        ({ pure, weight }) => weight * prior.geometry(pure).terms.length,
      ),
      ...(rank === 'auto' && {
        'Pure states': components.length,
        Loss: -Math.expm1(-strengths[0]),
        'Added photons': Math.expm1(strengths[1]),
        'Phase jitter (°)': (180 / Math.PI) * Math.sqrt(strengths[2]),
      }),
    }),
    portrait: (spread, latest) =>
      prior.portrait(
        spread.map(({ components }) => components),
        latest.map(({ components }) => components),
      ),
    get work() {
      return likelihood.work;
    },
  };
}

const drawCount = (random: Random) =>
  1 +
  pickByOdds(
    Array.from({ length: MAX_COMPONENTS }, (_, more) => COMPONENT_ODDS ** more),
    random,
  );

/** Gamma(WEIGHT_SHAPE): an exponential times Beta(WEIGHT_SHAPE, 1 − WEIGHT_SHAPE), by Jöhnk's method. */
function drawWeight(random: Random): number {
  const [part, rest] = [WEIGHT_SHAPE, 1 - WEIGHT_SHAPE].map((shape) => random.uniform() ** (1 / shape));
  return part + rest > 1 ? drawWeight(random) : (-Math.log(random.uniform()) * part) / (part + rest);
}
