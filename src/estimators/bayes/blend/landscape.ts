import type { Random } from '../../../numerics/random.ts';
import type { Span, Term, Wall } from '../hamiltonian.ts';
import { StrengthChart } from '../strengths.ts';
import { type Sampler, squaredNorm } from '../sampler.ts';
import { type Blend, type BlendLikelihood, WEIGHT_SHAPE } from './blend.ts';
import { ketOf, levelsOf, photonsOf } from './columns.ts';
import type { PurePrior } from './pure-prior.ts';

/** log tr AA† is given a normal law of this spread, which nothing else depends on. */
const TRACE_SPREAD = 0.1;

/** Crowded terms can trade places along valleys that take longer to cross, up to this many times. */
const LONGEST_STRETCH = 2;

/**
 * The posterior in coordinates where each component's ket is itself a column of A, so that its squared norm is its
 * weight and the readings hold every amplitude about equally. The factor that this takes out of the prior's own
 * amplitudes stays fixed during a move, and the change of variables brings one factor of each weight.
 */
export function blendLandscape(
  prior: PurePrior,
  likelihood: BlendLikelihood,
  blend: Blend,
  stiffness: readonly number[],
  random: Random,
): ReturnType<Sampler<Blend>['landscape']> {
  const learned = blend.strengths.length;
  const chart = new StrengthChart(stiffness);
  const trace = Math.exp(TRACE_SPREAD * random.normal());
  const levels = levelsOf(prior, blend.components);
  const position = new Float64Array(blend.components.reduce((sum, { pure }) => sum + pure.length, learned));
  const mass = new Float64Array(position.length);
  position.set(chart.coordinates(blend.strengths));
  mass.set(chart.masses);

  const terms: Term[] = [];
  const walls: Wall[] = [];
  let end = learned;
  let crowding = 0;
  const parts = blend.components.map(({ pure, weight }) => {
    const start = (end += pure.length) - pure.length;
    const geometry = prior.geometry(pure);
    const curvature = 2 * likelihood.readings * Math.max(geometry.crowding, 1);
    crowding += geometry.crowding / blend.components.length;
    const amplitudes = geometry.amplitudeMasses.length;
    const column = ketOf(prior, pure, levels);
    const scale = Math.sqrt(squaredNorm(column) / (weight * trace));
    for (let i = 0; i < pure.length; i++) position[start + i] = i < amplitudes ? pure[i] / scale : pure[i];
    mass.set(
      geometry.amplitudeMasses.map((own) => curvature + 4 / TRACE_SPREAD ** 2 + own * scale ** 2),
      start,
    );
    mass.fill(geometry.shapeMass, start + amplitudes, end);
    const placed = ([from, to]: Span): Span => [start + from, start + to];
    for (const { amplitude, shape, reach } of geometry.terms) {
      terms.push({ amplitude: placed(amplitude), shape: placed(shape), stiffness: curvature * reach });
    }
    for (const { inner, outer, slope } of geometry.walls)
      walls.push({ inner: start + inner, outer: start + outer, slope });
    return { start, amplitudes, scale, column, pure: pure.slice(), gradient: pure.slice() };
  });

  const columns = parts.map(({ column }) => column);
  const gradients = {
    byColumn: columns.map((column) => column.slice()),
    byStrength: new Float64Array(learned),
  };

  const cost = blend.components.reduce((sum, { pure }) => sum + 3 * prior.cost(pure), 0);

  /** Returns tr AA†. */
  function moveTo(x: Float64Array): number {
    let total = 0;
    for (const { start, pure, column } of parts) {
      for (let i = 0; i < pure.length; i++) pure[i] = x[start + i];
      prior.writeKet(pure, column);
      total += squaredNorm(column);
    }
    return total;
  }

  function logDensity(x: Float64Array, gradient: Float64Array): number {
    const total = moveTo(x);
    const logTotal = Math.log(total);
    likelihood.work += cost;
    let value = likelihood.logLikelihood(columns, chart.strengths(x), gradients);
    if (prior.photonCost)
      value -= prior.photonCost * photonsOf(columns, gradients.byColumn, -prior.photonCost);
    value += chart.logPrior(x, gradients.byStrength, gradient);
    value -= (parts.length * WEIGHT_SHAPE + logTotal / (2 * TRACE_SPREAD ** 2)) * logTotal;
    const byTotal = -(parts.length * WEIGHT_SHAPE + logTotal / TRACE_SPREAD ** 2) / total;
    parts.forEach((part, c) => {
      const { column, pure } = part;
      const byKet = gradients.byColumn[c];
      const weight = squaredNorm(column);
      const byWeight = byTotal + WEIGHT_SHAPE / weight;
      for (let i = 0; i < column.length; i++) byKet[i] += 2 * byWeight * column[i];
      prior.pullBack(pure, byKet, part.gradient);
      value += WEIGHT_SHAPE * Math.log(weight) + prior.logDensity(pure, part.scale, part.gradient);
      gradient.set(part.gradient, part.start);
    });
    return value;
  }

  function pointAt(x: Float64Array): Blend {
    const total = moveTo(x);
    const components = parts.map(({ amplitudes, scale, column, pure }) => ({
      weight: squaredNorm(column) / total,
      pure: pure.map((value, i) => (i < amplitudes ? scale * value : value)),
    }));
    return { components, strengths: chart.strengths(x) };
  }

  return { position, mass, terms, walls, stretch: Math.min(crowding, LONGEST_STRETCH), logDensity, pointAt };
}
